"""A statement as the judge holds it: what the encoder made of each token, and what can be told without it."""

from dataclasses import dataclass

import numpy as np

from checkworthy.same_claim.encoder import Tokens
from checkworthy.same_claim.network import Likeness, Side
from checkworthy.same_claim.search import cosines_of, in_8_bits
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.terms import Word
from checkworthy.same_claim.wording import Wording, denies

_UP, _DOWN = {"up", "more", "for", "before", "best", "legal"}, {"down", "less", "against", "after", "worst", "illegal"}
_WORD_TRAITS = 7
TRAITS = _WORD_TRAITS + 2
_CONTENT, _RARITY, _PLACE = 0, -2, -1


@dataclass(frozen=True, slots=True)
class Reading:
    """A statement, ready to be compared. The arrays have a row for each token that the encoder reached."""

    statement: Statement
    wording: Wording
    side: Side
    vector: np.ndarray
    """Of the whole text. It and the next two are in 8 bits."""
    states: np.ndarray
    embeddings: np.ndarray
    keys: np.ndarray
    whole: bool
    """Whether the encoder reached the end."""

    @classmethod
    def of(cls, statement: Statement, tokens: Tokens, states: np.ndarray, senses: np.ndarray) -> "Reading":
        """`senses` are the states as the network takes them."""
        wording = Wording.of(statement.text, statement.language)
        keys, traits = keys_and_traits(wording, tokens)
        vector, states, embeddings = map(in_8_bits, (states.mean(axis=0, keepdims=True), states, tokens.embeddings))
        whole = tokens.spans.max() >= len(statement.text.rstrip()) - 2
        side = Side(senses, traits, np.ones_like(traits[:, :1]))
        return cls(statement, wording, side, vector, states, embeddings, keys, bool(whole))

    def likeness(self, other: "Reading") -> Likeness:
        """A row for each of its own tokens."""
        return Likeness(
            cosines_of(self.states, other.states),
            cosines_of(self.embeddings, other.embeddings),
            (self.keys[:, None] == other.keys).astype(np.float32),
            cosines_of(self.vector, other.vector),
        )

    def detail_shared_with(self, other: "Reading", likeness: Likeness) -> float:
        """How many words the two share in some form, each counting for its rarity, as a logarithm."""
        found = likeness.in_context.clip(0) ** 4
        each = (
            found.max(axis=axis) @ (traits[:, _CONTENT] * traits[:, _RARITY])
            for axis, traits in ((1, self.side.traits), (0, other.side.traits))
        )
        return float(np.log1p(min(each)))


def keys_and_traits(wording: Wording, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Each token has those of its word. Keys are equal for words with one stem, and for figures with one value."""
    keys, traits = -1 - tokens.ids, np.zeros((len(tokens.ids), TRAITS), np.float32)
    if words := wording.words:
        starts, ends = np.array([word[:2] for word in words]).T
        owners = np.searchsorted(ends, tokens.spans[:, 0], "right").clip(max=len(words) - 1)
        inside = (tokens.spans[:, 0] < ends[owners]) & (tokens.spans[:, 1] > starts[owners])
        keys[inside] = np.array([hash(_key(word, wording)) for word in words])[owners[inside]]
        traits[inside, :_WORD_TRAITS] = np.array([_traits(wording, *each) for each in enumerate(words)])[owners[inside]]
    traits[:, _RARITY], traits[:, _PLACE] = tokens.rarity, np.linspace(-1, 1, len(traits))
    return keys, traits


def is_telling(word: Word) -> bool:
    """Whether it is a figure that seldom meets itself by chance: "87 million", but not "two", "half" or "2019"."""
    figure = word.figure
    return bool(figure and figure.unit in ("count", "percent") and figure.value > 12 and figure.value not in (50, 100))


def _key(word: Word, wording: Wording) -> str:
    """ "No", "never" and "zero" share one."""
    return "" if denies(word.form, wording.language) else word.term or word.form


def _traits(wording: Wording, place: int, word: Word) -> list[float]:
    sides, figure = wording.directions[place], word.figure
    return [
        word.term is not None and not denies(word.form, wording.language),
        bool(figure and figure.value),
        wording.is_name(word),
        wording.negated[place],
        bool(sides & _UP) - bool(sides & _DOWN),
        figure is not None and figure.unit == "year",
        is_telling(word),
    ]
