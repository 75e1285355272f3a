"""Which claims of a feed earn a place on its list, as they are said."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import nlargest

import numpy as np

from checkworthy.explain.quotes import with_quote
from checkworthy.results import Assessment, Mention, Result
from checkworthy.same_claim import Judge, Statement, nearest
from checkworthy.shortlist.context import with_context
from checkworthy.shortlist.filters import Filter
from checkworthy.shortlist.selection import Shortlist, Sort

KEPT = 20_000
"""Sentences kept for the final list: more than two long days of parliament."""
RIVALS = 500
"""A claim competes with this many before it, about a debate's, so that a place can still be earned on the third day."""
_CANDIDATES = 3
_MOST_REPEATS = 50


@dataclass(slots=True)
class _Claim:
    """Each time that one thing was said."""

    first: Statement
    vector: np.ndarray
    judge: str
    said: deque[Mention]
    priority: float = 0.0
    listed: bool = False


class RunningList:
    """A flagged claim earns a place if it is among the `top` best so far. It appears again when it is repeated."""

    def __init__(self, top: int, passes: Filter, posts: bool) -> None:
        self._top, self._passes, self._posts = top, passes, posts
        self.results: deque[Result] = deque(maxlen=KEPT)
        self._assessments: deque[Assessment] = deque(maxlen=KEPT)
        self._claims: deque[_Claim] = deque(maxlen=RIVALS)
        self._shown: deque[int] = deque(maxlen=KEPT)

    def add(self, recent: Sequence[Result], assessments: Sequence[Assessment]) -> list[Result]:
        """The entries among the last of `recent`, which the assessments are of, with quote, context and repeats."""
        results = recent[-len(assessments) :]
        self.results += results
        self._assessments += assessments
        claims = [result for result in results if result.flagged]
        entries = [entry for claim in claims if (entry := self._entry(claim))]
        self._shown += [entry.index for entry in entries]
        return list(map(with_quote, with_context(entries, recent, self._posts)))

    def entries(self, threshold: float, sort: Sort = "priority") -> list[Result]:
        """The list that a file of the same sentences would get."""
        select = Shortlist(self._passes, self._top, sort, threshold, self._posts, None)
        return select(list(self.results), list(self._assessments)) if self.results else []

    def unseen(self, threshold: float) -> list[Result]:
        """Those of `entries` that never appeared, as only the whole shows their worth."""
        shown = set(self._shown)
        unseen = [entry for entry in self.entries(threshold) if entry.index not in shown]
        self._shown += [entry.index for entry in unseen]
        return unseen

    def _entry(self, result: Result) -> Result | None:
        claim = self._claim_of(result)
        before = list(claim.said)
        claim.said.append(Mention.of(result))
        if not self._passes(result):
            return None
        claim.priority = max(claim.priority, result.priority or 0)
        claim.listed |= claim.priority >= nlargest(self._top, (other.priority for other in self._claims))[-1]
        return replace(result, repeats=before) if claim.listed else None

    def _claim_of(self, result: Result) -> _Claim:
        """The earlier claim that the sentence repeats, or else a new one."""
        judge = Judge.load([result.language])
        said, vector = Statement(result.text, result.speaker, "feed", result.language), judge.vectors([result.text])
        if earlier := [claim for claim in self._claims if claim.judge == judge.name]:
            rows, cosines = nearest(vector, np.vstack([claim.vector for claim in earlier]), _CANDIDATES)
            near = [
                earlier[row] for row, cosine in zip(rows[0], cosines[0], strict=True) if cosine >= judge.least_cosine
            ]
            for claim, verdict in zip(near, judge.compare([(said, claim.first) for claim in near]), strict=True):
                if verdict.repeat:
                    return claim
        self._claims.append(_Claim(said, vector, judge.name, deque(maxlen=_MOST_REPEATS)))
        return self._claims[-1]
