"""The vectors of the sentences that lead claims: stored in blocks, and searched in memory."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import sqlalchemy as sa

from checkworthy.desk.database import Database, Writing, rows_with
from checkworthy.desk.schema import sentences, state, vectors
from checkworthy.same_claim import Judge

SKETCH = 96
"""Every row is compared on this many of its numbers, and only the promising ones on all."""
_SKETCH_MARGIN = 0.12
"""How far under the wanted cosine a sketch may be, and its row still be looked at."""
_BLOCK_ROWS, _QUERIES_AT_ONCE = 4_096, 128
_KEYS = np.dtype("<i8")
_Found = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Places of queries, cosines, and sentence keys."""


def is_english(language: str | None) -> bool:
    """English has a judge of its own, whose vectors cannot be compared with those of other languages."""
    return language in (None, "en")


def judge_for(english: bool) -> Judge:
    """The judge of English, or of every other language."""
    return Judge.load(["en" if english else "mul"])


def store(
    writing: Writing,
    transcript_key: int,
    english: bool,
    keys: Sequence[int],
    judge: str | None = None,
    numbers: np.ndarray | None = None,
) -> None:
    """Save sentences' vectors. Without them, the sentences are embedded when they are first needed."""
    if keys:
        block = {
            "sentence_keys": np.array(keys, _KEYS).tobytes(),
            "numbers": b"" if numbers is None else numbers.tobytes(),
        }
        owner = {"key": writing.key(), "transcript_key": transcript_key, "english": english, "judge": judge}
        writing.insert(vectors, [owner | block])


def unpacked(row: sa.Row) -> tuple[np.ndarray, np.ndarray]:
    """A stored block's sentence keys and vectors."""
    keys = np.frombuffer(row.sentence_keys, _KEYS)
    return keys, np.frombuffer(row.numbers, np.int8).reshape(len(keys), -1)


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows whose products are cosines."""
    floats = rows.astype(np.float32)
    return floats / _lengths(floats)[:, None]


def _lengths(floats: np.ndarray) -> np.ndarray:
    return np.maximum(np.sqrt(np.einsum("ij,ij->i", floats, floats)), 1e-9)


@dataclass(frozen=True, slots=True)
class _Block:
    keys: np.ndarray
    numbers: np.ndarray
    lengths: np.ndarray
    sketch_lengths: np.ndarray

    @classmethod
    def of(cls, parts: Sequence[tuple[np.ndarray, np.ndarray]]) -> "_Block":
        keys, numbers = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        floats = numbers.astype(np.float32)
        return cls(keys, numbers, _lengths(floats), _lengths(floats[:, :SKETCH]))

    def reaching(self, asked: np.ndarray, sketches: np.ndarray, floors: np.ndarray) -> Iterator[_Found]:
        """The rows whose cosine with a query reaches that query's floor."""
        stored = self.numbers[:, :SKETCH].astype(np.float32).T
        for start in range(0, len(asked), _QUERIES_AT_ONCE):
            some = slice(start, start + _QUERIES_AT_ONCE)
            rough = sketches[some] @ stored
            rough /= self.sketch_lengths
            promising = np.flatnonzero(rough >= floors[some, None] - _SKETCH_MARGIN)
            for at in range(0, len(promising), _BLOCK_ROWS):
                queries, rows = np.divmod(promising[at : at + _BLOCK_ROWS] + start * len(self.keys), len(self.keys))
                cosines = (
                    np.einsum("ij,ij->i", asked[queries], self.numbers[rows].astype(np.float32)) / self.lengths[rows]
                )
                enough = cosines >= floors[queries]
                yield queries[enough], cosines[enough], self.keys[rows[enough]]


@dataclass(frozen=True, slots=True)
class Table:
    """One judge's vectors, up to the stored block with the key `through`."""

    blocks: tuple[_Block, ...] = ()
    through: int = 0

    def with_stored(self, connection: sa.Connection, judge: Judge, english: bool) -> "Table":
        """The table with the blocks that have been stored since."""
        query = sa.select(vectors).where(vectors.c.english == english, vectors.c.judge == judge.name)
        blocks, through = list(self.blocks), self.through
        while rows := connection.execute(query.where(vectors.c.key > through).order_by(vectors.c.key).limit(64)).all():
            parts: list[tuple[np.ndarray, np.ndarray]] = []
            if blocks and len(blocks[-1].keys) < _BLOCK_ROWS:
                parts.append(((last := blocks.pop()).keys, last.numbers))
            for row in rows:
                parts.append(unpacked(row))
                if row is rows[-1] or sum(len(keys) for keys, _ in parts) >= _BLOCK_ROWS:
                    blocks.append(_Block.of(parts))
                    parts = []
            through = rows[-1].key
        return Table(tuple(blocks), through)

    def near(self, queries: np.ndarray, count: int, least: float) -> list[list[tuple[float, int]]]:
        """For each query, the cosines and sentence keys of up to `count` rows that reach `least`, nearest first."""
        asked, sketches = unit(queries), unit(queries[:, :SKETCH])
        floors = np.full(len(queries), least, np.float32)
        best: _Found = (np.zeros(0, np.intp), np.zeros(0, np.float32), np.zeros(0, _KEYS))
        for block in self.blocks:
            places, cosines, keys = map(
                np.concatenate, zip(best, *block.reaching(asked, sketches, floors), strict=True)
            )
            order = np.lexsort((-cosines, places))  # Of equals, the one that was stored first.
            standing = np.arange(len(order)) - np.searchsorted(places[order], places[order])
            kept, last = order[standing < count], order[standing == count - 1]
            best = places[kept], cosines[kept], keys[kept]
            floors[places[last]] = cosines[last]  # A query that has enough wants only nearer rows.
        near: list[list[tuple[float, int]]] = [[] for _ in queries]
        for place, cosine, key in zip(*(column.tolist() for column in best), strict=True):
            near[place].append((cosine, key))
        return near


class Memory:
    """This process's copy of the desk's vectors. Threads may share it."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._tables: dict[tuple[bool, str], Table] = {}
        self._dropped = 0

    def table(self, english: bool) -> Table:
        """Up to date. Sentences that only another judge has embedded, or none, are embedded first.

        The other judge's vectors stay, as a replica with another release or other encoders may be using them.
        """
        judge = judge_for(english)
        with self._lock:
            while True:
                with self._database.reading() as connection:
                    if (dropped := connection.scalar(sa.select(state.c.vectors_dropped))) != self._dropped:
                        self._tables, self._dropped = {}, dropped
                    table = self._tables.get((english, judge.name), Table())
                    stale = sa.select(vectors.c.key).where(
                        vectors.c.english == english,
                        vectors.c.key > table.through,
                        _not_embedded_by(judge),
                    )
                    if not (keys := connection.scalars(stale).all()):
                        table = self._tables[english, judge.name] = table.with_stored(connection, judge, english)
                        return table
                for key in keys:
                    self._embed(key, judge)

    def _embed(self, key: int, judge: Judge) -> None:
        wanted = sa.select(vectors).where(vectors.c.key == key, _not_embedded_by(judge))
        with self._database.reading() as connection:
            if not (block := connection.execute(wanted).first()):
                return
            keys = unpacked(block)[0].tolist()
            rows = rows_with(connection, sa.select(sentences.c.key, sentences.c.text), sentences.c.key, keys)
        texts = {row.key: row.text for row in rows}
        numbers = judge.vectors([texts[one] for one in keys])
        with self._database.writing() as writing:
            if writing.execute(wanted).first():
                writing.execute(sa.delete(vectors).where(vectors.c.key == key, vectors.c.judge.is_(None)))
                store(writing, block.transcript_key, block.english, keys, judge.name, numbers)


def _not_embedded_by(judge: Judge) -> sa.ColumnElement[bool]:
    """Whether a block is another judge's, and this one has none of the same sentences."""
    own = vectors.alias()
    same = (own.c.transcript_key == vectors.c.transcript_key, own.c.sentence_keys == vectors.c.sentence_keys)
    return vectors.c.judge.is_distinct_from(judge.name) & ~sa.exists().where(own.c.judge == judge.name, *same)
