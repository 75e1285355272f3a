"""Which claims a list shows, in what order, and by which of their mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, get_args

import sqlalchemy as sa
from sqlalchemy import Connection

from checkworthy.desk import transcripts, values
from checkworthy.desk.database import rows_with
from checkworthy.desk.entries import latest_day
from checkworthy.desk.full_text import Search
from checkworthy.desk.records import Decision, Status
from checkworthy.desk.schema import claims, mentions, speakers, state, unseen_hits, words
from checkworthy.errors import InputError
from checkworthy.results import KINDS
from checkworthy.shortlist.filters import SpeakerFilter

UNDECIDED = "none"
_FEW = 3_000
Listed = tuple[int, str]
"""A mention's rank, and the cursor that leads to what comes after it."""
_Condition = sa.ColumnElement[bool]


@dataclass(frozen=True, slots=True)
class Selection:
    """The mentions that pass a list's filters."""

    of_mention: Sequence[_Condition] = ()
    of_claim: Sequence[_Condition] = ()
    of_words: _Condition | None = None
    since: str | None = None
    sorted_afterwards: bool = False
    """The mentions are few, and are found by their words."""

    @classmethod
    def of(
        cls,
        connection: Connection,
        *,
        since: values.Day | None = None,
        until: values.Day | None = None,
        new: bool = False,
        search: str | None = None,
        names: Sequence[str] = (),
        kinds: Sequence[str] = (),
        decisions: Sequence[str] = (),
        statuses: Sequence[str] = (),
        assignee: str | None = None,
        transcript: str | None = None,
        watch: sa.Row | None = None,
        unseen: bool = False,
    ) -> "Selection":
        """`Desk.claims` describes the filters."""
        first = values.day(since) if since else latest_day(connection) if new else None
        of_mention, of_claim = [], []
        if first:
            of_mention.append(mentions.c.date >= first)
            of_claim += [claims.c.first_said >= first] * new
        if until:
            of_mention.append(mentions.c.date <= values.day(until))
        if names:
            of_mention.append(_said_by(connection, names, known_names=True))
        if watch:
            search = " ".join(filter(None, (watch.search, search)))
            if watch.speakers:
                of_mention.append(_said_by(connection, watch.speakers, known_names=False))
            if watch.kinds:
                of_mention.append(mentions.c.kind.in_(watch.kinds))
            if unseen:
                of_mention.append(mentions.c.rank.in_(sa.select(unseen_hits.c.rank).filter_by(watch_key=watch.key)))
        if kinds:
            of_mention.append(mentions.c.kind.in_([values.one_of(kind, KINDS, "kind of claim") for kind in kinds]))
        if transcript:
            of_mention.append(mentions.c.transcript_key == transcripts.find(connection, transcript).key)
        if decisions:
            wanted = {values.one_of(one, (*get_args(Decision), UNDECIDED), "decision") for one in decisions}
            of_claim.append(_among(claims.c.decision, wanted, UNDECIDED))
        if statuses:
            of_claim.append(
                _among(claims.c.status, {values.one_of(one, get_args(Status), "status") for one in statuses}, "open")
            )
        if assignee:
            assigned = connection.scalars(sa.select(claims.c.assignee).where(claims.c.assignee > "").distinct())
            of_claim.append(
                claims.c.assignee.in_([one for one in assigned if one.casefold() == assignee.strip().casefold()])
            )
        if not (search and search.strip()):
            return cls(of_mention, of_claim, None, first)
        typed = Search.of(search, connection.scalars(sa.select(state.c.languages)).one())
        return cls(of_mention, of_claim, typed.condition(connection), first, typed.is_better_sorted(connection))

    def query(self) -> tuple[sa.Select, sa.ColumnElement[int]]:
        """Each mention's rank and claim, and the column to order them by."""
        query = sa.select(*mentions.c["rank", "claim_key"]).where(*self.of_mention)
        rank: sa.ColumnElement[int] = mentions.c.rank
        if self.of_words is not None:
            query, rank = query.join(words, words.c.rowid == rank).where(self.of_words), words.c.rowid
        rank = unindexed(rank) if self.sorted_afterwards else rank
        return (query.join(claims).where(*self.of_claim) if self.of_claim else query), rank

    def best_of(self, connection: Connection, keys: Sequence[int]) -> dict[int, int]:
        """The rank of each claim's best mention that passes. A claim with none is left out."""
        rows = rows_with(connection, replace(self, of_words=None).query()[0], mentions.c.claim_key, keys)
        if self.of_words is not None:  # Joined, it would be asked for every hit of the words.
            hits = sa.select(words.c.rowid).where(self.of_words)
            found = {rank for (rank,) in rows_with(connection, hits, words.c.rowid, [row.rank for row in rows])}
            rows = [row for row in rows if row.rank in found]
        return {row.claim_key: row.rank for row in sorted(rows, reverse=True)}


def by_priority(connection: Connection, selection: Selection, count: int, cursor: str | None) -> list[Listed]:
    """Each claim at the place of its best mention that passes."""
    (after,) = cursor_numbers(cursor, 1) or (-1,)
    return list(islice(((rank, str(rank)) for rank in _best(connection, selection, count) if rank > after), count))


def by_repeats(connection: Connection, selection: Selection, count: int, cursor: str | None) -> list[Listed]:
    """The most often said first, on whichever day and by whomever."""
    query = sa.select(*claims.c["key", "times_said", "rank"]).where(*selection.of_claim)
    if selection.since:
        query = query.where(claims.c.last_said >= selection.since)
    # Few mentions are best fetched first. Where many pass, the top of the claims' own index soon has enough.
    passing = replace(selection, of_claim=()).query()[0].with_only_columns(mentions.c.claim_key)
    if (selection.of_mention or selection.of_words is not None) and not _more_than(connection, passing, _FEW):
        query = query.where(claims.c.key.in_(passing))
    query = query.order_by(claims.c.times_said.desc(), claims.c.rank)
    listed: list[Listed] = []
    after, step = cursor_numbers(cursor, 2), count
    while True:
        rest = query
        if after:
            times = min(after[0], 2**31 - 1)
            rest = rest.where(claims.c.times_said <= times, (claims.c.times_said < times) | (claims.c.rank > after[1]))
        rows = connection.execute(rest.limit(step)).all()
        best = selection.best_of(connection, [row.key for row in rows])
        listed += [(best[row.key], f"{row.times_said}.{row.rank}") for row in rows if row.key in best]
        if len(listed) >= count or len(rows) < step:
            return listed[:count]
        after, step = (rows[-1].times_said, rows[-1].rank), 2 * step


def by_nearness(
    connection: Connection, selection: Selection, sentence_keys: Sequence[int], count: int, cursor: str | None
) -> list[Listed]:
    """The claims that these sentences lead, in their order."""
    (start,) = cursor_numbers(cursor, 1) or (0,)
    query, step = sa.select(*mentions.c["sentence_key", "claim_key"]), 2 * (start + count)
    best: dict[int, int] = {}
    done = 0
    while done < len(sentence_keys) and len(best) < start + count:
        part, done, step = sentence_keys[done : done + step], done + step, 4 * step
        claim_of = {
            row.sentence_key: row.claim_key for row in rows_with(connection, query, mentions.c.sentence_key, part)
        }
        keys = [claim_of[key] for key in part if key in claim_of]
        passing = selection.best_of(connection, keys)
        best |= {key: passing[key] for key in keys if key in passing}
    return [(rank, str(place)) for place, rank in enumerate(best.values(), 1)][start : start + count]


def _best(connection: Connection, selection: Selection, count: int) -> Iterator[int]:
    query, rank = selection.query()
    seen: set[int] = set()
    after, step = -1, 3 * count
    while True:
        rows = connection.execute(query.where(rank > after).order_by(rank).limit(step)).all()
        for after, claim_key in rows:
            if claim_key not in seen:
                seen.add(claim_key)
                yield after
        if len(rows) < step:
            return
        step = min(4 * step, 100_000)


def _among(column: sa.Column[Any], wanted: set[str], usual: str) -> _Condition:
    """Nearly every claim has the `usual` value, so a list that takes it must not go by the column's index."""
    return (sa.func.coalesce(column, usual) if usual in wanted else column).in_(sorted(wanted))


def unindexed(column: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
    """The same number, in a form that keeps a planner from the column's index."""
    return column + sa.literal_column("0")


def _more_than(connection: Connection, query: sa.Select, count: int) -> bool:
    return connection.execute(query.offset(count).limit(1)).first() is not None


def _said_by(connection: Connection, names: Sequence[str], known_names: bool) -> _Condition:
    """As within one file: where a transcript has "TRUMP", that word does not also mean its "MELANIA TRUMP"."""
    wanted, everybody = SpeakerFilter.of(names), connection.scalars(sa.select(speakers.c.name).distinct()).all()
    if known_names:
        wanted.check([everybody])
    possible = [name for name in everybody if wanted.kept([name])]
    together, not_meant = defaultdict(set), defaultdict(list)
    for name, key in rows_with(connection, sa.select(speakers), speakers.c.name, possible) if len(possible) > 1 else ():
        together[key].add(name)
    for key, some in together.items():
        for name in some - wanted.kept(some) if len(some) > 1 else ():
            not_meant[name].append(key)
    others = ((mentions.c.speaker == name) & mentions.c.transcript_key.in_(keys) for name, keys in not_meant.items())
    return sa.and_(mentions.c.speaker.in_(possible), *map(sa.not_, others))


def cursor_numbers(cursor: str | None, count: int) -> tuple[int, ...]:
    """The numbers that a cursor is made of. There are none on the first page."""
    if not cursor:
        return ()
    parts = cursor.split(".")
    if len(parts) != count or not all(part.isdecimal() and len(part) < 20 and int(part) < 1 << 63 for part in parts):
        raise InputError("The cursor is not one that this list gave.")
    return tuple(map(int, parts))
