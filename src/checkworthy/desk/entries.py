"""From mentions to whole claims: each with its context, repeats, decision and earlier fact-checks."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk.database import in_parts, rows_with
from checkworthy.desk.mentions import result_of
from checkworthy.desk.records import Change, Claim, Repeat, Similar
from checkworthy.desk.schema import changes, claims, mentions, sentences, similar, transcripts
from checkworthy.explain.quotes import with_quote
from checkworthy.results import Result
from checkworthy.shortlist.context import LONGEST_ANSWER, MOST_SENTENCES, with_context

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

REPEATS_IN_A_LIST = 50
MOST_SIMILAR = 5
_BEFORE, _AFTER = LONGEST_ANSWER + 3 * MOST_SENTENCES, 2
"""As far as a context reaches."""

_OF_CLAIM = (
    *("first_said", "last_said", "times_said", "decision", "status", "assignee", "note", "rating", "link"),
    *("decided_by", "decided_at", "version"),
)
_WORDED = (
    sa.select(
        sentences,
        *mentions.c["rank", "claim_key"],
        *claims.c[("id", *_OF_CLAIM)],
        *transcripts.c["title", "date", "posts", "threshold"],
        transcripts.c.id.label("transcript_id"),
        transcripts.c.model.label("transcript_model"),
    )
    .join_from(mentions, sentences)
    .join(claims)
    .join(transcripts)
)


def latest_day(connection: Connection) -> str | None:
    """The day of the newest transcript."""
    return connection.scalar(sa.select(sa.func.max(transcripts.c.date)))


def claims_at(
    connection: Connection,
    ranks: Sequence[int],
    *,
    since: str | None = None,
    most_repeats: int | None = REPEATS_IN_A_LIST,
    fact_checks: "FactChecks | None" = None,
    most_matched: int | None = None,
    said: Sequence[Result] | None = None,
) -> list[Claim]:
    """The claims of these mentions, worded by them, in the order given.

    A claim is new if it was first said on or after `since`, which is by default the desk's latest day. `said` has the
    sentences around them, if the caller has read those, each with its transcript's key as its `file`.
    """
    by_rank = {row.rank: row for row in rows_with(connection, _WORDED, mentions.c.rank, ranks)}
    rows = [by_rank[rank] for rank in ranks if rank in by_rank]
    if not rows:
        return []
    since = since or latest_day(connection) or ""
    spoken = [row for row in rows if not row.posts]
    said = _around(connection, spoken) if said is None else said if spoken else ()
    entries = with_context([result_of(row, file=str(row.transcript_key)) for row in rows], said)
    if fact_checks is not None:
        entries[:most_matched] = fact_checks.attach(entries[:most_matched], said)
    keys = {row.claim_key for row in rows}
    repeats = _repeats(connection, {row.claim_key for row in rows if row.times_said > 1}, most_repeats)
    disputed, alike = changes_of(connection, keys, changes.c.disputed), _similar(connection, keys)
    return [
        Claim(
            id=row.id,
            entry=_without_files(with_quote(entry)),
            transcript_id=row.transcript_id,
            title=row.title,
            date=row.date,
            model=row.model or row.transcript_model,
            threshold=row.threshold,
            new=row.first_said >= since,
            repeats=[repeat for rank, repeat in repeats[row.claim_key] if rank != row.rank][:most_repeats],
            disagreements=disputed[row.claim_key],
            similar=alike[row.claim_key][:MOST_SIMILAR],
            **{name: getattr(row, name) for name in _OF_CLAIM},
        )
        for row, entry in zip(rows, entries, strict=True)
    ]


def sentences_of(connection: Connection, transcript_key: int, indexes: range) -> tuple[list[Result], list[int]]:
    """Some of a transcript's sentences, each with its claim's id; and the rank of each claim's best among them."""
    query = (
        sa.select(sentences, mentions.c.rank, claims.c.id)
        .select_from(sentences.outerjoin(mentions).outerjoin(claims))
        .where(
            sentences.c.transcript_key == transcript_key, sentences.c.position.between(indexes.start, indexes.stop - 1)
        )
        .order_by(sentences.c.position)
    )
    rows = connection.execute(query).all()
    best = {row.id: row.rank for row in sorted((row for row in rows if row.id), key=lambda row: -row.rank)}
    return [result_of(row, id=row.id) for row in rows], sorted(best.values())


def changes_of(connection: Connection, keys: Collection[int], *only: sa.ColumnElement[bool]) -> dict[int, list[Change]]:
    """Each claim's changes, oldest first."""
    query = sa.select(*changes.c["claim_key", "field", "value", "member", "at"]).where(*only).order_by(changes.c.key)
    found = defaultdict(list)
    for key, *change in rows_with(connection, query, changes.c.claim_key, keys):
        found[key].append(Change(*change))
    return found


def _around(connection: Connection, rows: Sequence[Row]) -> list[Result]:
    centre = sentences.alias()
    near = sa.and_(
        sentences.c.transcript_key == centre.c.transcript_key,
        sentences.c.position.between(centre.c.position - _BEFORE, centre.c.position + _AFTER),
    )
    query = sa.select(sentences).join_from(centre, sentences, near)
    found = {row.key: row for row in rows_with(connection, query, centre.c.key, [row.key for row in rows])}
    return [result_of(row, file=str(row.transcript_key)) for row in found.values()]


def _without_files(entry: Result) -> Result:
    """A claim names its transcript by itself."""
    if context := entry.context:
        context = type(context)(
            *([replace(one, file=None) for one in side] for side in (context.before, context.after))
        )
    return replace(entry, file=None, context=context)


def _repeats(connection: Connection, keys: Collection[int], most: int | None) -> dict[int, list[tuple[int, Repeat]]]:
    newest_first = sa.func.row_number().over(
        partition_by=mentions.c.claim_key, order_by=(mentions.c.date.desc(), mentions.c.sentence_key.desc())
    )
    found = defaultdict(list)
    for part in in_parts(keys):
        times = sa.select(*mentions.c["claim_key", "rank", "sentence_key"], newest_first.label("place"))
        said = times.where(mentions.c.claim_key.in_(part)).subquery()
        query = (
            sa.select(*said.c["claim_key", "rank"], *transcripts.c["id", "title", "date"])
            .add_columns(*sentences.c["position", "speaker", "start_time", "text"])
            .join_from(said, sentences, sentences.c.key == said.c.sentence_key)
            .join(transcripts)
            .where(sa.true() if most is None else said.c.place <= most + 1)
            .order_by(said.c.place)
        )
        for key, rank, *repeat in connection.execute(query):
            found[key].append((rank, Repeat(*repeat)))
    return found


def _similar(connection: Connection, keys: Collection[int]) -> dict[int, list[Similar]]:
    """Those that were checked come first."""
    query = (
        sa.select(similar.c.claim_key, claims.c.id, *sentences.c["text", "speaker"], mentions.c.date)
        .add_columns(*claims.c["decision", "status", "rating", "link"])
        .join_from(similar, claims, claims.c.key == similar.c.other_key)
        .join(mentions, mentions.c.rank == claims.c.rank)
        .join(sentences)
        .order_by(claims.c.status != "checked", claims.c.rank)
    )
    found = defaultdict(list)
    for key, *other in rows_with(connection, query, similar.c.claim_key, keys):
        found[key].append(Similar(*other))
    return found
