"""What every format is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from checkworthy.errors import InputError
from checkworthy.results import Result

MEANING = "A score says how much a sentence is worth checking, not whether it is false."


@dataclass(frozen=True, slots=True)
class Assignment:
    """Who is to check a claim, and the editor's note to them."""

    assignee: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Report:
    """Results, with what a reader needs to know about where they came from."""

    results: Sequence[Result]
    title: str
    model: str
    threshold: float
    note: str | None = None
    """Says what was filtered or left out, so that nobody takes a part for the whole."""
    posts: bool = False
    """The texts stand alone: each gets its own paragraph, and its neighbours are no context."""
    shortlist: bool = False
    """The results are a list of claims to assign, shown in the order given, each leading with its quote."""
    assignments: Sequence[Assignment] = ()
    """One for each result, which makes the list an assignment sheet."""

    def __post_init__(self) -> None:
        if self.assignments and len(self.assignments) != len(self.results):
            raise InputError(f"There are {len(self.assignments)} assignments for {len(self.results)} results.")

    def assigned(self) -> list[tuple[Result, Assignment | None]]:
        """Each result with its assignment, if this is an assignment sheet."""
        return list(zip_longest(self.results, self.assignments))


def clock(seconds: float | None) -> str:
    """A time as h:mm:ss, rounded down so that a player sent there starts before the words."""
    if seconds is None:
        return ""
    minutes, second = divmod(int(max(seconds, 0)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"
