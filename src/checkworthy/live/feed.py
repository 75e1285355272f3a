"""Scores a feed as it is pushed. The command line, Python and the desk all use this."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from checkworthy.detector import Detector
from checkworthy.errors import InputError
from checkworthy.live.running_list import RunningList
from checkworthy.live.silences import with_silences
from checkworthy.live.speakers import Speakers
from checkworthy.plan import Plan
from checkworthy.results import Assessment, Result
from checkworthy.sentence import Sentence, left_out_notice, unsettled_notice
from checkworthy.shortlist.filters import Filter, Names, SpeakerFilter
from checkworthy.shortlist.priority import prioritised
from checkworthy.shortlist.selection import Sort
from checkworthy.transcripts import FeedReader

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

OPENING = 10
"""A model's language is checked once, on this many sentences, so that a greeting or a quotation cannot end a feed."""
REMEMBERED = 200
"""Earlier sentences that give a claim its context, and tell a host from a guest."""


@dataclass(frozen=True, slots=True)
class Update:
    """What a push, a silence or the end brought."""

    results: list[Result]
    """The new sentences that pass the filters, in spoken order."""
    assessments: list[Assessment]
    """One for each result."""
    entries: list[Result]
    """With `top`, the claims that have just earned a place. `repeats` has the times that each was said before."""


class Feed:
    """SubRip, WebVTT, JSON Lines or text, in pieces of any size. One thread at a time may use it.

    Args:
        detector: Scores the sentences.
        top: Keep a running list of about this many claims. Fact-checks and explanations then go to its entries, where
            otherwise they go to flagged results.
        priorities: Give results their `priority`, `kind` and `needs_context`, as `top` does too.
        skip: This many sentences are read, and neither scored nor given. A feed resumes by replaying its calls.
        lines: Each line that is not blank is one text, as it is for a model of posts.
        said_by: The speaker, until the feed names one.
        assess: Gives the assessments of a plan's texts in place of the detector, as a service's batcher does.
        speakers, without_speakers, kinds, flagged, fact_checks, explain, reducer, threshold, recall, language,
            any_language: As for `Detector.shortlist`.
    """

    def __init__(
        self,
        detector: Detector,
        *,
        top: int | None = None,
        priorities: bool = False,
        skip: int = 0,
        speakers: Names = (),
        without_speakers: Names = (),
        kinds: Names = (),
        flagged: bool = False,
        fact_checks: "FactChecks | None" = None,
        explain: bool = False,
        reducer: Detector | None = None,
        threshold: float | None = None,
        recall: float | None = None,
        lines: bool = False,
        said_by: str | None = None,
        language: str | None = None,
        any_language: bool = False,
        assess: Callable[[Plan], Sequence[Assessment]] | None = None,
    ) -> None:
        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        self.thresholds: dict[str, float] = {}
        """By the name of each model that has been used."""
        self._posts = lines or detector.reads_posts
        self._reader = FeedReader(split=not self._posts, said_by=said_by, language=language)
        detector.threshold_for(threshold, recall)
        self._detector, self._threshold, self._recall = detector, threshold, recall
        self._assess = assess or detector.assess_plan
        self._speakers = Speakers(SpeakerFilter.of(speakers, without_speakers))
        self._passes = replace(Filter.of((), SpeakerFilter(), kinds, flagged), speakers={None: self._speakers.wanted})
        self._priorities, self._skip = priorities or bool(top or kinds), skip
        self.fact_checks, self.explain, self._reducer = fact_checks, explain, reducer
        self._language, self._any_language = language, any_language
        self._list = RunningList(top, self._passes, self._posts) if top else None
        self._recent: deque[Result] = deque(maxlen=REMEMBERED)
        self._assessed: deque[Assessment] = deque(maxlen=REMEMBERED)
        self._opening: list[str] = []
        self._unsettled: list[Sentence] = []

    @property
    def model(self) -> str:
        """The name of the model that the feed's language chose, or the names of both."""
        return " + ".join(self.thresholds) or self._detector.name

    @property
    def threshold(self) -> float:
        """That of the first model that was used."""
        return next(iter(self.thresholds.values()), self._detector.threshold_for(self._threshold, self._recall))

    @property
    def patience(self) -> float | None:
        """The seconds without a push after which to call `silence`. None if nothing can be waiting."""
        return self._reader.patience

    @property
    def notice(self) -> str | None:
        """One line for the user on what has been left out and who could not be named."""
        notices = left_out_notice(self._reader.left_out), unsettled_notice(self._unsettled)
        return " ".join(filter(None, notices)) or None

    def push(self, text: str) -> Update:
        """Take the next piece."""
        return self._score(self._reader.push(text))

    def silence(self) -> Update:
        """Nothing has come for `patience` seconds, so give what is waiting."""
        return self._score(self._reader.silence())

    def end(self, *, unseen: bool = True) -> Update:
        """Give what is left. With `unseen`, the entries include those of the final list that have not appeared."""
        update = self._score(self._reader.end())
        if 0 < len(self._opening) < OPENING:
            self._check_language()
        if self._list and unseen:
            update.entries.extend(self._enriched(self._list.unseen(self.threshold), ()))
        return update

    def check(self) -> None:
        """Raise an InputError if the feed had no words, or nobody with a name that was asked for has spoken."""
        if not self._opening:
            raise InputError("The feed ended without any words to score.")
        self._speakers.check()

    def shortlist(self, sort: Sort = "priority") -> list[Result]:
        """The list of everything said so far, as `Detector.shortlist` gives it. Needs `top`."""
        if self._list is None:
            raise InputError("This feed keeps no list. Open it with top=15.")
        return self._enriched(self._list.entries(self.threshold, sort), ())

    def follow(self, pieces: Iterable[str]) -> Iterator[Update]:
        """Push each piece as it arrives, mind the silences between them, and end."""
        for piece in with_silences(pieces):
            yield self.silence() if piece is None else self.push(piece)
        yield self.end()

    def _score(self, sentences: list[Sentence]) -> Update:
        self._unsettled += [sentence for sentence in sentences if sentence.speaker_unsettled]
        if len(self._opening) < OPENING:
            self._opening += [sentence.text for sentence in sentences[: OPENING - len(self._opening)]]
            if len(self._opening) == OPENING:
                self._check_language()
        if not (sentences := [sentence for sentence in sentences if sentence.index >= self._skip]):
            return Update([], [], [])
        plan = self._detector.plan(sentences, threshold=self._threshold, recall=self._recall, any_language=True)
        assessments = list(self._assess(plan))
        results = plan.results(assessments)
        self.thresholds |= plan.thresholds
        if len(self.thresholds) > 1:
            results = [replace(result, model=plan.model_of(result)) for result in results]
        for result in results:
            self._speakers.hear(result.speaker)
        spoken = [*self._recent, *results]
        if self._priorities:
            spoken = prioritised(spoken, [*self._assessed, *assessments])
            results = spoken[len(self._recent) :]
        self._recent += results
        self._assessed += assessments
        kept = [at for at, result in enumerate(results) if self._passes(result)]
        shown = [results[at] for at in kept]
        if self._list:
            entries = self._enriched(self._list.add(spoken, assessments), spoken)
        else:
            entries, claims = [], iter(self._enriched([result for result in shown if result.flagged], spoken))
            shown = [next(claims) if result.flagged else result for result in shown]
        return Update(shown, [assessments[at] for at in kept], entries)

    def _enriched(self, claims: list[Result], spoken: Sequence[Result]) -> list[Result]:
        """With their earlier fact-checks and explanations."""
        if claims and self.fact_checks is not None:
            around = spoken or (self._list.results if self._list else ())
            claims = self.fact_checks.attach(claims, () if self._posts else around)
        return [self._explained(claim) for claim in claims] if self.explain else claims

    def _explained(self, claim: Result) -> Result:
        name = claim.model or next(iter(self.thresholds))
        return self._detector.named(name).add_explanations([claim], self.thresholds[name], reducer=self._reducer)[0]

    def _check_language(self) -> None:
        for detector in filter(None, (self._detector, self._reducer)):
            detector.check(self._opening, language=self._language, any_language=self._any_language)
