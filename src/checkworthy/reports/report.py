"""What every format is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import zip_longest
from typing import Literal

from checkworthy.errors import InputError
from checkworthy.plan import Plan
from checkworthy.results import Result

MEANING = "A score says how much a sentence is worth checking, not whether it is false."


@dataclass(frozen=True, slots=True)
class Assignment:
    """Who is to check a claim, and the editor's note to them."""

    assignee: str = ""
    note: str = ""
    decision: Literal["", "kept", "dismissed"] = ""
    """For a sheet that also has claims which were not kept."""
    details: Mapping[str, str] = field(default_factory=dict)
    """What else a desk records of the claim, such as its status, each under the name of its column."""

    def filled(self) -> dict[str, str]:
        """Every part that holds something, by name."""
        parts = {"decision": self.decision, "assignee": self.assignee, "note": self.note, **self.details}
        return {name: value for name, value in parts.items() if value}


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

    @classmethod
    def of(
        cls,
        plan: Plan,
        results: Sequence[Result],
        title: str,
        *notes: str | None,
        posts: bool = False,
        shortlist: bool = False,
    ) -> "Report":
        """The report of a plan's results. Where two models were used, it gives the threshold of each."""
        others = [
            f"The model {name} flags from {shown_threshold(threshold)}."
            for name, threshold in plan.thresholds.items()
            if threshold != plan.threshold
        ]
        note = " ".join(filter(None, (*notes, *others))) or None
        return cls(results, title, plan.model, plan.threshold, note, posts, shortlist)

    def assignment_parts(self) -> list[str]:
        """The names of the assignments' columns, of which there are none unless this is an assignment sheet."""
        decided = ["decision"] if any(given.decision for given in self.assignments) else []
        details = (name for given in self.assignments for name in given.details)
        return list(dict.fromkeys([*decided, "assignee", "note", *details])) if self.assignments else []

    def assigned(self) -> list[tuple[Result, Assignment | None]]:
        """Each result with its assignment, if this is an assignment sheet."""
        return list(zip_longest(self.results, self.assignments))


def shown_threshold(threshold: float) -> str:
    """To two decimals if that is exact, or else rounded up to three."""
    short = _rounded(threshold, 2)
    return str(short if float(short) == threshold else _rounded(threshold, 3, ROUND_CEILING))


def shown_score(score: float, threshold: float) -> str:
    """Rounded down, so that a sentence is flagged exactly when its score reads as much as the threshold."""
    short = _rounded(score, 2)
    if score < threshold or float(short) >= threshold:
        return str(short)
    return str(max(_rounded(score, 3), _rounded(threshold, 3, ROUND_CEILING)))


def _rounded(number: float, decimals: int, rounding: str = ROUND_FLOOR) -> Decimal:
    return Decimal(str(number)).quantize(Decimal(10) ** -decimals, rounding)


def clock(seconds: float | None) -> str:
    """A time as h:mm:ss, rounded down so that a player sent there starts before the words."""
    if seconds is None:
        return ""
    minutes, second = divmod(int(max(seconds, 0)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"
