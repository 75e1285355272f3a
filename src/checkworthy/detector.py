"""The one path from text to result, shared by Python, the command line and the service."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from checkworthy.artifacts import registry
from checkworthy.errors import InputError, LimitError
from checkworthy.explain.quotes import quotes
from checkworthy.plan import Explained, Item, Items, Plan
from checkworthy.results import Assessment, Result
from checkworthy.runtimes.hardware import resolve_device, usable_cores
from checkworthy.runtimes.model import Model
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.filters import Filter, Names, SpeakerFilter
from checkworthy.shortlist.selection import Ranking, Shortlist, Sort
from checkworthy.text.language import check_language

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

MAX_TEXT_CHARS = 100_000

Progress = Callable[[str, int, int], None]
"""Told the stage, how many texts are done and how many there are. An exception raised in it stops the work."""
_Text = TypeVar("_Text", str, Result)

_SCORING_CHUNK_CHARS = 200_000
_EXPLAINING_CHUNK_CHARS = 8_000


class Detector:
    """Scores and explains texts with one model. Threads may share it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.info = registry.ModelInfo.of(model.manifest)
        self.name, self.threshold = self.info.name, self.info.threshold

    @classmethod
    def load(cls, model: str | Path = "default", *, device: str = "auto", threads: int | None = None) -> "Detector":
        """Open a shipped model by name, an artifact's folder, or a Hugging Face repository that holds one."""
        return cls(Model.open(registry.find(model), resolve_device(device), threads or usable_cores()))

    @property
    def reads_posts(self) -> bool:
        """Whether the model takes each row or line whole, as a post, where others take a sentence at a time."""
        return self.info.unit == "post"

    def threshold_for(self, threshold: float | None = None, recall: float | None = None) -> float:
        """The caller's threshold, the one that reached `recall` on held-out data, or else the model's own."""
        if threshold is not None and recall is not None:
            raise InputError("Give a threshold or a recall, not both.")
        if recall is not None:
            if not 0 < recall <= 1:
                raise InputError(f"Recall must be above 0 and at most 1, not {recall}.")
            for reached, found in self.model.manifest.calibration.recall_curve:
                if reached >= recall:
                    return found
            raise InputError(f"The model {self.name} has no recall curve. Give a threshold.")
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be between 0 and 1, not {threshold}.")
        return self.threshold if threshold is None else threshold

    def check(self, texts: Sequence[str], *, any_language: bool = False) -> None:
        """Raise an InputError for texts that cannot be scored."""
        for position, text in enumerate(texts):
            if not isinstance(text, str):
                raise InputError(f"Text {position} is {type(text).__name__}, not a string.")
            if len(text) > MAX_TEXT_CHARS:
                raise LimitError(f"Text {position} has {len(text):,} characters; the limit is {MAX_TEXT_CHARS:,}.")
            try:
                text.encode()
            except UnicodeEncodeError as error:
                raise InputError(
                    f"Text {position} is not valid Unicode: it has a lone surrogate at character {error.start}."
                ) from None
        if not any_language:
            check_language(texts, self.info.languages, self.name)

    def probabilities(self, texts: Sequence[str], progress: Progress | None = None) -> list[float]:
        """Bare scores of texts that have passed `check`."""
        chunks = _chunks(texts, _SCORING_CHUNK_CHARS, "Scoring", progress)
        return [score for chunk in chunks for score in self.model.probabilities(chunk)]

    def assess(self, texts: Sequence[str], progress: Progress | None = None) -> list[Assessment]:
        """As `probabilities`, with what the model says for a shortlist too."""
        chunks = _chunks(texts, _SCORING_CHUNK_CHARS, "Scoring", progress)
        return [found for chunk in chunks for found in self.model.assess(chunk)]

    def score(
        self,
        items: Iterable[Item],
        *,
        threshold: float | None = None,
        recall: float | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> list[Result]:
        """A result for each text or sentence, in the order given. A blank text scores 0 and is never flagged."""
        plan = self.plan(items, threshold=threshold, recall=recall, any_language=any_language)
        return self.run(plan, progress=progress)

    def explain(
        self,
        items: Iterable[Item],
        *,
        attribute: bool = True,
        reduce: bool = True,
        reducer: "Detector | None" = None,
        threshold: float | None = None,
        recall: float | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> list[Result]:
        """Score, and add attributions and the reduced text.

        With a `reducer`, that model picks the words, by its own label and threshold, and this one scores them.
        """
        reducer = reducer if reduce else None
        plan = self.plan(
            items, threshold=threshold, recall=recall, explained="all", reducer=reducer, any_language=any_language
        )
        results = plan.results(self.assess(plan.texts))
        return self.add_explanations(results, plan.threshold, attribute, reduce, reducer, progress)

    def analyze(
        self,
        items: Items,
        *,
        explain: bool = False,
        reducer: "Detector | None" = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> list[Result]:
        """Score a transcript; with `top`, rank and cut it; with `explain`, explain the flagged sentences left.

        The other options are those of `plan`.
        """
        plan = self.plan(items, explained="flagged" if explain else "none", reducer=reducer, **options)
        return self.run(plan, reducer=reducer, progress=progress)

    def shortlist(
        self, items: Items, *, reducer: "Detector | None" = None, progress: Progress | None = None, **options: Any
    ) -> list[Result]:
        """The claims that a desk should assign, best first, each with its quote, context and repeats.

        Give one transcript's sentences, or several under their files' names. The options are those of `plan_shortlist`.
        """
        return self.run(self.plan_shortlist(items, reducer=reducer, **options), reducer=reducer, progress=progress)

    def plan(
        self,
        items: Items,
        *,
        threshold: float | None = None,
        recall: float | None = None,
        top: int | None = None,
        flagged: bool = False,
        speakers: Names = (),
        without_speakers: Names = (),
        fact_checks: "FactChecks | None" = None,
        context: bool = False,
        posts: bool | None = None,
        explained: Explained = "none",
        reducer: "Detector | None" = None,
        any_language: bool = False,
    ) -> Plan:
        """Check the texts and options of an analysis, for this model and the reducer, without scoring anything.

        `flagged`, `speakers` and `without_speakers` filter before `top` cuts. `fact_checks` adds the likely matches to
        flagged results. `context` adds what was said around each; `posts` says that the texts stand alone, as
        they are taken to for a model of posts.
        """
        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        readers = [self, reducer] if reducer and explained != "none" else [self]
        checks = [partial(reader.check, any_language=any_language) for reader in readers]
        plan = Plan.of(items, self.threshold_for(threshold, recall), explained, checks)
        names = SpeakerFilter.of(speakers, without_speakers)
        if not (top or flagged or names.only or names.without or context) and fact_checks is None:
            return plan
        passes = Filter.of(plan.speakers(), names, flagged=flagged)
        posts = self.reads_posts if posts is None else posts
        return replace(plan, select=Ranking(passes, top, context, posts, fact_checks))

    def plan_shortlist(
        self,
        items: Items,
        *,
        top: int = ENTRIES,
        speakers: Names = (),
        without_speakers: Names = (),
        kinds: Names = (),
        flagged: bool = False,
        sort: Sort = "priority",
        fact_checks: "FactChecks | None" = None,
        posts: bool | None = None,
        explain: bool = False,
        **options: Any,
    ) -> Plan:
        """As `plan`, for a shortlist of `top` entries. It also takes `threshold`, `recall`, `reducer`, `any_language`.

        `kinds` keeps those kinds of claim, `sort="repeats"` puts the most often said first, and `explain` adds word
        weights and the reduced text to every entry.
        """
        if sort not in get_args(Sort):
            raise InputError(f"A shortlist is sorted by {' or '.join(get_args(Sort))}, not by {sort!r}.")
        plan = self.plan(items, top=top, explained="all" if explain else "none", **options)
        passes = Filter.of(plan.speakers(), SpeakerFilter.of(speakers, without_speakers), kinds, flagged)
        posts = self.reads_posts if posts is None else posts
        return replace(plan, select=Shortlist(passes, top, sort, plan.threshold, posts, fact_checks, self.add_quotes))

    def run(self, plan: Plan, *, reducer: "Detector | None" = None, progress: Progress | None = None) -> list[Result]:
        """Carry out a plan in this thread."""
        results = plan.results(self.assess(plan.texts, progress))
        places = plan.to_explain(results)
        chosen = [results[place] for place in places]
        explained = self.add_explanations(chosen, plan.threshold, reducer=reducer, progress=progress)
        for place, result in zip(places, explained, strict=True):
            results[place] = result
        return results

    def add_quotes(self, results: list[Result]) -> list[Result]:
        """Give a quote to each result that has none. It needs no gradients."""
        found = iter(quotes([result.text for result in results if result.quote is None], self.probabilities))
        return [result if result.quote else replace(result, quote=next(found)) for result in results]

    def add_explanations(
        self,
        results: list[Result],
        threshold: float,
        attribute: bool = True,
        reduce: bool = True,
        reducer: "Detector | None" = None,
        progress: Progress | None = None,
    ) -> list[Result]:
        """Explain results that this model has scored, keeping their other fields. `reduce` adds quotes too."""
        if not results:
            return []
        from checkworthy.explain.words import explained  # It imports torch.

        other = None
        if reducer and reducer.info.fingerprint != self.info.fingerprint:
            other = reducer.model, reducer.threshold
        # Texts of like length are explained together, wherever they stand, so that batches need little padding.
        order = sorted(range(len(results)), key=lambda position: len(results[position].text))
        chunks = _chunks([results[position] for position in order], _EXPLAINING_CHUNK_CHARS, "Explaining", progress)
        found = [one for chunk in chunks for one in explained(chunk, self.model, threshold, attribute, reduce, other)]
        placed = dict(zip(order, self.add_quotes(found) if reduce else found, strict=True))
        return [placed[position] for position in range(len(results))]


def _chunks(items: Sequence[_Text], chars: int, stage: str, progress: Progress | None) -> Iterator[list[_Text]]:
    """Runs of about `chars` characters, which bounds memory and lets progress be told between them."""
    start = size = 0
    if progress and items:
        progress(stage, 0, len(items))
    for end, item in enumerate(items, 1):
        size += len(item if isinstance(item, str) else item.text) + 1
        if size >= chars or end == len(items):
            yield list(items[start:end])
            start, size = end, 0
            if progress:
                progress(stage, end, len(items))
