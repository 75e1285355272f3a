"""What is said most, and what is rising.

A talking point is seldom worded twice so that one decision can cover both. So here a claim counts together with those
that are `similar` to it, though not with theirs in turn.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import entries, values
from checkworthy.desk.database import rows_with
from checkworthy.desk.lists import unindexed
from checkworthy.desk.records import Trend, Trends
from checkworthy.desk.schema import claims, mentions, priority_at, similar
from checkworthy.errors import InputError

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks


@dataclass(frozen=True, slots=True)
class _Point:
    """A claim and those like it. `rank` is that of its own best mention."""

    rank: int
    count: int
    before: int
    reworded: int
    transcripts: int

    @property
    def rise(self) -> float:
        """In standard deviations of a count, so that 0 to 3 is more of a rise than 30 to 34."""
        return float((self.count - self.before) / (self.before + 1) ** 0.5)


def find_trends(
    connection: Connection,
    since: values.Day | None,
    until: values.Day | None,
    top: int,
    fact_checks: "FactChecks | None",
) -> Trends:
    """As `Desk.trends`."""
    last = values.day(until or entries.latest_day(connection) or "today")
    first = values.day(since) if since else values.days_before(last, 6)
    if first > last:
        raise InputError(f"The first day, {first}, is after the last, {last}.")
    points = [point for point in _points(connection, first, last) if point.count > 1]
    most = nlargest(top, points, key=lambda point: (point.count, -point.rank))
    spreading = [point for point in points if point.transcripts > 1 and point.rise >= 1]
    rising = nlargest(top, spreading, key=lambda point: point.rise * priority_at(point.rank))
    shown = list({*most, *rising})
    found = entries.claims_at(connection, [point.rank for point in shown], since=first, fact_checks=fact_checks)
    trend = {one: Trend(claim, one.count, one.before, one.reworded) for one, claim in zip(shown, found, strict=True)}
    return Trends(first, last, [trend[point] for point in most], [trend[point] for point in rising])


def _points(connection: Connection, first: str, last: str) -> Iterator[_Point]:
    """Each claim counts towards one. The most said choose first."""
    # Grouping by the bare column would have SQLite read the whole of its index, and not just those days.
    claim = unindexed(mentions.c.claim_key)
    days = sa.select(claim.label("key"), sa.func.count().label("count")).where(mentions.c.date.between(first, last))
    said = days.group_by(claim).subquery()
    again = (said.c["count"] > 1) | sa.exists().where(similar.c.claim_key == said.c.key)
    keys = set(connection.scalars(sa.select(said.c.key).where(again)))
    alike = defaultdict(set)
    for key, other in rows_with(connection, sa.select(similar), similar.c.claim_key, keys):
        alike[key].add(other)

    length = (datetime.date.fromisoformat(last) - datetime.date.fromisoformat(first)).days + 1
    query = (
        sa.select(*mentions.c["claim_key", "rank", "transcript_key", "date"])
        .join(claims)
        .where(mentions.c.date.between(values.days_before(first, length), last))
        .where(claims.c.decision.is_distinct_from("dismissed"))
    )
    now: dict[int, list[Row]] = defaultdict(list)
    before: dict[int, list[Row]] = defaultdict(list)
    for row in rows_with(connection, query, mentions.c.claim_key, keys.union(*alike.values())):
        (now if row.date >= first else before)[row.claim_key].append(row)

    ranks = {key: min(row.rank for row in rows) for key, rows in now.items()}
    counted: set[int] = set()
    for key in sorted(ranks, key=lambda key: (-sum(len(now[one]) for one in {key, *alike[key]}), ranks[key])):
        if key not in counted:
            counted |= (together := {key, *alike[key]} - counted)
            rows, earlier = [row for one in together for row in now[one]], sum(len(before[one]) for one in together)
            transcripts = len({row.transcript_key for row in rows})
            yield _Point(ranks[key], len(rows), earlier, len(rows) - len(now[key]), transcripts)
