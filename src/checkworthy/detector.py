"""The one path from text to result, shared by Python, the command line and the service."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, get_args

from checkworthy.artifacts import registry
from checkworthy.errors import InputError, LimitError
from checkworthy.explain.quotes import with_quote
from checkworthy.languages import language_code
from checkworthy.plan import Explained, Item, Items, Plan, Progress, Route
from checkworthy.results import Assessment, Result
from checkworthy.routing import routes
from checkworthy.runtimes.hardware import resolve_device, usable_cores
from checkworthy.runtimes.model import Model
from checkworthy.sentence import Sentence
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.filters import Filter, Names, SpeakerFilter
from checkworthy.shortlist.selection import Ranking, Shortlist, Sort
from checkworthy.text.language import MULTILINGUAL_MODEL, check_language

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

MAX_TEXT_CHARS = 100_000

_Text = TypeVar("_Text", str, Result)

_SCORING_CHUNK_CHARS = 200_000
_EXPLAINING_CHUNK_CHARS = 8_000


class _Alternative(NamedTuple):
    """A model for the languages that a detector's own does not know."""

    info: registry.ModelInfo
    load: Callable[[], "Detector"]


class Detector:
    """Scores, explains and shortlists texts. Threads may share it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.info = registry.ModelInfo.of(model.manifest)
        self.name, self.threshold = self.info.name, self.info.threshold
        self._alternatives: dict[str, _Alternative] = {}
        self._loaded: dict[str, Detector] = {}
        self._loading = threading.Lock()

    @classmethod
    def load(cls, model: str | Path | None = None, *, device: str = "auto", threads: int | None = None) -> "Detector":
        """Open a model.

        Args:
            model: A shipped model's name, an artifact's folder, or a Hugging Face repository that holds one. It refuses
                a language that it does not know. With None, English goes to `default` and any other language to
                `multilingual`, which is loaded when it is first needed.
            device: "cpu", "cuda", or "auto" for a GPU if there is one.
            threads: For scoring on a CPU. By default, one to each core.
        """
        artifact = registry.find("default" if model is None else model)
        detector = cls(Model.open(artifact, resolve_device(device), threads or usable_cores()))
        if model is None and MULTILINGUAL_MODEL in registry.shipped_names():
            info = registry.ModelInfo.of(registry.read_manifest(registry.SHIPPED / MULTILINGUAL_MODEL))
            load = partial(cls.load, MULTILINGUAL_MODEL, device=device, threads=threads)
            detector._alternatives[info.name] = _Alternative(info, load)
        return detector

    @classmethod
    def among(cls, detectors: Sequence["Detector"]) -> "Detector":
        """The first detector, which passes a language that it does not know to the next that does.

        Models of posts and models of sentences do not stand in for each other.
        """
        first, *others = detectors
        detector = cls(first.model)
        detector.name, detector.info = first.name, first.info
        for other in others:
            if other.info.unit == first.info.unit and not set(other.info.languages or "*") <= set(first.info.languages):
                detector._alternatives[other.name] = _Alternative(other.info, partial(other.named, other.name))
        return detector

    @property
    def models(self) -> dict[str, registry.ModelInfo]:
        """Every model that a text may go to, by name, this detector's own first."""
        return {self.name: self.info} | {name: other.info for name, other in self._alternatives.items()}

    def named(self, name: str) -> "Detector":
        """The detector of one of `models`, which is loaded if it has not been."""
        if name == self.name:
            return self
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = self._alternatives[name].load()
            return self._loaded[name]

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

    def check(self, texts: Sequence[str], *, language: str | None = None, any_language: bool = False) -> None:
        """Raise an InputError for texts that cannot be scored."""
        self._route([Sentence(*numbered) for numbered in enumerate(texts)], language, any_language)

    def probabilities(self, texts: Sequence[str], progress: Progress | None = None) -> list[float]:
        """Bare scores from this detector's own model, with no checks."""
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
        language: str | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> list[Result]:
        """A result for each text or sentence, in the order given. A blank text scores 0 and is never flagged.

        Args:
            items: Strings, or the sentences of `read_transcript`.
            threshold: Flag from this score up, and not from the model's own threshold.
            recall: Or flag from the score that found this share of held-out claims.
            language: The texts' language, such as "es", which overrules detection.
            any_language: Go ahead with a language that the model was not trained on.
            progress: Told the stage, how many texts are done and how many there are. Raise in it to stop the work.
        """
        plan = self.plan(items, threshold=threshold, recall=recall, language=language, any_language=any_language)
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
        language: str | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> list[Result]:
        """Score and explain every text.

        Args:
            attribute: Give each word's weight.
            reduce: Give the fewest words that keep the label, and the quote.
            reducer: A model that picks those words, by its own label and threshold, for this one to score.
            items, threshold, recall, language, any_language, progress: As for `score`.
        """
        reducer = reducer if reduce else None
        plan = self.plan(
            items,
            threshold=threshold,
            recall=recall,
            explained="all",
            reducer=reducer,
            language=language,
            any_language=any_language,
        )
        return self.run(plan, attribute=attribute, reduce=reduce, reducer=reducer, progress=progress)

    def analyze(
        self,
        items: Items,
        *,
        top: int | None = None,
        flagged: bool = False,
        speakers: Names = (),
        without_speakers: Names = (),
        fact_checks: "FactChecks | None" = None,
        nearest: bool = False,
        context: bool = False,
        posts: bool | None = None,
        explain: bool = False,
        reducer: "Detector | None" = None,
        threshold: float | None = None,
        recall: float | None = None,
        language: str | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> list[Result]:
        """Score transcripts as `checkworthy score` does.

        Args:
            items: One transcript's sentences or a list of texts; or several of those, under their files' names.
            top: Keep this many of the highest scores, ranked, after the filters. By default all, in spoken order.
            flagged: Keep only the sentences that reach the threshold.
            speakers: Keep only these. Letter case and accents do not count, and a surname is enough.
            without_speakers: Leave these out.
            fact_checks: An index, whose likely and closest matches are added to flagged results.
            nearest: Give every result its five nearest fact-checks instead, likely or not, as `checkworthy match` does.
            context: Add what was said around each result.
            posts: The texts stand alone, and are no context for each other. By default, true for a model of posts.
            explain: Explain the flagged results that are kept.
            reducer: As for `explain`.
            threshold, recall, language, any_language, progress: As for `score`.
        """
        plan = self.plan(
            items,
            threshold=threshold,
            recall=recall,
            top=top,
            flagged=flagged,
            speakers=speakers,
            without_speakers=without_speakers,
            fact_checks=fact_checks,
            nearest=nearest,
            context=context,
            posts=posts,
            explained="flagged" if explain else "none",
            reducer=reducer,
            language=language,
            any_language=any_language,
        )
        return self.run(plan, reducer=reducer, progress=progress)

    def shortlist(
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
        reducer: "Detector | None" = None,
        threshold: float | None = None,
        recall: float | None = None,
        language: str | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> list[Result]:
        """The claims that a desk should assign, best first, each with its quote, context and repeats.

        Args:
            items: One transcript's sentences or a list of texts; or several of those, under their files' names.
            top: How many entries to give. The list is shorter when too little comes near the threshold.
            speakers: Only these head an entry. Letter case and accents do not count, and a surname is enough.
            without_speakers: These head no entry, though they still show as context and as repeats.
            kinds: Only these kinds of claim: quantity, record, cause, rule, prediction, personal or other.
            flagged: No entry below the threshold.
            sort: "priority", or "repeats" for the most often said first.
            fact_checks: An index, whose likely and closest matches are added to each entry.
            posts: The texts stand alone, and get no context. By default, true for a model of posts.
            explain: Add word weights and the reduced text to every entry.
            reducer: As for `explain`.
            threshold, recall, language, any_language, progress: As for `score`.
        """
        plan = self.plan_shortlist(
            items,
            top=top,
            speakers=speakers,
            without_speakers=without_speakers,
            kinds=kinds,
            flagged=flagged,
            sort=sort,
            fact_checks=fact_checks,
            posts=posts,
            explain=explain,
            reducer=reducer,
            threshold=threshold,
            recall=recall,
            language=language,
            any_language=any_language,
        )
        return self.run(plan, reducer=reducer, progress=progress)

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
        nearest: bool = False,
        context: bool = False,
        posts: bool | None = None,
        explained: Explained = "none",
        reducer: "Detector | None" = None,
        language: str | None = None,
        any_language: bool = False,
    ) -> Plan:
        """Check the texts and options of `analyze` and choose each text's model, without scoring anything."""
        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        own = {self.name: self.threshold_for(threshold, recall)}

        def route(given: list[Sentence | Result]) -> list[Route]:
            if reducer and explained != "none":
                reducer._route(given, language, any_language)
            return self._route(given, language, any_language)

        def thresholds(used: set[str]) -> dict[str, float]:
            names = [name for name in self.models if name in used]
            return {name: self.named(name).threshold_for(threshold, recall) for name in names} or own

        plan = Plan.of(items, route, thresholds, explained)
        names = SpeakerFilter.of(speakers, without_speakers)
        if not (top or flagged or names.only or names.without or context) and fact_checks is None:
            return plan
        passes = Filter.of(plan.speakers(), names, flagged=flagged)
        posts = self.reads_posts if posts is None else posts
        return replace(plan, select=Ranking(passes, top, context, posts, fact_checks, nearest))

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
        threshold: float | None = None,
        recall: float | None = None,
        reducer: "Detector | None" = None,
        language: str | None = None,
        any_language: bool = False,
    ) -> Plan:
        """As `plan`, for `shortlist`."""
        if sort not in get_args(Sort):
            raise InputError(f"A shortlist is sorted by {' or '.join(get_args(Sort))}, not by {sort!r}.")
        plan = self.plan(
            items,
            top=top,
            explained="all" if explain else "none",
            threshold=threshold,
            recall=recall,
            reducer=reducer,
            language=language,
            any_language=any_language,
        )
        passes = Filter.of(plan.speakers(), SpeakerFilter.of(speakers, without_speakers), kinds, flagged)
        posts = self.reads_posts if posts is None else posts
        return replace(plan, select=Shortlist(passes, top, sort, min(plan.thresholds.values()), posts, fact_checks))

    def run(
        self,
        plan: Plan,
        *,
        attribute: bool = True,
        reduce: bool = True,
        reducer: "Detector | None" = None,
        progress: Progress | None = None,
    ) -> list[Result]:
        """Carry out a plan in this thread. The other arguments are those of `explain`."""
        results = plan.results(self.assess_plan(plan, progress), progress=progress)
        to_explain = plan.to_explain(results)
        for name, threshold in plan.thresholds.items():
            places = [place for place in to_explain if plan.model_of(results[place]) == name]
            chosen = [results[place] for place in places]
            explained = self.named(name).add_explanations(chosen, threshold, attribute, reduce, reducer, progress)
            for place, result in zip(places, explained, strict=True):
                results[place] = result
        return results

    def assess_plan(self, plan: Plan, progress: Progress | None = None) -> list[Assessment]:
        """The assessment of each of a plan's texts, by the model that the plan chose for it."""
        found: dict[int, Assessment] = {}
        for name, places in plan.by_model().items():
            texts = [plan.texts[place] for place in places]
            found.update(zip(places, self.named(name).assess(texts, progress), strict=True))
        return [found[place] for place in range(len(found))]

    def add_explanations(
        self,
        results: list[Result],
        threshold: float,
        attribute: bool = True,
        reduce: bool = True,
        reducer: "Detector | None" = None,
        progress: Progress | None = None,
    ) -> list[Result]:
        """Explain results that this detector's own model has scored, keeping their other fields."""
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
        placed = dict(zip(order, map(with_quote, found) if reduce else found, strict=True))
        return [placed[position] for position in range(len(results))]

    def _route(self, given: Sequence[Sentence | Result], language: str | None, any_language: bool) -> list[Route]:
        """Check one file's texts, and give each its model and its language."""
        texts = [item.text for item in given]
        _check_texts(texts)
        language = language_code(language) if language else None
        models = list(self.models.items())
        found = routes(texts, [language or item.language for item in given], [info.languages for _, info in models])
        if not any_language:
            name, info = models[found.main]
            its_own = [text for text, model in zip(texts, found.models, strict=True) if model == found.main]
            if not set(found.languages) <= set(info.languages):
                check_language(its_own, info.languages, name, language)
        # A model of English alone does not say that a text is English.
        shown = {
            (at, code): Route(models[at][0], None if models[at][1].languages == (code,) == ("en",) else code)
            for at, code in set(zip(found.models, found.languages, strict=True))
        }
        return [shown[pair] for pair in zip(found.models, found.languages, strict=True)]


def _check_texts(texts: Sequence[str]) -> None:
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
