"""Gives each person one name. A short label joins a fuller one only when it can mean nobody else so far."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from checkworthy.transcripts.options import language
from checkworthy.transcripts.speakers.names import Name, parse_name

_MOST_NAMESAKES = 50
_GENDERED = dict.fromkeys(("mr", "sir", "señor", "sr", "m", "herr", "heer"), "m") | dict.fromkeys(
    ("mrs", "ms", "miss", "dame", "madam", "señora", "sra", "mme", "frau", "mevrouw"), "f"
)
_TWO_SURNAMES = ("es", "pt")


@dataclass(slots=True)
class _Person:
    shown: str
    words: tuple[str, ...]
    tag: str
    titles: set[str] = field(default_factory=set)


class Roster:
    """The people named so far. A file's `labels`, in order, and its `speech` also settle names introduced late."""

    def __init__(self, labels: Sequence[Name] = (), speech: str = "") -> None:
        self._introduced_later = _introduced_later(labels, speech)
        self._contested = _contested(labels)
        self._holders: dict[str, str] = {}
        self._by_word: defaultdict[str, list[_Person]] = defaultdict(list)
        self._by_label: dict[str, str] = {}
        self._taken: set[str] = set()

    def speaker(self, label: str) -> str:
        """The name to report for a label."""
        name = parse_name(label)
        if name is None or "?" in name.tag:  # `MORENO (?)` is the transcriber's guess.
            return " ".join(label.split())
        name = self._introduced_later.get(name.written, name)
        shown = self._holders.get(name.short.casefold()) or self._person(name)
        if name.office:
            self._holders[name.office.casefold()] = shown
        elif len(name.words) > 1 and name.tag == "".join(word[0] for word in name.words):  # `Ana Moreno (AM)`
            self._holders[name.tag] = shown
        return shown

    def _person(self, name: Name) -> str:
        folded = name.written.casefold().replace("’", "'")
        full = len(name.words) > 1
        if name.generic or (name.role and not full):  # `Moreno, Ana` and `Moreno, Luis` differ only after the comma.
            shown = name.written
            if folded not in self._by_label and name.words and not name.generic:
                self._enrol(_Person(shown, (*name.role.casefold().split(), *name.words), name.tag))
            return self._by_label.setdefault(folded, shown)
        surname = _surname(name.words)
        namesakes = self._by_word[surname]
        matches = [person for person in namesakes if _may_be(name, person)]
        if len(matches) == 1 and len(namesakes) < _MOST_NAMESAKES and self._is_surely(name, matches[0]):
            matches[0].titles |= _titles(name)
            matches[0].tag = matches[0].tag or name.tag
            return matches[0].shown
        if folded not in self._by_label:
            self._by_label[folded] = shown = self._free_name(name)
            if full or name.titles or name.tag or not matches:
                self._enrol(_Person(shown, name.words, name.tag, _titles(name)))
        return self._by_label[folded]

    def _is_surely(self, name: Name, person: _Person) -> bool:
        """Whether the label is this person's name or surname, and adds no title that could be a relative's."""
        if _surname(name.words) != _surname(person.words) or "and" in person.words:
            return False
        if language().code in _TWO_SURNAMES or not language().described:  # The last word is not what people go by.
            return name.words == person.words
        if len(name.words) > 1 and len(name.words[0]) > 1 and name.words[0] not in language().name_joiners:
            return name.words[-1] == person.words[-1]
        one_seat = bool(name.titles) and name.short.casefold() not in self._contested
        return _titles(name) <= person.titles and (not name.tag or bool(person.tag) or one_seat)

    def _free_name(self, name: Name) -> str:
        """The barest form of the label that no other person has."""
        if len(name.words) == 1:
            seat_only = name.titles and not any(
                name.short.casefold() in held for held in (self._contested, self._taken)
            )
            return name.short if seat_only else name.written
        bare = " ".join(name.short.split()[len(name.titles) :])
        forms = (
            [bare, name.short]
            if language().name_joiners.isdisjoint(name.words[:1]) and not _is_peer(name)
            else [name.short]
        )
        return next((form for form in forms if form.casefold() not in self._taken), name.written)

    def _enrol(self, person: _Person) -> None:
        self._taken.add(person.shown.casefold())
        for word in set(person.words):
            if len(self._by_word[word]) < _MOST_NAMESAKES:
                self._by_word[word].append(person)


def _introduced_later(labels: Sequence[Name], speech: str) -> dict[str, Name]:
    """Bare surnames that come before the one full label which they can mean, each with that label."""
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    families: defaultdict[str, list[Name]] = defaultdict(list)
    for number, name in enumerate(labels):
        if name.words and not name.generic and first.setdefault(name.written, number) == number:
            families[_surname(name.words)].append(name)
        last[name.written] = number
    # Nobody is labelled twice in a row under two names.
    neighbours = {frozenset((one.written, other.written)) for one, other in pairwise(labels)}
    settled: dict[str, Name] = {}
    if language().code != "en":
        return settled
    for bare, *others in [family for family in families.values() if len(family) > 1][:_MOST_NAMESAKES]:
        full = others[0]
        if bare.is_full or len(full.words) < 2 or {other.words for other in others} != {full.words}:
            continue
        role = set(re.findall(r"\w+", full.role.casefold()))
        apart = frozenset((bare.written, full.written)) not in neighbours
        if (role or full.tag or full.titles) and role.isdisjoint(language().bystanders) and apart:
            given, offices = _called(full, speech)
            public = last[bare.written] > first[full.written] or full.tag or _titles(full) or given
            if public and given <= set(full.words) and (not offices or offices & _titles(full)):
                settled[bare.written] = full
    return settled


def _called(name: Name, speech: str) -> tuple[set[str], set[str]]:
    """The given names and the offices that stand before this surname where people speak it."""
    surname = re.escape(_surname(name.words))
    before = {word.lower() for word in re.findall(rf"\b([A-Z][a-z]+)\.? (?=[A-Z][a-z'’])(?i:{surname})\b", speech)}
    return before - language().titles - language().openers - language().speech, {
        language().offices[word] for word in before if word in language().offices
    }


def _contested(labels: Sequence[Name]) -> set[str]:
    """Short labels that two people share, such as `Mr SMITH` with two seats."""
    tags: defaultdict[str, set[str]] = defaultdict(set)
    for name in labels:
        if name.tag:
            tags[name.short.casefold()].add(name.tag)
    return {short for short, seen in tags.items() if len(seen) > 1}


def _is_peer(name: Name) -> bool:
    return "of" in name.words and not {"lord", "baroness", "lady", "earl", "viscount"}.isdisjoint(name.titles)


def _surname(words: tuple[str, ...]) -> str:
    return words[-2] if len(words) > 1 and words[-1] in language().name_endings else words[-1]


def _titles(name: Name) -> set[str]:
    """With the offices in the role, so that `MAYOR MORENO` finds `ANA MORENO, MAYOR OF EASTFIELD`."""
    in_role = [word for word in name.role.casefold().replace(",", " ").split() if word in language().offices]
    return {language().offices.get(title, title) for title in (*name.titles, *in_role)}


def _may_be(name: Name, person: _Person) -> bool:
    """Whether nothing in the label rules the person out."""
    genders = {_GENDERED[title] for title in (*name.titles, *person.titles) if title in _GENDERED}
    if len(genders) > 1 or (name.tag and person.tag and not _same_tag(name.tag, person.tag)):
        return False
    remaining = iter(person.words)
    return all(any(word in (other, other[0]) for other in remaining) for word in name.words)


def _same_tag(one: str, other: str) -> bool:
    seat, other_seat = (tag.partition("—")[0] for tag in (one, other))  # An office may follow the seat.
    return seat == other_seat or (min(len(one), len(other)) == 1 and one[0] == other[0])
