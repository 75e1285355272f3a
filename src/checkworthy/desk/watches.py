"""Saved searches, and noticing what a new transcript has for them or repeats of what the desk has checked."""

import time
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import values
from checkworthy.desk.database import Writing, new_id, rows_with
from checkworthy.desk.errors import NotFoundError
from checkworthy.desk.full_text import Search
from checkworthy.desk.mentions import NewMention
from checkworthy.desk.records import Watch
from checkworthy.desk.schema import alerts, claims, mentions, similar, speakers, unseen_hits, watches
from checkworthy.errors import InputError, LimitError
from checkworthy.results import KINDS
from checkworthy.shortlist.filters import SpeakerFilter

MOST_WATCHES = 100
ALERT_SECONDS = 24 * 3600
"""An alert that could not be sent for this long is dropped."""


def create(
    writing: Writing,
    member: str | None,
    name: str | None,
    search: str | None,
    names: Sequence[str],
    kinds: Sequence[str],
) -> str:
    """Save a search, and give its id. Its speakers need not have spoken yet."""
    search = values.line(search, "search", 1_000)
    names = [found for one in names if (found := values.line(one, "speaker's name"))]
    kinds = [values.one_of(kind, KINDS, "kind of claim") for kind in kinds]
    if not (Search.of(search, ["en"]).readings if search else names or kinds):
        raise InputError("A watch needs words to search for, a speaker or a kind.")
    if len(of_member(writing.connection, member)) >= MOST_WATCHES:
        raise LimitError(f"A member may have {MOST_WATCHES} watches. Delete one first.")
    name = values.line(name, "name") or ", ".join(filter(None, (search, *names, *kinds)))[:200]
    row = {"key": writing.key(), "id": (id := new_id()), "member": member, "name": name, "search": search}
    writing.insert(watches, [row | {"speakers": names, "kinds": kinds}])
    return id


def find(connection: Connection, id: str, member: str | None) -> Row:
    """One of a member's watches."""
    row = connection.execute(sa.select(watches).where(watches.c.id == id, _seen_by(member))).first()
    if row is None:
        raise NotFoundError(f"You have no watch with the id “{id[:100]}”.")
    return row


def of_member(connection: Connection, member: str | None) -> list[Watch]:
    """In the order that they were made."""
    hits = sa.select(sa.func.count(mentions.c.claim_key.distinct())).join_from(unseen_hits, mentions)
    count = hits.where(unseen_hits.c.watch_key == watches.c.key).scalar_subquery()
    query: sa.Select = sa.select(*watches.c["id", "name", "search", "speakers", "kinds"], count).where(_seen_by(member))
    return [Watch(*row) for row in connection.execute(query.order_by(watches.c.key))]


def look_at(writing: Writing, transcript_key: int, found: Sequence[NewMention]) -> None:
    """Note each watch's hits among new mentions, and queue the alerts."""
    if not found:
        return
    writing.execute(sa.delete(alerts).where(alerts.c.made_at < time.time() - ALERT_SECONDS))
    heard = writing.connection.scalars(sa.select(speakers.c.name).filter_by(transcript_key=transcript_key)).all()
    languages = {one.result.language or "en" for one in found}
    for watch in writing.execute(sa.select(watches)).all():
        search = Search.of(watch.search, languages) if watch.search else None
        named = SpeakerFilter.of(watch.speakers).kept(heard)
        hits = [
            one
            for one in found
            if (not watch.speakers or one.result.speaker in named)
            and (not watch.kinds or one.result.kind in watch.kinds)
            and (not search or search.finds(one.terms))
        ]
        if hits:
            writing.insert(unseen_hits, [{"watch_key": watch.key, "rank": one.rank} for one in hits])
            writing.announce("watch", id=watch.id, member=watch.member)
            _queue(writing, transcript_key, watch.key, hits)
    # The status is compared here: a condition on it would have the database start from every checked claim.
    keys = {one.claim_key for one in found}
    own = rows_with(writing.connection, sa.select(*claims.c["key", "status"]), claims.c.key, keys)
    alike = sa.select(similar.c.claim_key, claims.c.status).join(claims, claims.c.key == similar.c.other_key)
    statuses = own + rows_with(writing.connection, alike, similar.c.claim_key, keys)
    checked = {key for key, status in statuses if status == "checked"}
    _queue(writing, transcript_key, None, [one for one in found if one.claim_key in checked])


def _queue(writing: Writing, transcript_key: int, watch_key: int | None, hits: Sequence[NewMention]) -> None:
    best = {one.claim_key: one.rank for one in sorted(hits, key=lambda one: -one.rank)}
    if best:
        times = {"made_at": time.time(), "due_at": 0, "attempts": 0}
        about = {"transcript_key": transcript_key, "watch_key": watch_key, "ranks": sorted(best.values())}
        writing.insert(alerts, [{"key": writing.key()} | about | times])


def _seen_by(member: str | None) -> sa.ColumnElement[bool]:
    """A watch from before the desk had members is everybody's."""
    return watches.c.member.is_(None) | (watches.c.member == member)
