"""What a detector gives back. Offsets count code points in the result's `text`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Attribution:
    """One word's share of the score, in log-odds. A positive weight pushes toward flagging."""

    text: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True, slots=True)
class Reduction:
    """The words that were left when removing one more would have flipped the label."""

    text: str
    spans: list[tuple[int, int]]
    score: float
    empty: bool
    """The label held with every word removed; `text` and `spans` are then empty."""


@dataclass(frozen=True, slots=True)
class Result:
    """A scored text. `score` is the probability that it is worth checking, not that it is false."""

    index: int
    text: str
    score: float
    flagged: bool
    speaker: str | None = None
    start_time: float | None = None
    end_time: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    attributions: list[Attribution] | None = None
    completeness_error: float | None = None
    """How far the attributions' sum is from the change in log-odds they explain, as a share of it."""
    reduced: Reduction | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. Columns and explanations appear only where there are any."""
        record: dict[str, Any] = {
            "index": self.index,
            "speaker": self.speaker,
            "start_time": self.start_time,
            "end_time": self.end_time,
            "text": self.text,
            "score": self.score,
            "flagged": self.flagged,
        }
        if self.columns:
            record["columns"] = dict(self.columns)
        if self.attributions is not None:
            record["attributions"] = [asdict(word) for word in self.attributions]
            record["completeness_error"] = self.completeness_error
        if self.reduced is not None:
            record["reduced"] = asdict(self.reduced) | {"spans": [list(span) for span in self.reduced.spans]}
        return record


def ranked(results: Iterable[Result], top: int | None = None) -> list[Result]:
    """Highest score first, ties in the order given, cut to `top`."""
    return sorted(results, key=lambda result: -result.score)[:top]
