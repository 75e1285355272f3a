"""The desk's tables. A change here needs a migration, and a new `VERSION`.

A `key` is a number that only this database knows, and is never used twice. An `id` is what users see, and survives an
export. Days and moments are ISO 8601 text.
"""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, LargeBinary, Table

VERSION = "1"
VERSION_TABLE = "checkworthy_version"

Key = sa.BigInteger().with_variant(Integer(), "sqlite")
metadata = sa.MetaData()


class Text(sa.TypeDecorator[str]):
    """Text that both databases take: PostgreSQL refuses NUL, and neither has a lone surrogate."""

    impl, cache_ok = sa.Text, True

    def process_bind_param(self, value: str | None, _: Any) -> str | None:
        return value and storable(value)


def storable(text: str) -> str:
    """The text as it will be read back."""
    return (text if text.isascii() else text.encode(errors="replace").decode()).replace("\0", "")


def _key(name: str = "key") -> Column[int]:
    return Column(name, Key, primary_key=True, autoincrement=False)


def _part_of(name: str, owner: str, nullable: bool = False, **options: Any) -> Column[int]:
    return Column(name, Key, sa.ForeignKey(owner, ondelete="CASCADE"), nullable=nullable, **options)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


# One row, which every writer locks. So keys and events are committed in the order of their numbers.
state = Table(
    "desk_state",
    metadata,
    _key(),
    *_required(Key, "last_key", "last_event", "vectors_dropped", "forgotten", "scrubbed"),
    *_required(JSON, "languages"),
)

transcripts = Table(
    "transcripts",
    metadata,
    _key(),
    Column("id", Text, nullable=False, unique=True),
    *_required(Text, "title", "date", "model", "added_at"),
    *_optional(Text, "source", "language", "notice", "added_by"),
    Column("words_digest", Text, index=True),
    Column("file_digest", Text, index=True),
    *_required(Double, "threshold"),
    *_required(Boolean, "posts", "live"),
    *_required(Integer, "sentence_count"),
    # Of a feed: its sender's name for it, and how it is read.
    Column("feed", Text, unique=True),
    *_optional(JSON(none_as_null=True), "reading"),
    *_optional(Integer, "next_piece"),
    Index("transcripts_by_date", "date", "key"),
)

sentences = Table(
    "sentences",
    metadata,
    _key(),
    _part_of("transcript_key", "transcripts.key"),
    *_required(Integer, "position"),
    *_required(Text, "text"),
    *_optional(Text, "speaker", "kind", "language", "model"),
    *_optional(Double, "start_time", "end_time"),
    *_required(Double, "score", "priority"),
    *_required(Boolean, "flagged", "speaker_corrected"),
    *_optional(Boolean, "needs_context"),
    *_optional(JSON(none_as_null=True), "cells"),
    Index("sentences_in_order", "transcript_key", "position", unique=True),
)

speakers = Table(
    "speakers",
    metadata,
    Column("name", Text, primary_key=True),
    _part_of("transcript_key", "transcripts.key", primary_key=True, index=True),
)

# A feed as it was sent, from which any replica can read on. `silences` followed the piece.
pieces = Table(
    "pieces",
    metadata,
    _part_of("transcript_key", "transcripts.key", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *_required(Text, "text"),
    *_required(Integer, "silences"),
)

# `rank`, `times_said` and the days sum up the claim's mentions.
claims = Table(
    "claims",
    metadata,
    _key(),
    Column("id", Text, nullable=False, unique=True),
    *_required(Key, "rank"),
    *_required(Integer, "times_said", "version"),
    *_required(Text, "first_said", "last_said", "status"),
    *_optional(Text, "decision", "assignee", "note", "rating", "link", "decided_by", "decided_at"),
    Index("claims_by_decision", "decision"),
    Index("claims_by_status", "status"),
    Index("claims_by_assignee", "assignee"),
)
Index("claims_by_times_said", claims.c.times_said.desc(), claims.c.rank)

# Each time that a claim was said. It is narrow and ordered by `rank`, so that a list is read off its top.
# New sentences are compared with those that `lead` a claim, and never with their repeats, so repeats form no chains.
mentions = Table(
    "mentions",
    metadata,
    _key("rank"),
    _part_of("sentence_key", "sentences.key", unique=True),
    Column("claim_key", Key, sa.ForeignKey("claims.key"), nullable=False),
    *_required(Key, "transcript_key"),
    *_required(Text, "date"),
    *_optional(Text, "speaker", "kind"),
    *_required(Boolean, "leads"),
    Index("mentions_by_claim", "claim_key", "rank"),
    Index("mentions_by_transcript", "transcript_key", "rank"),
    Index("mentions_by_speaker", "speaker", "rank"),
    Index("mentions_by_date", "date", "claim_key"),
)

# The full-text index, by a mention's rank. Each database makes it in its own way, so it is outside `metadata`.
words = sa.table("words", sa.column("rowid", Key), sa.column("terms"))

# A block of one transcript's leading sentences: their keys, and the vectors that `judge` gave them, if one has.
vectors = Table(
    "vectors",
    metadata,
    _key(),
    _part_of("transcript_key", "transcripts.key", index=True),
    *_required(Boolean, "english"),
    *_optional(Text, "judge"),
    *_required(LargeBinary, "sentence_keys", "numbers"),
)

# Claims that are alike and yet not the same. Each pair stands both ways round.
similar = Table(
    "similar_claims",
    metadata,
    _part_of("claim_key", "claims.key", primary_key=True),
    _part_of("other_key", "claims.key", primary_key=True, index=True),
)

# The ids of claims that were joined to another.
former_ids = Table(
    "former_ids",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("claim_key", "claims.key", index=True),
)

# `disputed`: the value lost to another without its author's knowing, and no member has settled the matter since.
changes = Table(
    "changes",
    metadata,
    _key(),
    _part_of("claim_key", "claims.key", index=True),
    *_required(Text, "field", "at"),
    *_optional(Text, "value", "member"),
    *_required(Boolean, "disputed"),
)

# A revoked member stays, without a `key_digest`.
members = Table(
    "members",
    metadata,
    Column("name", Text, primary_key=True),
    Column("key_digest", Text, unique=True),
    *_required(Text, "invited_at"),
)

watches = Table(
    "watches",
    metadata,
    _key(),
    Column("id", Text, nullable=False, unique=True),
    *_required(Text, "name"),
    *_optional(Text, "member", "search"),
    *_required(JSON, "speakers", "kinds"),
)

unseen_hits = Table(
    "unseen_hits",
    metadata,
    _part_of("watch_key", "watches.key", primary_key=True),
    _part_of("rank", "mentions.rank", primary_key=True, index=True),
)

# Events and alerts hold ids and no text, so nothing in them needs forgetting.
events = Table("events", metadata, _key("id"), *_required(Text, "kind"), *_required(JSON, "about"))

# Waiting for the webhook: a watch's hits, or without one, checked claims said again. Times are seconds since 1970.
alerts = Table(
    "alerts",
    metadata,
    _key(),
    _part_of("transcript_key", "transcripts.key"),
    _part_of("watch_key", "watches.key", nullable=True),
    *_required(JSON, "ranks"),
    *_required(Double, "made_at", "due_at"),
    *_required(Integer, "attempts"),
)

_KEY_BITS = 43


def rank_of(priority: float, sentence_key: int) -> int:
    """One number that orders mentions: the highest priority first, and then the one that was added first."""
    return round((1 - min(max(priority, 0), 1)) * 1_000_000) << _KEY_BITS | sentence_key


def priority_at(rank: int) -> float:
    """The priority that a rank was made from."""
    return 1 - (rank >> _KEY_BITS) / 1_000_000
