"""What is said most, and what is rising."""

import datetime
from collections import Counter
from collections.abc import Collection
from heapq import nlargest
from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy import Connection

from checkworthy.desk import entries, values
from checkworthy.desk.database import rows_with
from checkworthy.desk.lists import Selection, unindexed
from checkworthy.desk.records import Trend, Trends
from checkworthy.desk.schema import mentions
from checkworthy.errors import InputError

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks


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
    days = (datetime.date.fromisoformat(last) - datetime.date.fromisoformat(first)).days + 1
    now = _said_again(connection, first, last)
    before = _times_said(connection, now, values.days_before(first, days), values.days_before(first, 1))
    most = nlargest(top, now, key=lambda key: (now[key], -key))
    # In standard deviations of a count, so that 0 to 3 is more of a rise than 30 to 34.
    rise = {key: (now[key] - before[key]) / (before[key] + 1) ** 0.5 for key in now if now[key] > before[key]}
    rising = nlargest(top, rise, key=lambda key: (rise[key], -key))
    ranks = Selection.of(connection, since=first, until=last).best_of(connection, [*most, *rising])
    found = entries.claims_at(connection, list(ranks.values()), since=first, fact_checks=fact_checks)
    trend = {key: Trend(claim, now[key], before[key]) for key, claim in zip(ranks, found, strict=True)}
    return Trends(first, last, [trend[key] for key in most], [trend[key] for key in rising])


def _said_again(connection: Connection, since: str, until: str) -> dict[int, int]:
    """How often each claim was said between two days, if more than once."""
    # Grouping by the bare column would have SQLite read the whole of its index, and not just those days.
    claim, count = unindexed(mentions.c.claim_key), sa.func.count()
    query = sa.select(claim, count).where(mentions.c.date.between(since, until)).group_by(claim).having(count > 1)
    return {row[0]: row[1] for row in connection.execute(query)}


def _times_said(connection: Connection, keys: Collection[int], since: str, until: str) -> Counter[int]:
    """How often some claims were said between two days."""
    query = sa.select(mentions.c.claim_key).where(mentions.c.date.between(since, until))
    return Counter(key for (key,) in rows_with(connection, query, mentions.c.claim_key, keys))
