"""A whole desk as JSON Lines, and back, into either database.

The lines are a header, the members, each transcript followed by its sentences and pieces, the claims on which anything
is noted, the watches, and an end. They name each other by id. Events and unsent alerts are left out.
"""

import json
import re
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import decisions, regrouping, schema, transcripts, vectors
from checkworthy.desk.database import Writing, rows_with
from checkworthy.desk.grouping import Grouping
from checkworthy.desk.mentions import claim_keys, link, result_of, store_mentions, store_sentences
from checkworthy.desk.records import Added, StoredTranscript
from checkworthy.desk.schema import changes, claims, former_ids, members, mentions, pieces, sentences, similar, watches
from checkworthy.errors import InputError
from checkworthy.results import Result

FORMAT, VERSION = "checkworthy-desk", 1

Record = dict[str, Any]
_NOTED = (*decisions.FIELDS, "decided_by", "decided_at")
_CHANGE = ("field", "value", "member", "at", "disputed")
_CLAIMS_AT_ONCE = 5_000


def is_export(opening: bytes) -> bool:
    """By a file's first bytes."""
    return bool(re.match(rb'\W{0,8}"format"\s*:\s*"checkworthy-desk"', opening))


def records(connection: Connection) -> Iterator[Record]:
    """Everything, with one transcript in memory at a time."""
    yield {"format": FORMAT, "version": VERSION}
    yield from (_record("member", row) for row in connection.execute(sa.select(members)).all())
    for transcript in connection.execute(sa.select(schema.transcripts).order_by(schema.transcripts.c.key)).all():
        yield _record("transcript", transcript)
        yield from _sentences(connection, transcript)
        sent = sa.select(pieces).filter_by(transcript_key=transcript.key).order_by(pieces.c.number)
        yield from (_record("piece", row) for row in connection.execute(sent).all())
    yield from _claims(connection)
    hits = sa.select(schema.transcripts.c.id, sentences.c.position).select_from(schema.unseen_hits)
    hits = hits.join(mentions).join(sentences).join(schema.transcripts)
    for watch in connection.execute(sa.select(watches).order_by(watches.c.key)).all():
        unseen = connection.execute(hits.where(schema.unseen_hits.c.watch_key == watch.key))
        yield _record("watch", watch) | {"unseen": sorted(map(list, unseen))}
    yield {"type": "end"}


def _record(type: str, row: Row) -> Record:
    return {"type": type} | {
        name: value for name, value in row._asdict().items() if name not in ("key", "transcript_key")
    }


def _sentences(connection: Connection, transcript: Row) -> Iterator[Record]:
    embedded = {}
    blocks = sa.select(schema.vectors).filter_by(transcript_key=transcript.key).order_by(schema.vectors.c.key)
    for block in connection.execute(blocks):  # Of several judges' vectors, the latest.
        for key, numbers in zip(*vectors.unpacked(block), strict=True):
            embedded[int(key)] = {"judge": block.judge, "vector": b64encode(numbers.tobytes()).decode()}
    query = sa.select(sentences, claims.c.id).select_from(sentences.outerjoin(mentions).outerjoin(claims))
    for row in connection.execute(
        query.where(sentences.c.transcript_key == transcript.key).order_by(sentences.c.position)
    ).all():
        more = {"claim": row.id, "speaker_corrected": row.speaker_corrected or None} | embedded.get(row.key, {})
        yield (
            {"type": "sentence"}
            | result_of(row).to_dict()
            | {name: value for name, value in more.items() if value is not None}
        )


def _claims(connection: Connection) -> Iterator[Record]:
    noted = sa.union(*(sa.select(table.c.claim_key) for table in (changes, former_ids, similar)))
    keys = sorted(connection.scalars(noted))
    others = sa.select(similar.c.claim_key, claims.c.id).join(claims, claims.c.key == similar.c.other_key)
    parts = {
        "changes": (sa.select(*changes.c[("claim_key", *_CHANGE)]).order_by(changes.c.key), changes),
        "former_ids": (sa.select(*former_ids.c["claim_key", "id"]).order_by(former_ids.c.id), former_ids),
        "similar": (others.order_by(claims.c.id), similar),
    }
    for start in range(0, len(keys), _CLAIMS_AT_ONCE):
        some = keys[start : start + _CLAIMS_AT_ONCE]
        lists: dict[int, Record] = {key: {name: [] for name in parts} for key in some}
        for name, (query, table) in parts.items():
            for key, *found in rows_with(connection, query, table.c.claim_key, some):
                lists[key][name].append(dict(zip(_CHANGE, found, strict=True)) if name == "changes" else found[0])
        query = sa.select(*claims.c[("key", "id", *_NOTED)]).order_by(claims.c.key)
        yield from (_record("claim", row) | lists[row.key] for row in rows_with(connection, query, claims.c.key, some))


class Restoration:
    """Reads an export into a desk. What the desk has stays, and its claims take in those that repeat them."""

    def __init__(self, writing: Writing, earlier: dict[bool, vectors.Table]) -> None:
        self._writing, self._earlier = writing, earlier
        self._first_key = writing.state["last_key"] + 1
        self._added: list[Added] = []
        self._repeats: list[tuple[int, int]] = []
        """The keys of a new leading sentence, and of an earlier one that it repeats."""
        self._stand_ins: dict[str, int] = {}
        """The keys of the claims that the desk has under other ids."""

    def read(self, lines: Iterable[bytes], name: str) -> list[Added]:
        """Each of the export's transcripts, and whether it is new to the desk."""
        number, ended = 0, False
        held: list[Record] = []
        try:
            for number, line in enumerate(filter(bytes.strip, lines), 1):
                record = json.loads(line)
                if number == 1:
                    if record["version"] > VERSION:
                        raise InputError(f"{name} was written by a newer checkworthy. Upgrade this one.")
                    continue
                if held and record["type"] not in ("sentence", "piece"):
                    self._transcript(*held)
                    held = []
                if record["type"] in ("transcript", "sentence", "piece"):
                    held.append(record)
                elif not (ended := record["type"] == "end"):
                    {"member": self._member, "claim": self._claim, "watch": self._watch}[record["type"]](record)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, sa.exc.StatementError) as error:
            if isinstance(error, sa.exc.OperationalError):
                raise
            raise InputError(f"{name} is damaged at line {number:,} or just before it. Nothing was added.") from error
        if not ended or held:
            raise InputError(f"{name} is cut short. Nothing was added.")
        claim_of = sa.select(claims).join_from(claims, mentions)
        for keys in self._repeats:
            new, earlier = (self._writing.execute(claim_of.where(mentions.c.sentence_key == key)).one() for key in keys)
            regrouping.join(self._writing, earlier, new)
        self._writing.announce("reset")
        return self._added

    def _member(self, record: Record) -> None:
        """One who is known here keeps their key, or stays revoked."""
        same = (members.c.name == record["name"]) | (members.c.key_digest == (record["key_digest"] or ""))
        if not self._writing.execute(sa.select(members).where(same)).first():
            self._writing.insert(members, [_columns(members, record)])

    def _transcript(self, record: Record, *parts: Record) -> None:
        writing, table = self._writing, schema.transcripts
        said = [part for part in parts if part["type"] == "sentence"]
        if [part["index"] for part in said] != list(range(record["sentence_count"])):
            raise ValueError
        same_words = (table.c.words_digest == (record["words_digest"] or "")) & (table.c.date == record["date"])
        same = (table.c.id == record["id"]) | (same_words & (table.c.key < self._first_key))
        if known := writing.execute(sa.select(table).where(same)).first():
            self._added.append(Added(StoredTranscript.of(known), False))
            for part in said[: known.sentence_count] if known.id != record["id"] else ():
                if "claim" in part:
                    self._stand_ins.setdefault(part["claim"], regrouping.claim_of(writing, known, part["index"]))
            return
        taken = record["feed"] and writing.execute(sa.select(table).filter_by(feed=record["feed"])).first()
        transcript = transcripts.create(writing, _columns(table, record) | ({"feed": None} if taken else {}))
        results = [_result(part) for part in said]
        keys = store_sentences(writing, transcript, results)
        corrected = [keys[part["index"]] for part in said if part.get("speaker_corrected")]
        for key in corrected:
            writing.execute(sa.update(sentences).filter_by(key=key).values(speaker_corrected=True))
        sent = [
            _columns(pieces, part) | {"transcript_key": transcript.key} for part in parts if part["type"] == "piece"
        ]
        writing.insert(pieces, sent)
        ids = dict.fromkeys(part["claim"] for part in said if "claim" in part)
        claim_of = self._keys(ids)
        new = {writing.key(): id for id in ids if id not in claim_of}
        claim_of |= {id: key for key, id in new.items()}
        mentioned = [(results[part["index"]], claim_of[part["claim"]]) for part in said if "claim" in part]
        leading = [part for part in said if "claim" in part and "vector" in part]
        store_mentions(writing, transcript, keys, mentioned, new, {part["index"] for part in leading})
        self._vectors(transcript, keys, results, leading)
        self._added.append(Added(StoredTranscript.of(transcripts.find(writing.connection, transcript.id)), True))

    def _vectors(self, transcript: Row, keys: dict[int, int], results: list[Result], leading: list[Record]) -> None:
        blocks = defaultdict(list)
        for part in leading:
            blocks[vectors.is_english(part.get("language")), part.get("judge")].append(part)
        for (english, name), block in blocks.items():
            leads = [results[part["index"]] for part in block]
            numbers = np.array([np.frombuffer(b64decode(part["vector"]), np.int8) for part in block])
            if english in self._earlier:
                if name != (judge := vectors.judge_for(english)).name:
                    name, numbers = judge.name, judge.vectors([lead.text for lead in leads])
                grouping = Grouping(leads, transcript.id, english, numbers)
                grouping.compare(self._writing.connection, self._earlier[english], range(len(leads)))
                self._repeats += [(keys[leads[place].index], key) for place, key in grouping.repeats.items()]
            vectors.store(self._writing, transcript.key, english, [keys[lead.index] for lead in leads], name, numbers)

    def _claim(self, record: Record) -> None:
        writing = self._writing
        keys = self._keys([record["id"], *record["similar"], *record["former_ids"]])
        if (key := keys.get(record["id"])) is None:  # It was said only in a later part of a feed that the desk has.
            return
        link(writing, [(key, keys[id]) for id in record["similar"] if id in keys])
        writing.insert(former_ids, [{"id": id, "claim_key": key} for id in record["former_ids"] if id not in keys])
        if not record["changes"]:
            return
        fields = {field: decisions.checked(field, record[field]) for field in decisions.FIELDS}
        if key >= self._first_key and record["id"] not in self._stand_ins:
            writing.execute(
                sa.update(claims).filter_by(key=key).values({name: record[name] for name in _NOTED} | fields)
            )
            for change in record["changes"]:
                decisions.record(writing, key, *(change[name] for name in _CHANGE))
            return
        for change in record["changes"]:
            if change["field"] in fields and (change["disputed"] or change["value"] == fields[change["field"]]):
                value = decisions.checked(change["field"], change["value"])
                decisions.merge(writing, key, change["field"], value, change["member"], change["at"])

    def _watch(self, record: Record) -> None:
        writing = self._writing
        if writing.execute(sa.select(watches).filter_by(id=record["id"])).first():
            return
        writing.insert(watches, [_columns(watches, record) | {"key": (key := writing.key())}])
        ranks = sa.select(mentions.c.rank).join_from(mentions, sentences).join(schema.transcripts)
        for id, index in record["unseen"]:
            found = writing.connection.scalars(
                ranks.where(schema.transcripts.c.id == id, sentences.c.position == index)
            )
            writing.insert(schema.unseen_hits, [{"watch_key": key, "rank": rank} for rank in found.all()])

    def _keys(self, ids: Iterable[str]) -> dict[str, int]:
        wanted = list(ids)
        return {id: self._stand_ins[id] for id in wanted if id in self._stand_ins} | claim_keys(
            self._writing.connection, wanted
        )


def _columns(table: sa.Table, record: Record) -> Record:
    return {name: record[name] for name in table.c.keys() if name not in ("key", "transcript_key")}  # noqa: SIM118


def _result(part: Record) -> Result:
    optional = ("speaker", "start_time", "end_time", "priority", "kind", "needs_context", "language", "model")
    given: Record = {name: part.get(name) for name in optional} | {"columns": part.get("columns", {})}
    return Result(part["index"], part["text"], part["score"], part["flagged"], **given)
