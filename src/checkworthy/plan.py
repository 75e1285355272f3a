"""What one call of a detector does, apart from the two steps that take a model's time.

An analysis is: assess `plan.texts`, turn the assessments into `plan.results(...)`, and explain those at
`plan.to_explain(...)`. `Detector.run` does so in the caller's thread. The service does the same with its batcher and
its explaining process, so the two cannot differ on checks, order or what is explained.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from checkworthy.results import Assessment, Result
from checkworthy.sentence import Sentence

Item = str | Sentence | Result
Selection = Callable[[list[Result], Sequence[Assessment]], list[Result]]
"""From every text's result and assessment, in the order given, to the results that the caller gets."""
Explained = Literal["none", "flagged", "all"]


@dataclass(frozen=True, slots=True)
class Plan:
    """Texts that have passed a detector's checks, and what is wanted for them. `Detector.plan` makes one."""

    items: Sequence[Item]
    texts: Sequence[str]
    threshold: float
    select: Selection | None = None
    """Ranks, filters, cuts or adds to the results. Without it, each result is final as soon as it is scored."""
    explained: Explained = "none"

    def results(self, assessments: Sequence[Assessment], start: int = 0) -> list[Result]:
        """The results, not yet explained. Without `select`, the assessments may be of a run of texts from `start`."""
        results = [self._result(place, found.score) for place, found in enumerate(assessments, start)]
        return self.select(results, assessments) if self.select else results

    def to_explain(self, results: Sequence[Result]) -> list[int]:
        """The places in `results` of those that get an explanation."""
        if self.explained == "none":
            return []
        return [place for place, result in enumerate(results) if result.flagged or self.explained == "all"]

    def _result(self, place: int, score: float) -> Result:
        item = self.items[place]
        flagged = score >= self.threshold and bool(self.texts[place].strip())
        if isinstance(item, str):
            return Result(place, item, score, flagged)
        return Result(item.index, item.text, score, flagged, item.speaker, item.start_time, item.end_time, item.columns)
