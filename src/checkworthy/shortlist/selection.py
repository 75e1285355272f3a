"""From every sentence's result to those that the caller gets: a ranking by score, or a shortlist's entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import filterfalse, groupby
from typing import TYPE_CHECKING, Literal

from checkworthy.errors import InputError
from checkworthy.results import Assessment, Result, ranked
from checkworthy.shortlist.context import with_context
from checkworthy.shortlist.filters import Filter
from checkworthy.shortlist.priority import prioritised
from checkworthy.shortlist.repeats import fold, most_repeated

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

Sort = Literal["priority", "repeats"]

NEAR_MISS = 0.25
"""An unflagged sentence may be an entry from this share of the threshold up. Below it, a list is left short."""


@dataclass(frozen=True, slots=True)
class Ranking:
    """The results that pass the filter: in spoken order, or with `top`, the highest scores."""

    passes: Filter
    top: int | None
    context: bool
    posts: bool
    fact_checks: "FactChecks | None"

    def __call__(self, results: list[Result], _: Sequence[Assessment]) -> list[Result]:
        chosen = list(filter(self.passes, results))
        if self.top is not None:
            chosen = ranked(chosen, self.top)
        if self.fact_checks is not None:
            claims = [result for result in chosen if result.flagged]
            matched = iter(self.fact_checks.attach(claims, () if self.posts else results))
            chosen = [next(matched) if result.flagged else result for result in chosen]
        if self.context:
            chosen = with_context(chosen, results, self.posts)
        return chosen


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The claims that a desk should assign, best first, each with its quote, context and repeats."""

    passes: Filter
    top: int
    sort: Sort
    threshold: float
    posts: bool
    fact_checks: "FactChecks | None"
    quoted: Callable[[list[Result]], list[Result]]

    def __call__(self, results: list[Result], assessments: Sequence[Assessment]) -> list[Result]:
        if self.passes.kinds and all(found.kind is None for found in assessments):
            raise InputError("This model does not tell kinds of claim apart. Leave the kind out, or use `default`.")
        results = _prioritised_by_file(results, assessments)
        claims = sorted(filter(self._may_be_entry, results), key=lambda result: -(result.priority or 0))
        if self.fact_checks is not None:
            claims = self.fact_checks.reprioritised(claims)
        entries = with_context(self._folded(claims), results, self.posts)
        if self.fact_checks is not None:
            entries = self.fact_checks.attach(entries, () if self.posts else results)
        return self.quoted(entries)

    def _folded(self, claims: list[Result]) -> list[Result]:
        """A claim that a filter took out heads no entry, but still shows who else said the same."""
        wanted, others = list(filter(self.passes, claims)), list(filterfalse(self.passes, claims))
        if self.sort == "priority":
            return fold(wanted, others, top=self.top)
        # Near misses go last: the ones most often said are a moderator's set phrases.
        return fold(
            wanted, others, top=self.top, order=lambda found: sorted(most_repeated(found), key=lambda e: not e.flagged)
        )

    def _may_be_entry(self, result: Result) -> bool:
        near = max(result.score, result.priority or 0) >= NEAR_MISS * self.threshold
        return near and bool(result.text.strip())


def _prioritised_by_file(results: Sequence[Result], assessments: Sequence[Assessment]) -> list[Result]:
    """A sentence's neighbours and its speaker's part are those of its own file."""
    found: list[Result] = []
    for _, sentences in groupby(results, key=lambda result: result.file):
        file = list(sentences)
        found += prioritised(file, assessments[len(found) : len(found) + len(file)])
    return found
