"""Who may open the desk. A key is 256 random bits, so a plain digest of it is safe to store."""

import hashlib
import secrets
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy import Connection

from checkworthy.desk import values
from checkworthy.desk.database import Writing, now
from checkworthy.desk.errors import NotFoundError
from checkworthy.desk.schema import members
from checkworthy.errors import InputError

KEY_PREFIX = "cwd_"


@dataclass(frozen=True, slots=True)
class Roll:
    """The members at one moment."""

    by_digest: dict[str, str]
    ever: bool
    """Whether anybody was ever invited. Revoking the last member does not open the desk to all."""

    @classmethod
    def read(cls, connection: Connection) -> "Roll":
        """From the database."""
        rows = connection.execute(sa.select(members).order_by(members.c.invited_at)).all()
        return cls({row.key_digest: row.name for row in rows if row.key_digest}, bool(rows))

    @property
    def names(self) -> list[str]:
        """In the order that they were invited."""
        return list(self.by_digest.values())

    def holder(self, key: str) -> str | None:
        """The member whose key this is."""
        return self.by_digest.get(_digest(key))


def invite(writing: Writing, given: str) -> str:
    """A key for a new member, or for one who was revoked."""
    if not (name := values.line(given, "name")):
        raise InputError("Give the member's name.")
    key = KEY_PREFIX + secrets.token_hex(32)
    if known := _named(writing, name):
        if known.key_digest:
            raise InputError(f"{known.name} is a member already. For a new key, revoke the old one first.")
        writing.execute(sa.update(members).filter_by(name=known.name).values(key_digest=_digest(key)))
    else:
        writing.insert(members, [{"name": name, "key_digest": _digest(key), "invited_at": now()}])
    return key


def revoke(writing: Writing, name: str) -> None:
    """End a member's key. What they decided stays."""
    if not (known := _named(writing, values.line(name, "name") or "")):
        names = ", ".join(Roll.read(writing.connection).names)
        raise NotFoundError(
            f"No member is called “{name}”. {f'The members are: {names}.' if names else 'There are none.'}"
        )
    writing.execute(sa.update(members).filter_by(name=known.name).values(key_digest=None))


def _named(writing: Writing, name: str) -> sa.Row | None:
    return next(
        (row for row in writing.execute(sa.select(members)).all() if row.name.casefold() == name.casefold()), None
    )


def _digest(key: str) -> str:
    return hashlib.sha256(key.strip().encode(errors="replace")).hexdigest()
