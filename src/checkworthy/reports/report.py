"""What every format is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

from checkworthy.results import Result

MEANING = "A score says how much a sentence is worth checking, not whether it is false."


@dataclass(frozen=True, slots=True)
class Report:
    results: Sequence[Result]
    title: str
    model: str
    threshold: float
    files: Sequence[str] = ()
    """The file that each result came from. Empty when they all came from one."""

    def entries(self) -> list[tuple[str | None, Result]]:
        """Each result with its file."""
        return list(zip(self.files or repeat(None), self.results, strict=False))


def clock(seconds: float | None) -> str:
    """A time as h:mm:ss, rounded down so that a player sent there starts before the words."""
    if seconds is None:
        return ""
    minutes, second = divmod(int(max(seconds, 0)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"
