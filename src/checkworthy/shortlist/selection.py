"""From every sentence's result to those that the caller gets: a ranking by score, or a shortlist's entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import TYPE_CHECKING, Literal

from checkworthy.errors import InputError
from checkworthy.explain.quotes import with_quote
from checkworthy.plan import Progress
from checkworthy.results import Assessment, Result, ranked
from checkworthy.shortlist.context import with_context
from checkworthy.shortlist.coverage import by_what_each_adds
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
    nearest: bool

    def __call__(
        self, results: list[Result], _: Sequence[Assessment], progress: Progress | None = None
    ) -> list[Result]:
        chosen = list(filter(self.passes, results))
        if self.top is not None:
            chosen = ranked(chosen, self.top)
        if self.fact_checks is not None:
            claims = [result for result in chosen if result.flagged or self.nearest]
            spoken = () if self.posts else results
            matched = iter(self.fact_checks.attach(claims, spoken, likely_only=not self.nearest, progress=progress))
            chosen = [next(matched) if result.flagged or self.nearest else result for result in chosen]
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

    def __call__(
        self, results: list[Result], assessments: Sequence[Assessment], progress: Progress | None = None
    ) -> list[Result]:
        if self.passes.kinds and all(found.kind is None for found in assessments):
            raise InputError("This model does not tell kinds of claim apart. Leave the kind out, or use `default`.")
        results = prioritised(results, assessments)
        claims = sorted(filter(self._may_be_entry, results), key=lambda result: -(result.priority or 0))
        entries = with_context(self._folded(claims, progress), results, self.posts)
        if self.fact_checks is not None:
            entries = self.fact_checks.attach(entries, () if self.posts else results, progress=progress)
        return list(map(with_quote, entries))

    def _folded(self, claims: list[Result], progress: Progress | None) -> list[Result]:
        """A claim that a filter took out heads no entry, but still shows who else said the same."""
        wanted, others = list(filter(self.passes, claims)), list(filterfalse(self.passes, claims))
        if self.sort == "priority":
            return fold(by_what_each_adds(wanted), others, top=self.top, progress=progress)
        return fold(wanted, others, top=self.top, order=_most_said, progress=progress)

    def _may_be_entry(self, result: Result) -> bool:
        near = max(result.score, result.priority or 0) >= NEAR_MISS * self.threshold
        return near and bool(result.text.strip())


def _most_said(entries: list[Result]) -> list[Result]:
    """Near misses go last: the ones most often said are a moderator's set phrases."""
    return sorted(most_repeated(entries), key=lambda entry: not entry.flagged)
