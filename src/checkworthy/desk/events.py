"""What has changed since a client last heard. The log holds ids, which are looked up as they are sent."""

from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy import Connection

from checkworthy.desk import decisions, entries, transcripts
from checkworthy.desk.errors import NotFoundError
from checkworthy.desk.records import Event, StoredTranscript, sentence_record
from checkworthy.desk.schema import events, state

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

AT_ONCE = 50


def last_id(connection: Connection) -> int:
    """That of the newest event."""
    return connection.scalars(sa.select(state.c.last_event)).one()


def after(connection: Connection, id: int, fact_checks: "FactChecks | None") -> tuple[list[Event], int]:
    """The next few events, and the id to go on from. Those about something forgotten are left out."""
    last = last_id(connection)
    if id == last:
        return [], id
    later = sa.select(events).where(events.c.id > min(id, last)).order_by(events.c.id).limit(AT_ONCE)
    rows = connection.execute(later).all()
    if not rows or rows[0].id != id + 1:  # The id is another database's, or the log no longer reaches back to it.
        return [Event(last, "reset", {})], last
    found = []
    for row in rows:
        try:
            data = _looked_up(connection, row.kind, row.about, fact_checks)
        except NotFoundError:
            continue
        found.append(Event(row.id, row.kind, data, row.about.get("member") if row.kind == "watch" else None))
    return found, rows[-1].id


def _looked_up(connection: Connection, kind: str, about: dict[str, Any], index: "FactChecks | None") -> dict[str, Any]:
    match kind:
        case "claim":
            (claim,) = entries.claims_at(connection, [decisions.find(connection, about["id"]).rank], fact_checks=index)
            return {"claim": claim.to_dict(), "member": about["member"]}
        case "transcript":
            return StoredTranscript.of(transcripts.find(connection, about["id"])).to_dict()
        case "sentences":
            transcript = transcripts.find(connection, about["id"])
            said, ranks = entries.sentences_of(connection, transcript.key, range(about["start"], about["end"]))
            claims = entries.claims_at(connection, ranks, since=transcript.date, fact_checks=index, most_matched=50)
            lists = {"sentences": list(map(sentence_record, said)), "claims": [claim.to_dict() for claim in claims]}
            return {"transcript_id": transcript.id} | lists
        case "watch":
            return {"id": about["id"]}
    return about
