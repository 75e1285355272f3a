"""Search by words, on SQLite's FTS5 or PostgreSQL's GIN.

Words are cut and stemmed here, and indexed as digests. So both databases find the same in every script, and nothing
that a user types reaches either one's query language.
"""

import re
import unicodedata
from base64 import b32encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
import Stemmer

from checkworthy.desk.database import Writing
from checkworthy.desk.schema import words
from checkworthy.errors import LimitError
from checkworthy.languages import bare_words
from checkworthy.languages.scripts import has_unspaced

MOST_CHARACTERS = 1_000

_FEW = 2_000
_OPTIONAL_MARKS = (*range(0x300, 0x370), *range(0x591, 0x5BE), *range(0x64B, 0x660), 0x640, 0x670)
"""Accents, Hebrew's and Arabic's vowel points, and the stroke that stretches an Arabic word."""
_ACCENTS = dict.fromkeys(_OPTIONAL_MARKS) | {ord("ı"): "i"}
_ARABIC_AFFIXES = re.compile(r"^[وف]?(?:[بك]?ال|لل)(?=..)|(?<=..)(?:ات|ون|ين|ة)$")
"""The article, what is joined before it, and regular endings. Snowball's stem differs with and without the article."""
_PHRASE = re.compile(r'["“”„«»]([^"“”„«»]+)["“”«»]|\S+')
_THOUSANDS = re.compile(r"(?<=\d)[,.](?=\d{3}(?!\d))")


@dataclass(frozen=True, slots=True)
class Search:
    """What a user typed: a text must have every phrase of one reading. Each language's stemmer gives a reading."""

    readings: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, typed: str, languages: Iterable[str]) -> "Search":
        """Words in quotation marks, or joined as in "out-of-pocket", must stand together."""
        if len(typed) > MOST_CHARACTERS:
            raise LimitError(f"The search has {len(typed):,} characters; the limit is {MOST_CHARACTERS:,}.")
        phrases = [found[1] or found[0] for found in _PHRASE.finditer(typed)]
        readings = (tuple(filter(None, (terms(phrase, language) for phrase in phrases))) for language in languages)
        return cls(tuple(dict.fromkeys(filter(None, readings))))

    def finds(self, indexed: str) -> bool:
        """Whether it finds a text that has these `terms`."""
        return any(all(phrase in indexed for phrase in reading) for reading in self.readings)

    def condition(self, connection: sa.Connection) -> sa.ColumnElement[bool]:
        """The same test, on the index."""
        if not self.readings:
            return sa.false()
        if connection.dialect.name == "sqlite":
            return words.c.terms.op("MATCH", is_comparison=True)(self._written(" OR ", " AND ", " + "))
        query = sa.cast(self._written(" | ", " & ", " <-> "), _Named("tsquery"))
        return words.c.terms.op("@@", is_comparison=True)(query)

    def is_better_sorted(self, connection: sa.Connection) -> bool:
        """Whether to fetch every hit and sort them. FTS5 gives its hits in order, but GIN does not.

        Left to itself, PostgreSQL goes down all mentions in order until it has enough, however rare the words are.
        """
        if connection.dialect.name == "sqlite":
            return False
        connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
        beyond_few = connection.scalar(sa.select(words.c.rowid).where(self.condition(connection)).offset(_FEW).limit(1))
        connection.exec_driver_sql("SET LOCAL enable_seqscan = DEFAULT")
        return beyond_few is None

    def _written(self, either: str, both: str, then: str) -> str:
        return either.join(f"({both.join(phrase.replace(' ', then) for phrase in one)})" for one in self.readings)


class _Named(sa.types.UserDefinedType[str]):
    cache_ok = True

    def __init__(self, name: str) -> None:
        self.name = name

    def get_col_spec(self, **_: Any) -> str:
        return self.name


def terms(text: str, language: str | None) -> str:
    """A text as it is indexed. Letter case, accents, endings and a figure's commas do not count."""
    plain = _THOUSANDS.sub("", text)
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain).translate(_ACCENTS)
    return " ".join([_terms(word, language or "en") for word in bare_words(plain)])


def index(writing: Writing, by_rank: Mapping[int, str]) -> None:
    """Add mentions' `terms` to the index."""
    rows = sorted(by_rank.items())  # FTS5 writes a new segment whenever the order breaks.
    if writing.connection.dialect.name != "sqlite":
        rows = [(rank, " ".join(f"{term}:{at}" for at, term in enumerate(found.split(), 1))) for rank, found in rows]
    writing.insert(words, [{"rowid": rank, "terms": found} for rank, found in rows])


@lru_cache(200_000)
def _terms(word: str, language: str) -> str:
    # Where no space shows a word's edges, each letter is a term, and a word is a phrase of them.
    parts = list(word) if has_unspaced(word) else word.split("'")
    digests = (blake2b(_stem(part, language).encode(errors="replace"), digest_size=5).digest() for part in parts)
    return " ".join(b32encode(digest).decode().lower() for digest in digests)


def _stem(word: str, language: str) -> str:
    if language == "ar":
        return _ARABIC_AFFIXES.sub("", word)
    try:  # A stemmer is cheap to make, and threads must not share one.
        return str(Stemmer.Stemmer(language, 0).stemWord(word))
    except KeyError:
        return word
