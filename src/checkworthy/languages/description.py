"""One language's words and habits, read from its file in descriptions/.

A language with no file gets empty lists, never the English ones, so that rules which need a list stay out of its text.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from checkworthy.languages.codes import language_name, locale_of
from checkworthy.languages.scripts import bare_words

Words = frozenset[str]
"""In lower case and without full stops. A file lists them with spaces between, and `_` for a space inside one."""

_FOLDER = Path(__file__).with_name("descriptions")
DESCRIBED = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))

_RIGHT_TO_LEFT = "ar ckb dv fa he ks ps sd syr ug ur yi"
_UNSPACED = "bo dz ja km lo my th zh"
_CASELESS = f"{_RIGHT_TO_LEFT} {_UNSPACED} am as bn gu hi ka kn ko ml mr ne or pa sa si ta te ti"
_OPPOSITES = (
    ("up", "down"),
    ("more", "less"),
    ("for", "against"),
    ("before", "after"),
    ("best", "worst"),
    ("legal", "illegal"),
)


@dataclass(frozen=True, eq=False)
class Language:
    """What the readers, the shortlist and the matcher need to know of a language."""

    code: str
    stemmer: str | None = None
    """Its name in Snowball."""
    capital_nouns: bool = False
    """Every noun has a capital, so a capital is no sign of a name."""
    dotless_i: bool = False
    """I is the capital of ı."""

    # Speakers and stage directions.
    articles: Words = frozenset()
    """May open a label: "El señor", "M. le président"."""
    honorifics: Words = frozenset()
    offices: Mapping[str, str] = field(default_factory=dict)
    """Each office under one spelling, so that `SEN.` and `SENATOR` agree."""
    office_heads: Words = frozenset()
    """The main word of an office that a record names in place of its holder."""
    chairs: Words = frozenset()
    """Whoever presides."""
    hosts: Words = frozenset()
    """A label with one of these is that of somebody who runs an event or speaks for the press."""
    short_titles: Words = frozenset()
    """Titles that are written with a full stop, which then ends no sentence."""
    name_endings: Words = frozenset()
    name_joiners: Words = frozenset()
    roles: Words = frozenset()
    """Labels that name a part, not a person."""
    crowds: Words = frozenset()
    """Many voices at once, which never hold the floor for long."""
    bystanders: Words = frozenset()
    """In a role, these mark someone who may well share a surname with the main speaker."""
    devices: Words = frozenset()
    """What a meeting calls someone who gave no name."""
    headings: Words = frozenset()
    """A label that starts or ends with one is never a speaker."""
    topics: Words = frozenset()
    """A label made only of these is a speaker only if it is in capitals and comes back."""
    surnames: Words = frozenset()
    """Headings and topics that are surnames too."""
    places: Words = frozenset()
    """A speaker may announce one before a colon: "Ohio: Murders rose"."""
    place_beginnings: Words = frozenset()
    place_endings: Words = frozenset()
    """The first and the last words of other places and of institutions."""
    outlets: Words = frozenset()
    """The last words of newspapers' names, under which their reporters may be labelled."""
    introducers: Words = frozenset()
    """After one, a name and a colon introduce a question or a quotation: "I ask Ana Moreno: Why?"."""
    events: Words = frozenset()
    """What a transcriber notes in brackets, which nobody said."""
    event_fillers: Words = frozenset()
    """Words that stand beside an event in its brackets."""

    record: Mapping[str, Any] = field(default_factory=dict)
    """Patterns for how its parliaments and interviews are written down. `transcripts.layouts.described` reads them."""

    archive: Mapping[str, str] = field(default_factory=dict)
    """What an archive's columns are called, for each field of a fact-check. English has patterns in `field_names`."""

    # Sentences.
    abbreviations: Words = frozenset()
    """Their full stop ends no sentence. Inner stops are left out too: "zb" is "z.B."."""
    last_abbreviations: Words = frozenset()
    """Their full stop ends a sentence only before one of `openers`: "etc.", "Mio."."""
    ordinal_stop: bool = False
    """A full stop after a number makes it an ordinal: "3. Oktober"."""
    months: Words = frozenset()
    dangling: Words = frozenset()
    """A sentence cannot stop on one."""
    openers: Words = frozenset()
    """With a capital letter, one of these begins a sentence."""

    # Grammar.
    speech: Words = frozenset()
    """Function words, which no name holds."""
    prepositions: Words = frozenset()
    first_person: Words = frozenset()
    first_person_plural: Words = frozenset()
    pointing: Words = frozenset()
    """A sentence that opens with one leans on what came before."""
    conjunctions: Words = frozenset()
    empty_openers: Words = frozenset()
    """Before a comma at the start of a sentence, these say nothing. English has its own patterns in `quotes`."""
    question_words: Words = frozenset()
    negations: Words = frozenset()
    negated: str = ""
    """A pattern for whole words that hold a negation, as "didn't" and "artmadı" do."""
    directions: Mapping[str, str] = field(default_factory=dict)
    """The words for each side of a pair such as "up" and "down". `*` stands for any letters."""

    figures: Mapping[str, Any] = field(default_factory=dict)
    """What `figures.general` needs beyond CLDR's number words."""

    @property
    def described(self) -> bool:
        """If not, every list is empty, and finding no negation says nothing."""
        return self.code in DESCRIBED

    @property
    def name(self) -> str:
        """In English."""
        return language_name(self.code)

    @property
    def direction(self) -> str:
        """As HTML's `dir` has it."""
        return "rtl" if self.code in _RIGHT_TO_LEFT.split() else "ltr"

    @cached_property
    def spaced(self) -> bool:
        """Whether spaces stand between words."""
        return self.code not in _UNSPACED.split()

    @cached_property
    def cased(self) -> bool:
        """Whether its script has capitals."""
        return self.code not in _CASELESS.split()

    @cached_property
    def decimal_mark(self) -> str:
        """ "." or ","."""
        locale = locale_of(self.code)
        return locale.number_symbols["latn"]["decimal"] if locale else "."

    @cached_property
    def titles(self) -> Words:
        """Honorifics and offices."""
        return self.honorifics | frozenset(self.offices)

    def fold(self, text: str) -> str:
        """The text as the lists have it. Every character keeps its place."""
        return (text.replace("I", "ı") if self.dotless_i else text).replace("İ", "i").lower().replace("’", "'")

    def opens_sentence(self, text: str) -> bool:
        """Whether the text starts with a word like "We", whose capital letter can only open a sentence."""
        first = text[:20].partition(" ")[0].strip(',"“„«¿¡')
        return first == first.capitalize() and self.fold(first) in self.openers

    def content_words(self, text: str) -> list[str]:
        """The words that are not function words, in order. An elided one goes too: "l'impôt" gives "impôt"."""
        parts = (part for word in bare_words(self.fold(text)) for part in self._unelided(word))
        return [part for part in parts if part not in self.speech]

    def negations_in(self, text: str) -> list[str]:
        """The words that negate, in order."""
        return self._negation.findall(self.fold(text))

    def directions_in(self, text: str) -> frozenset[str]:
        """Which of "up", "down", "more", "less", "for", "against" and the like the text says."""
        return frozenset(found.lastgroup or "" for found in self._direction.finditer(self.fold(text)))

    def _unelided(self, word: str) -> list[str]:
        head, _, rest = word.partition("'")
        return [head, rest] if rest and head in self.speech and word not in self.speech else [word]

    @cached_property
    def _negation(self) -> re.Pattern[str]:
        forms = [*filter(None, [self.negated]), *sorted(self.negations, key=len, reverse=True)]
        return re.compile(rf"\b(?:{'|'.join(forms) or '(?!)'})\b")

    @cached_property
    def _direction(self) -> re.Pattern[str]:
        forms = {side: "|".join(words.split()) for side, words in self.directions.items()}
        sides = [f"(?P<{side}>{either})".replace("_", " ").replace("*", r"\w*") for side, either in forms.items()]
        return re.compile(rf"\b(?:{'|'.join(sides) or '(?!)'})\b")


def describe(code: str | None) -> Language:
    """The language with that ISO 639-1 code. Text whose language could not be told, None, is read as English."""
    return _read(code or "en")


def opposed(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two texts' `directions_in` stand on different sides of a pair."""
    only_one, only_other = one - other, other - one
    return any(a in only_one and b in only_other for pair in _OPPOSITES for a, b in (pair, pair[::-1]))


@lru_cache(256)
def _read(code: str) -> Language:
    if code not in DESCRIBED:
        return Language(code)
    entries = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    for section in ("speakers", "sentences", "grammar"):
        entries |= entries.pop(section)
    entries["offices"] = {
        spelling: group.partition("/")[0] for group in entries["offices"].split() for spelling in group.split("/")
    }
    for name, listed in entries.items():
        if Language.__annotations__[name] is Words:
            entries[name] = frozenset(word.replace("_", " ") if word.strip("_") else word for word in listed.split())
    return Language(code, **entries)
