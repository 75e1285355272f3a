"""Gives each person one name. A short label joins a fuller one only when it can mean nobody else so far."""

from collections import defaultdict
from dataclasses import dataclass, field

from checkworthy.transcripts.speakers.labels import Name, parse_name
from checkworthy.transcripts.speakers.lexicon import NAME_ENDINGS, NAME_JOINERS, OFFICES

_MOST_NAMESAKES = 50
_GENDERED = {"mr": "m", "sir": "m", "mrs": "f", "ms": "f", "miss": "f", "dame": "f", "madam": "f"}


@dataclass(slots=True)
class _Person:
    shown: str
    words: tuple[str, ...]
    tag: str
    titles: set[str] = field(default_factory=set)


class Roster:
    """It only looks back, so a file and a live feed name their speakers alike."""

    def __init__(self) -> None:
        self._by_word: defaultdict[str, list[_Person]] = defaultdict(list)
        self._by_label: dict[str, str] = {}
        self._taken: set[str] = set()

    def speaker(self, label: str) -> str:
        name = parse_name(label)
        if name is None:
            return " ".join(label.split())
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
        if len(matches) == 1 and len(namesakes) < _MOST_NAMESAKES and _is_surely(name, matches[0]):
            matches[0].titles |= _titles(name)
            matches[0].tag = matches[0].tag or name.tag
            return matches[0].shown
        if folded not in self._by_label:
            self._by_label[folded] = shown = self._free_name(name)
            if full or name.titles or name.tag or not matches:
                self._enrol(_Person(shown, name.words, name.tag, _titles(name)))
        return self._by_label[folded]

    def _free_name(self, name: Name) -> str:
        """The barest form of the label that no other person has."""
        if len(name.words) == 1:
            return name.written
        bare = " ".join(name.short.split()[len(name.titles) :])
        forms = [bare, name.short] if name.words[0] not in NAME_JOINERS else [name.short]
        return next((form for form in forms if form.casefold() not in self._taken), name.written)

    def _enrol(self, person: _Person) -> None:
        self._taken.add(person.shown.casefold())
        for word in set(person.words):
            if len(self._by_word[word]) < _MOST_NAMESAKES:
                self._by_word[word].append(person)


def _surname(words: tuple[str, ...]) -> str:
    return words[-2] if len(words) > 1 and words[-1] in NAME_ENDINGS else words[-1]


def _titles(name: Name) -> set[str]:
    """With the offices in the role, so that `MAYOR MORENO` finds `ANA MORENO, MAYOR OF EASTFIELD`."""
    in_role = [word for word in name.role.casefold().replace(",", " ").split() if word in OFFICES]
    return {OFFICES.get(title, title) for title in (*name.titles, *in_role)}


def _may_be(name: Name, person: _Person) -> bool:
    """Whether nothing in the label rules the person out."""
    genders = {_GENDERED[title] for title in (*name.titles, *person.titles) if title in _GENDERED}
    if len(genders) > 1 or (name.tag and person.tag and not _same_tag(name.tag, person.tag)):
        return False
    remaining = iter(person.words)
    return all(any(word in (other, other[0]) for other in remaining) for word in name.words)


def _same_tag(one: str, other: str) -> bool:
    return one == other or (min(len(one), len(other)) == 1 and one[0] == other[0])


def _is_surely(name: Name, person: _Person) -> bool:
    """Whether the label is this person's name or surname, and adds no title that could be a relative's."""
    if _surname(name.words) != _surname(person.words) or "and" in person.words:
        return False
    if len(name.words) > 1 and len(name.words[0]) > 1 and name.words[0] not in NAME_JOINERS:
        return name.words[-1] == person.words[-1]
    return _titles(name) <= person.titles and (not name.tag or bool(person.tag))
