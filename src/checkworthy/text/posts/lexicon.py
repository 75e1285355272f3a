"""Word categories: a user's LIWC dictionary, or the open Empath lexicon (Fast, Chen and Bernstein 2016)."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from checkworthy.charsets import text_of
from checkworthy.errors import InputError, ModelError
from checkworthy.text.posts.extras import missing
from checkworthy.text.posts.patterns import EMOTICON, MENTION, URL

_CHUNK = re.compile(rf"(?P<skipped>{URL}|{MENTION})|(?P<emoticon>{EMOTICON})|(?:(?!{EMOTICON}|{URL}|{MENTION})\S)+")
# LIWC 2007 writes "<of>131/125" and "(02 134)125/464": one category in that context, the other elsewhere.
_CONDITION = re.compile(r"(?:<[^>]*>|\([^)]*\))\s*\d+/?")
_ENTRY = re.compile(r"([^\t]+)\t(.*)|(\S+(?: \D\S*)*) +(.*)")


class Lexicon:
    """Maps a word to its categories. `*` in a term is a wildcard; an exact term wins, then the longest stem."""

    def __init__(self, terms: Mapping[str, Iterable[str]]) -> None:
        merged: dict[str, list[str]] = {}
        for term, names in terms.items():
            merged.setdefault(_key(term), []).extend(names)
        self._terms = {term: tuple(dict.fromkeys(names)) for term, names in merged.items()}
        # Preprocessing drops apostrophes, so "don't" must be found as "dont" too.
        self._lookup = {term.replace("'", ""): names for term, names in self._terms.items()} | self._terms
        self._longest = max(map(len, self._terms), default=0)
        self._patterns = [term for term in self._terms if "*" in term[:-1] and any(map(str.isalpha, term))]

    def __len__(self) -> int:
        return len(self._terms)

    @classmethod
    def from_dic(cls, path: str | Path) -> "Lexicon":
        """Read a LIWC `.dic`: `%`, numbered categories, `%`, then each term with its categories' numbers."""
        try:
            text = text_of(Path(path).read_bytes()) or ""
        except OSError as error:
            raise InputError(f"Cannot read the dictionary {path}: {error.strerror}.") from error
        names: dict[int, str] = {}
        terms: dict[str, list[str]] = {}
        section = 0
        for number, line in enumerate(map(str.strip, text.splitlines()), 1):
            if line == "%" and section < 2:
                section += 1
            elif line and section == 1:
                if not (category := re.match(r"(\d+)\s+([^\t(]+)", line)):
                    raise InputError(f"{path}, line {number}: expected a category's number and name, found {line!r}.")
                names[int(category[1])] = category[2].strip()
            elif line and section == 2:
                term, codes = _entry(line)
                if not codes or not all(code.isdecimal() and int(code) in names for code in codes):
                    raise InputError(
                        f"{path}, line {number}: {line!r} is not a term with numbers of listed categories."
                    )
                terms.setdefault(term, []).extend(names[int(code)] for code in codes)
        if not terms:
            raise InputError(f"{path} is not a LIWC .dic file: it has no terms after categories between two % lines.")
        return cls(terms)

    @classmethod
    @cache
    def open_default(cls) -> "Lexicon":
        """Empath's built-in categories, read from its data file: its class would add any that a user has made."""
        spec = find_spec("empath")
        if spec is None or spec.origin is None:
            raise missing("empath", "features")
        terms: dict[str, list[str]] = {}
        for line in (Path(spec.origin).parent / "data" / "categories.tsv").read_text(encoding="utf-8").splitlines():
            name, *words = line.strip().split("\t")
            for word in words:
                terms.setdefault(word, []).append(name)
        return cls(terms)

    def to_json(self) -> str:
        return json.dumps(self._terms, ensure_ascii=False, sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Lexicon":
        try:
            return cls(json.loads(text))
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelError(f"The stored lexicon is damaged: {error}") from error

    def categories(self, word: str) -> tuple[str, ...]:
        """The word's categories in the dictionary's order, whatever its letter case; empty if it has none."""
        found = self._find(_key(word))
        return found or (self._find(_key(word.replace("I", "ı"))) if "I" in word else ())

    def matches(self, text: str) -> Iterator[tuple[int, str]]:
        """Each category of each word of `text`, with the index at which the word starts."""
        for start, word in _words(text):
            for name in self.categories(word):
                yield start, name

    def _find(self, word: str) -> tuple[str, ...]:
        stems = (word[:end] + "*" for end in range(min(len(word), self._longest), 0, -1))
        for term in (word, *stems):
            if term in self._lookup:
                return self._lookup[term]
        fitting = [term for term in self._patterns if fnmatchcase(word, term)]
        return self._terms[max(fitting, key=lambda term: (len(term), term))] if fitting else ()


def append_categories(text: str, origins: Sequence[int], lexicon: Lexicon) -> tuple[str, list[int]]:
    """Append each word's categories to `text`. What is appended has the origin of that word's first character."""
    parts, places = [text], list(origins)
    for start, name in lexicon.matches(text):
        parts.append(f" {name}")
        places.extend([origins[start]] * len(parts[-1]))
    return "".join(parts), places


def _key(term: str) -> str:
    return unicodedata.normalize("NFC", term).replace("İ", "i").replace("’", "'").lower()


def _entry(line: str) -> tuple[str, list[str]]:
    entry = _ENTRY.fullmatch(line)
    if entry is None:
        return line, []
    term, codes = (part for part in entry.groups() if part is not None)
    return term.strip(), _CONDITION.sub(" ", codes).split()


def _words(text: str) -> Iterator[tuple[int, str]]:
    """Emoticons, and runs of letters, digits, combining marks and inner apostrophes, outside links and mentions."""
    for chunk in _CHUNK.finditer(text):
        at = chunk.start()
        if chunk.lastgroup == "emoticon":
            yield at, chunk.group()
        elif chunk.lastgroup is None:
            for is_word, chars in groupby(chunk.group(), lambda c: c in "'’" or unicodedata.category(c)[0] in "LMN"):
                run = "".join(chars)
                if is_word and (word := run.strip("'’")):
                    yield at + run.index(word), word
                at += len(run)
