"""What members say of a claim, and how two opinions are put together without losing either."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, get_args
from urllib.parse import urlsplit

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import values
from checkworthy.desk.database import Writing, now
from checkworthy.desk.errors import ConflictError, NotFoundError
from checkworthy.desk.mentions import claim_keys
from checkworthy.desk.records import Decision, Status
from checkworthy.desk.schema import changes, claims, mentions, sentences, storable
from checkworthy.errors import InputError

FIELDS = ("decision", "status", "assignee", "note", "rating", "link")
_LONGEST = 2_000
_STILL_TYPING = timedelta(minutes=5)


def find(connection: Connection, id: str) -> Row:
    """A claim's row."""
    if (key := claim_keys(connection, [id]).get(id)) is None:
        raise NotFoundError(f"The desk has no claim with the id “{id[:100]}”.")
    return by_key(connection, key)


def by_key(connection: Connection, key: int) -> Row:
    """A claim's row."""
    return connection.execute(sa.select(claims).where(claims.c.key == key)).one()


def checked(field: str, value: str | None) -> str | None:
    """A field's value as it is stored. A blank one clears the field."""
    values.one_of(field, FIELDS, "field")
    if not (value and value.strip()):
        return "open" if field == "status" else None
    if field in ("decision", "status"):
        return values.one_of(value, get_args(Decision if field == "decision" else Status), field)
    if field == "note":
        return values.within(storable(value), "note", _LONGEST)
    if field != "link":
        return values.line(value, field)
    link = values.within(value.strip(), "link", _LONGEST)
    try:
        parts = urlsplit(link)
    except ValueError:
        parts = None
    if not (parts and parts.scheme in ("http", "https") and parts.netloc and link.isprintable() and " " not in link):
        raise InputError("A link is a web address that starts with https:// or http://, and has no spaces.")
    return link


def edit(
    writing: Writing,
    claim: Row,
    given: Mapping[str, str | None],
    expected: Mapping[str, str | None],
    member: str | None,
) -> None:
    """Set fields. Each must still be as `expected`; one that is not named there keeps a colleague's value in sight."""
    wanted = {field: checked(field, value) for field, value in given.items()}
    for field, value in expected.items():
        # A retry finds its own value, and is no conflict.
        if (present := getattr(claim, values.one_of(field, FIELDS, "field"))) not in (
            checked(field, value),
            wanted.get(field, ...),
        ):
            by = (last := _giving(writing, claim, field, present)) and last.member
            raise ConflictError(f"{by or 'Somebody'} has changed the {field} meanwhile. Nothing was saved.")
    changed = {field: value for field, value in wanted.items() if value != getattr(claim, field)}
    of_claim = sa.update(changes).where(changes.c.claim_key == claim.key)
    seen = [field for field in wanted if field in expected]
    settled = writing.execute(of_claim.where(changes.c.disputed, changes.c.field.in_(seen)).values(disputed=False))
    for field, value in changed.items():
        last = _giving(writing, claim, field, getattr(claim, field))
        if last and field in expected and _is_draft(last, member) and value:
            writing.execute(of_claim.where(changes.c.key == last.key).values(value=value))
            continue
        if last and field not in expected and field != "status" and last.value and last.member != member:
            writing.execute(of_claim.where(changes.c.key == last.key).values(disputed=True))
        writing.execute(of_claim.where(changes.c.field == field, changes.c.value == value).values(disputed=False))
        record(writing, claim.key, field, value, member)
    if changed or settled.rowcount:
        _set(writing, claim, changed, member)
        writing.announce("claim", id=claim.id, member=member)


def merge(writing: Writing, key: int, field: str, value: str | None, member: str | None, at: str | None = None) -> bool:
    """Take in a value from somebody who had not seen the desk's, unless it has been taken in before.

    Gives whether the two disagree.
    """
    claim = by_key(writing.connection, key)
    if value in (None, "open") or _giving(writing, claim, field, value):
        return False
    record(writing, key, field, value, member, at)
    return reconcile(writing, claim, field, value)


def reconcile(writing: Writing, claim: Row, field: str, value: str | None) -> bool:
    """Choose between a claim's value and another that is among its changes. Gives whether they disagree.

    The claim's own stands, but that kept beats dismissed, as a missed claim costs more, and a later status an earlier.
    """
    present = getattr(claim, field)
    if value is None or value == present:
        return False
    if field == "status":
        wins = get_args(Status).index(value) > get_args(Status).index(present)
    else:
        wins = present is None or (field == "decision" and value == "kept")
    theirs = _giving(writing, claim, field, value)
    _set(writing, claim, {field: value} if wins else {}, *((theirs.member, theirs.at) if theirs else (None, None)))
    lost = _giving(writing, claim, field, present) if wins else theirs
    if present is None or field == "status" or not lost:
        return False
    writing.execute(sa.update(changes).where(changes.c.key == lost.key).values(disputed=True))
    return True


def record(
    writing: Writing,
    key: int,
    field: str,
    value: str | None,
    member: str | None,
    at: str | None = None,
    disputed: bool = False,
) -> None:
    """Add to a claim's changes."""
    change = {"field": field, "value": value, "member": member, "at": at or now(), "disputed": disputed}
    writing.insert(changes, [{"key": writing.key(), "claim_key": key} | change])


def labels(connection: Connection) -> dict[str, int]:
    """1 for each claim that was kept or checked, and 0 for each that was dismissed. Of equal texts, the newest."""
    query = (
        sa.select(sentences.c.text, *claims.c["decision", "decided_at"])
        .join_from(claims, mentions, mentions.c.rank == claims.c.rank)
        .join(sentences)
        .where(claims.c.decision.in_(get_args(Decision)) | (claims.c.status == "checked"))
    )
    rows = sorted(connection.execute(query), key=lambda row: row.decided_at or "")
    return {row.text: int(row.decision != "dismissed") for row in rows}


def _giving(writing: Writing, claim: Row, field: str, value: str | None) -> Row | None:
    """The last change that gave a field this value."""
    query = sa.select(changes).filter_by(claim_key=claim.key, field=field, value=value)
    return writing.execute(query.order_by(changes.c.key.desc()).limit(1)).first()


def _is_draft(last: Row, member: str | None) -> bool:
    """The page saves a note as it is typed, and the history need not show every stage."""
    recent = datetime.now(UTC) - datetime.fromisoformat(last.at) < _STILL_TYPING
    return recent and last.field == "note" and bool(last.value) and member is not None and last.member == member


def _set(writing: Writing, claim: Row, fields: Mapping[str, Any], member: str | None, at: str | None = None) -> None:
    decided = {"decided_by": member, "decided_at": at or now()} if fields.keys() & {"decision", "status"} else {}
    update = sa.update(claims).where(claims.c.key == claim.key)
    writing.execute(update.values(version=claims.c.version + 1, **fields, **decided))
