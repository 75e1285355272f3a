"""A sentence, cut down to what makes it one claim and not another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checkworthy.results import Result
from checkworthy.same_claim.wording.claims import Wording
from checkworthy.same_claim.wording.figures import Figure
from checkworthy.same_claim.wording.synonyms import gist_of
from checkworthy.same_claim.wording.terms import PAST_FORMS, term_of

SPEAKER, GROUP, FUTURE = "@i", "@we", "@will"
POINTING = ("@he", "@she", "@you")
_MARKS = {
    word: mark
    for mark, words in {
        SPEAKER: "i my",
        "@me": "me us",
        GROUP: "we",
        "@he": "he his him",
        "@she": "she her",
        "@you": "you your",
        "@they": "they",
        FUTURE: "will gonna should must want wants",
    }.items()
    for word in words.split()
}
_SPAN_OF_TIME = re.compile(r"[ -](?:year|month|week|day)s?\b", re.IGNORECASE)
_ANCHOR = 3
_MANNER_OF_SPEAKING = re.compile(
    r"i (think|mean|believe|know|say|said|guess|will tell)|you (know|got|have|see|look)|(let|tell|told) (me|you)"
    r"|my (friends?|view)"
)


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence, prepared for comparing."""

    result: Result
    wording: Wording
    parts: list[str]
    """Its terms in order, and among them a mark such as "@i" for each pronoun, and for talk of the future."""
    weights: dict[str, int]
    """How much each term tells."""
    anchors: frozenset[str]
    """Figures that seldom meet by chance: "87 million", but not "two", "half", "30 years" or "2019"."""

    @classmethod
    def of(cls, result: Result) -> "Claim":
        """Without filler, and with one term for words such as "rose" and "went up"."""
        wording = Wording.of(result.text)
        parts = list(_parts(wording.tokens))
        figures = {figure.term: _weight(figure, wording.text) for figure in wording.figures}
        weights = {part: figures.get(part, 1) for part in parts if part[0] != "@"}
        anchors = frozenset(term for term, weight in figures.items() if weight == _ANCHOR)
        return cls(result, wording, parts, weights, anchors)

    @property
    def terms(self) -> list[str]:
        """In order, without the marks."""
        return [part for part in self.parts if part[0] != "@"]

    @property
    def names(self) -> set[str]:
        """The terms that are written with a capital inside the sentence, unless all of it is."""
        tokens = [] if self.result.text.isupper() else self.wording.tokens[1:]
        return {term for token in tokens if token[0].isupper() and (term := term_of(token) or "") in self.weights}

    def marks_on(self, other: "Claim") -> set[str]:
        """The marks that stand among the terms which the other shares, or just before them."""
        shared = [place for place, part in enumerate(self.parts) if part in other.weights] or [0, len(self.parts)]
        return {part for part in self.parts[max(shared[0] - 3, 0) : shared[-1] + 2] if part[0] == "@"}


def _weight(figure: Figure, text: str) -> int:
    if figure.unit == "year" or (
        figure.unit == "count" and (figure.value < 3 or _SPAN_OF_TIME.match(text, figure.end))
    ):
        return 1
    usual = figure.value <= 12 or figure.value in (33.3, 50, 100) or figure.unit not in ("count", "percent")
    return 2 if usual else _ANCHOR


def _parts(tokens: Sequence[str]) -> Iterator[str]:
    words = [token.lower() for token in tokens]
    for place, word in enumerate(words):
        following = words[place + 1 : place + 3]
        if term := term_of(word):
            yield from gist_of([term])
        elif word == "going" and following[:1] == ["to"]:
            yield FUTURE
        elif word == "we" and any(verb.endswith("ed") or verb in PAST_FORMS for verb in following if verb != "need"):
            yield SPEAKER  # "We balanced the budget" is the speaker's own record; "we spend too much" is anyone's.
        elif word in _MARKS and not _is_manner_of_speaking(words, place):
            yield _MARKS[word]


def _is_manner_of_speaking(words: Sequence[str], place: int) -> bool:
    """ "You have 500 people waiting" is about nobody, but "you have voted for it" is about the listener."""
    if words[place + 1 : place + 2] == ["have"] and "".join(words[place + 2 : place + 3]).endswith("ed"):
        return False
    return any(_MANNER_OF_SPEAKING.match(" ".join(words[start : start + 3])) for start in (max(place - 1, 0), place))
