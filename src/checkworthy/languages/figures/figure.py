"""A figure, the same in every language."""

from typing import Literal, NamedTuple

Unit = Literal["count", "percent", "points", "times", "rank", "year", "roughly"]
_MARKS = {"percent": "%", "points": "pt", "times": "x", "rank": "th", "roughly": "s"}


class Figure(NamedTuple):
    """A figure, and where it stands in its text."""

    value: float
    unit: Unit
    start: int
    end: int

    @property
    def term(self) -> str:
        """The same for every spelling of the figure, in any language."""
        return f"#{self.value:.10g}{_MARKS.get(self.unit, '')}"
