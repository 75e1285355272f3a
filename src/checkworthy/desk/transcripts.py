"""Adding, listing, correcting and forgetting transcripts."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import values, watches
from checkworthy.desk.database import Writing, now
from checkworthy.desk.errors import NotFoundError
from checkworthy.desk.grouping import Grouping
from checkworthy.desk.mentions import ensure_leads, indexed_name, note_speakers, store_grouped, store_sentences, sum_up
from checkworthy.desk.schema import changes, mentions, sentences, speakers, transcripts, words
from checkworthy.errors import InputError
from checkworthy.results import Result
from checkworthy.sentence import Sentence

LONGEST_TITLE = 1_000


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a transcript comes from, and who brings it."""

    title: str | None = None
    date: values.Day | None = None
    """The day that it was said. By default the one in the name of its file, or else today."""
    source: str | None = None
    """The name of its file."""
    file_digest: str | None = None
    """The SHA-256 of its file."""
    member: str | None = None

    @property
    def known_day(self) -> str | None:
        """The day, unless it would be a guess."""
        return values.day(self.date) if self.date else values.day_in(self.source)

    def row(self) -> dict[str, Any]:
        """Its part of a transcript's row. Raises an `InputError` for a bad date or title."""
        source = values.line(self.source, "file's name", LONGEST_TITLE)
        title = values.line(self.title, "title", LONGEST_TITLE) or source or "Untitled"
        dated = {"date": self.known_day or values.day("today"), "added_at": now(), "added_by": self.member}
        return {"title": title, "source": source, "file_digest": self.file_digest} | dated


def words_digest(said: Iterable[Sentence | Result | Row]) -> str:
    """The same for the same words by the same speakers, whatever file they came in and however they were cut."""
    digest, speaker = hashlib.sha256(), None
    for sentence in said:
        turn = f"\0{sentence.speaker}\0" if sentence.speaker != speaker else ""
        digest.update((turn + "".join(sentence.text.split())).encode(errors="replace"))
        speaker = sentence.speaker
    return digest.hexdigest()


def already_there(connection: Connection, origin: Origin, digest: str | None, any_reading: bool = False) -> Row | None:
    """The same words, or the same file, unless it has another name and is said to be of another day or speaker.

    With `any_reading`, the same file counts whatever sentences were read from it.
    """
    digests = {transcripts.c.words_digest: digest, transcripts.c.file_digest: origin.file_digest}
    same = sa.or_(sa.false(), *(column == value for column, value in digests.items() if value))
    source = origin.row()["source"]
    for row in connection.execute(sa.select(transcripts).where(same).order_by(transcripts.c.key)).all():
        same_occasion = origin.known_day in (None, row.date) and (any_reading or digest in (None, row.words_digest))
        if same_occasion or (source and source == row.source):
            return row
    return None


def find(connection: Connection, id: str) -> Row:
    """A transcript's row."""
    row = connection.execute(sa.select(transcripts).where(transcripts.c.id == id)).first()
    if row is None:
        raise NotFoundError(f"The desk has no transcript with the id “{id[:100]}”.")
    return row


def create(writing: Writing, fields: Mapping[str, Any]) -> Row:
    """A transcript with no sentences yet."""
    writing.insert(transcripts, [{"live": False, **fields, "key": writing.key(), "sentence_count": 0}])
    return find(writing.connection, fields["id"])


def append(writing: Writing, transcript: Row, results: Sequence[Result], groupings: Sequence[Grouping]) -> None:
    """Store sentences and their claims, and tell those who watch for them."""
    keys = store_sentences(writing, transcript, results)
    found = [one for grouping in groupings for one in store_grouped(writing, transcript, keys, grouping)]
    watches.look_at(writing, transcript.key, found)


def update(writing: Writing, transcript: Row, **fields: Any) -> None:
    """Set some of a transcript's columns."""
    writing.execute(sa.update(transcripts).where(transcripts.c.key == transcript.key).values(**fields))


def move(writing: Writing, transcript: Row, date: str) -> None:
    """Give a transcript another day."""
    update(writing, transcript, date=date)
    writing.execute(sa.update(mentions).where(mentions.c.transcript_key == transcript.key).values(date=date))
    sum_up(writing, _claims_in(writing, transcript))


def sentence_at(connection: Connection, transcript: Row, index: int) -> Row:
    """A sentence's row."""
    if not 0 <= index < transcript.sentence_count:
        raise InputError(f"The transcript has no sentence with the index {index}.")
    place = (sentences.c.transcript_key == transcript.key, sentences.c.position == index)
    return connection.execute(sa.select(sentences).where(*place)).one()


def name_speakers(writing: Writing, transcript: Row, names: Mapping[int, str | None]) -> None:
    """Correct who said some sentences, by their indexes."""
    for index, given in names.items():
        key, name = sentence_at(writing.connection, transcript, index).key, values.line(given, "speaker's name")
        writing.execute(sa.update(sentences).where(sentences.c.key == key).values(speaker=name, speaker_corrected=True))
        writing.execute(sa.update(mentions).where(mentions.c.sentence_key == key).values(speaker=indexed_name(name)))
    writing.execute(sa.delete(speakers).where(speakers.c.transcript_key == transcript.key))
    heard = sa.select(sentences.c.speaker).where(sentences.c.transcript_key == transcript.key).distinct()
    note_speakers(writing, transcript.key, writing.connection.scalars(heard).all())


def settle_speakers(writing: Writing, transcript: Row, indexes: Iterable[int]) -> None:
    """A member has said who spoke, so what reviews disagreed on is no longer in question."""
    for index in indexes:
        sentence = sentence_at(writing.connection, transcript, index)
        keys = writing.connection.scalars(sa.select(mentions.c.claim_key).filter_by(sentence_key=sentence.key)).all()
        disputed = sa.update(changes).where(changes.c.claim_key.in_(keys), changes.c.field == "speaker")
        if writing.execute(disputed.values(disputed=False)).rowcount:
            sum_up(writing, keys)


def forget(writing: Writing, transcript: Row) -> None:
    """Delete a transcript, and the claims that were said nowhere else. `Database.scrub` must follow."""
    touched = _claims_in(writing, transcript)
    ranks = sa.select(mentions.c.rank).where(mentions.c.transcript_key == transcript.key)
    writing.execute(sa.delete(words).where(words.c.rowid.in_(ranks)))
    writing.execute(sa.delete(transcripts).where(transcripts.c.key == transcript.key))
    sum_up(writing, touched)
    ensure_leads(writing, touched)
    writing.state["forgotten"] += 1
    writing.state["vectors_dropped"] += 1
    writing.announce("forgotten", id=transcript.id)


def _claims_in(writing: Writing, transcript: Row) -> set[int]:
    query = sa.select(mentions.c.claim_key).where(mentions.c.transcript_key == transcript.key)
    return set(writing.connection.scalars(query))
