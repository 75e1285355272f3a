"""Live transcripts. Every piece is stored as it was sent, so any process can take up a feed where another left it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from checkworthy.desk import transcripts
from checkworthy.desk.database import Database, Writing
from checkworthy.desk.errors import ConflictError
from checkworthy.desk.grouping import Grouping, claims_among
from checkworthy.desk.records import Added, StoredTranscript
from checkworthy.desk.schema import pieces, sentences, storable
from checkworthy.desk.vectors import Memory
from checkworthy.detector import Detector
from checkworthy.errors import InputError, LanguageError, LimitError
from checkworthy.live import Feed
from checkworthy.results import Result
from checkworthy.transcripts import MAX_SENTENCES

LONGEST_PIECE = 1_000_000
_LAST_NUMBER = 2**31 - 2
_OPEN_FEEDS = 64
_RESCORED = 50
"""On taking up a feed, these last sentences are scored again, as the next ones' priorities depend on them."""

_Place = tuple[int, int]
"""The number of the last piece, and how many silences have followed it."""
_START: _Place = (-1, 0)


@dataclass
class _Reader:
    """This process's reading of one feed, as far as `place`."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    feed: Feed | None = None
    place: _Place = _START


class Feeds:
    """Appends to live transcripts. Threads may share it."""

    def __init__(self, database: Database, memory: Memory) -> None:
        self._database, self._memory = database, memory
        self._readers: dict[str, _Reader] = {}
        self._lock = threading.Lock()

    def push(self, id: str, detector: Detector, number: int, text: str) -> Added:
        """Append a piece, unless it has been appended."""
        if len(text) > LONGEST_PIECE:
            raise LimitError(f"The piece has {len(text):,} characters; the limit is {LONGEST_PIECE:,}.")
        if not 0 <= number <= _LAST_NUMBER:
            raise InputError("Number the pieces 1, 2, 3 and so on.")
        text = storable(text)

        def is_due(connection: Connection, transcript: Row, place: _Place) -> bool:
            sent = connection.scalar(sa.select(pieces.c.text).filter_by(transcript_key=transcript.key, number=number))
            if sent is not None and sent != text:
                raise ConflictError(f"Piece {number} came before with other text. The next is {transcript.next_piece}.")
            if sent is None and not transcript.live:
                raise ConflictError("This transcript is not live. Open a new one.")
            if sent is None and transcript.sentence_count >= MAX_SENTENCES:
                raise LimitError(f"The feed has {MAX_SENTENCES:,} sentences, which is the limit. Open a new one.")
            if sent is None and number != transcript.next_piece and (number, place) != (0, _START):
                raise ConflictError(f"The next piece is number {transcript.next_piece}, not {number}.")
            return sent is None

        def save(writing: Writing, transcript: Row) -> None:
            writing.insert(pieces, [{"transcript_key": transcript.key, "number": number, "text": text, "silences": 0}])
            transcripts.update(writing, transcript, next_piece=number + 1)

        return self._step(id, detector, is_due, lambda feed: feed.push(text).results, save)

    def silence(self, id: str, detector: Detector, after: int, count: int) -> Added:
        """The first or the second silence after a piece. It does nothing if the feed has gone on since."""

        def save(writing: Writing, transcript: Row) -> None:
            last = sa.update(pieces).filter_by(transcript_key=transcript.key, number=after)
            writing.execute(last.values(silences=count))

        def is_due(_: Connection, transcript: Row, place: _Place) -> bool:
            return bool(transcript.live) and place == (after, count - 1)

        return self._step(id, detector, is_due, lambda feed: feed.silence().results, save)

    def end(self, id: str, detector: Detector) -> Added:
        """Add what is left, and close the transcript."""

        def rest(feed: Feed) -> list[Result]:
            try:
                return feed.end().results
            except LanguageError:  # It must be possible to close a feed that its model refuses.
                return []

        def save(writing: Writing, transcript: Row) -> None:
            said = sa.select(*sentences.c["text", "speaker"]).filter_by(transcript_key=transcript.key)
            digest = transcripts.words_digest(writing.execute(said.order_by(sentences.c.position)))
            transcripts.update(writing, transcript, live=False, feed=None, words_digest=digest)
            writing.announce("transcript", id=id)

        ended = self._step(id, detector, lambda _, transcript, __: bool(transcript.live), rest, save)
        self.drop(id)
        return ended

    def sent(self, id: str) -> str:
        """A feed's pieces so far, as one text."""
        with self._database.reading() as connection:
            query = sa.select(pieces.c.text).filter_by(transcript_key=transcripts.find(connection, id).key)
            return "".join(connection.scalars(query.order_by(pieces.c.number)))

    def drop(self, id: str) -> None:
        """Let go of this process's reading of a feed."""
        with self._lock:
            self._readers.pop(id, None)

    def _step(
        self,
        id: str,
        detector: Detector,
        is_due: Callable[[Connection, Row, _Place], bool],
        read: Callable[[Feed], list[Result]],
        save: Callable[[Writing, Row], None],
    ) -> Added:
        """Read and score without the desk's lock, and save only if no other process has taken a step meanwhile."""
        with (reader := self._reader(id)).lock:
            while True:
                with self._database.reading() as connection:
                    transcript = transcripts.find(connection, id)
                    if not is_due(connection, transcript, place := _place(connection, transcript)):
                        return Added(StoredTranscript.of(transcript), False)
                    if reader.feed is None or reader.place > place:
                        reader.feed, reader.place = (
                            new_feed(detector, transcript.reading, transcript.sentence_count),
                            _START,
                        )
                    later = sa.select(pieces).where(
                        pieces.c.transcript_key == transcript.key, pieces.c.number >= reader.place[0]
                    )
                    missed = connection.execute(later.order_by(pieces.c.number)).all() if reader.place != place else []
                # Until this step is saved, the reading is ahead of the database, and of no use to the next one.
                feed, reader.feed = reader.feed, None
                _replay(feed, missed, reader.place)
                first = transcript.sentence_count
                results = [result for result in read(feed) if result.index >= first]
                chosen = claims_among(results, feed.threshold, whole=False)
                groupings = Grouping.all(
                    self._database, self._memory, [one for one in results if one.index in chosen], id
                )
                with self._database.writing() as writing:
                    current = transcripts.find(writing.connection, id)
                    if _place(writing.connection, current) != place or not current.live:
                        continue
                    if results:
                        transcripts.append(writing, current, results, groupings)
                        about = {"model": feed.model, "threshold": feed.threshold, "language": results[-1].language}
                        transcripts.update(writing, current, notice=feed.notice, **about)
                        writing.announce("sentences", id=id, start=first, end=first + len(results))
                    save(writing, current)
                    saved = transcripts.find(writing.connection, id)
                    reader.place = _place(writing.connection, saved)
                reader.feed = feed
                return Added(StoredTranscript.of(saved), True)

    def _reader(self, id: str) -> _Reader:
        with self._lock:
            self._readers[id] = self._readers.pop(id, _Reader())
            if len(self._readers) > _OPEN_FEEDS:
                del self._readers[next(iter(self._readers))]
            return self._readers[id]


def new_feed(detector: Detector, reading: dict[str, Any], stored: int = 0) -> Feed:
    """A reading from the start of a feed, of which `stored` sentences are on the desk."""
    options = {name: value for name, value in reading.items() if name != "model"}
    return Feed(detector, priorities=True, skip=max(stored - _RESCORED, 0), **options)


def _place(connection: Connection, transcript: Row) -> _Place:
    last = (transcript.next_piece or 0) - 1
    silences = connection.scalar(sa.select(pieces.c.silences).filter_by(transcript_key=transcript.key, number=last))
    return _START if silences is None else (last, silences)


def _replay(feed: Feed, missed: Sequence[Row], place: _Place) -> None:
    for piece in missed:
        if piece.number > place[0]:
            feed.push(piece.text)
        for _ in range(piece.silences - place[1] * (piece.number == place[0])):
            feed.silence()
