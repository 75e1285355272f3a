"""Lays two texts side by side, word against word, and describes for the network what it finds."""

from dataclasses import dataclass

import numpy as np

from checkworthy.same_claim.encoder import Tokens
from checkworthy.same_claim.search import cosines_of, in_8_bits
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.terms import Word
from checkworthy.same_claim.wording import Wording, currency_differs, denies, negation_differs, opposite_words

_UP, _DOWN = {"up", "more", "for", "before", "best", "legal"}, {"down", "less", "against", "after", "worst", "illegal"}
_CONTENT, _FIGURE, _NAME, _NEGATED, _DIRECTION = range(5)
_RARITY = 9
"""Columns of `Reading.traits`."""
_STRETCH = 3
"""Words to each side. A claim that two long sentences share is a stretch of words that all find their partners."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A statement, ready to be compared. The arrays have a row for each word that the encoder reached."""

    statement: Statement
    wording: Wording
    vector: np.ndarray
    """Of the whole text. It and the next two are in 8 bits."""
    states: np.ndarray
    embeddings: np.ndarray
    keys: np.ndarray
    """Equal for words with one stem, and for figures with one value."""
    traits: np.ndarray
    whole: bool
    """Whether the encoder reached the end."""

    @classmethod
    def of(cls, statement: Statement, tokens: Tokens) -> "Reading":
        """A text with no words is read as one blank word."""
        wording, reached = Wording.of(statement.text, statement.language), tokens.spans.max()
        words = [word for word in wording.words if word.start < reached]
        spans = np.array([word[:2] for word in words] or [(0, 0)])
        holds = ((tokens.spans[:, 0] < spans[:, 1:]) & (tokens.spans[:, 1] > spans[:, :1])).astype(np.float32)
        states, vector = holds @ tokens.states, tokens.states.mean(axis=0, keepdims=True)
        traits = np.array([_traits(wording, place, word) for place, word in enumerate(words)] or [[0] * 9], np.float32)
        pieces = np.maximum(holds.sum(axis=1), 1)
        # In these encoders a word that tells more has a longer state.
        weight = np.linalg.norm(states, axis=1) / pieces / np.linalg.norm(tokens.states, axis=1).mean()
        states, vector = in_8_bits(states), in_8_bits(vector)
        embeddings, rarity = holds @ tokens.embeddings, (holds * tokens.rarity).max(axis=1)
        own = np.column_stack(
            [rarity, weight, np.log(pieces), cosines_of(states, vector), np.linspace(0, 1, len(spans))]
        )
        keys = np.array([hash(_key(word, wording)) for word in words] or [0])
        whole = reached >= len(statement.text.rstrip()) - 2
        embeddings, traits = in_8_bits(embeddings), np.hstack([traits, own], dtype=np.float32)
        return cls(statement, wording, vector, states, embeddings, keys, traits, bool(whole))


@dataclass(frozen=True, slots=True)
class Side:
    """One text of a pair, as it stands against the other."""

    words: np.ndarray
    """A row of features for each word."""
    partners: np.ndarray
    """For each word, the place of the other's word that is most like it."""
    whole: np.ndarray


def aligned(one: Reading, other: Reading) -> tuple[Side, Side]:
    """Each against the other."""
    equal = (one.keys[:, None] == other.keys).astype(np.float32)
    in_context = cosines_of(one.states, other.states)
    alone = cosines_of(one.embeddings, other.embeddings)
    ours, theirs = one.wording, other.wording
    both = [
        cosines_of(one.vector, other.vector).item(),
        negation_differs(ours, theirs),
        bool(opposite_words(ours, theirs)),
        currency_differs(ours, theirs),
        ours.language is theirs.language,
        ours.looks_ahead != theirs.looks_ahead,
    ]
    return _side(one, other, equal, in_context, alone, both), _side(other, one, equal.T, in_context.T, alone.T, both)


def _side(
    one: Reading, other: Reading, equal: np.ndarray, in_context: np.ndarray, alone: np.ndarray, both: list[float]
) -> Side:
    by_word = np.maximum(alone, equal)
    likeness = (in_context + by_word) / 2
    places, partners = np.arange(len(likeness)), likeness.argmax(axis=1)
    best, theirs_best = likeness[places, partners], likeness.max(axis=0)
    content, their_content = one.traits[:, _CONTENT], other.traits[:, _CONTENT]
    found, partner = equal.max(axis=1), other.traits[partners]
    unmet = np.concatenate([[0], their_content * (1 - theirs_best), [0]])
    steps = np.diff(partners) == 1
    anchors = content * (best > 0.7)
    crossed = ((places[:, None] - places) * (partners[:, None] - partners) < 0) @ anchors / max(anchors.sum(), 1)
    before, after = _shifted(best, 1.0), _shifted(best[::-1], 1.0)[::-1]
    rare, beside = content * one.traits[:, _RARITY], np.abs(places[:, None] - places) <= _STRETCH
    together = (beside & (np.abs(partners[:, None] - partners) <= 2 * _STRETCH)) @ (rare * best**2)
    words = np.column_stack(
        [
            found,
            best,
            in_context[places, partners],
            by_word[places, partners],
            (equal * (1 - alone))[places, partners] * (1 - one.traits[:, _FIGURE]),  # Another form of the word.
            in_context.max(axis=1),
            cosines_of(one.states, other.vector),
            theirs_best[partners] - best,
            equal.max(axis=0)[partners] * (1 - found),
            before,
            after,
            _shifted(before, 1.0),
            _shifted(after[::-1], 1.0)[::-1],
            np.concatenate([[partners[0] == 0], steps]),
            np.concatenate([steps, [partners[-1] == len(theirs_best) - 1]]),
            # What the other has in this word's place, going by the words before and after it.
            before * unmet[_shifted(partners, -1) + 2],
            after * unmet[_shifted(partners[::-1], len(theirs_best))[::-1]],
            crossed * anchors,
            together,
            together / (beside @ rare + 0.3),
            one.traits[:, _NEGATED] != partner[:, _NEGATED],
            one.traits[:, _DIRECTION] * partner[:, _DIRECTION],
            partner[:, :_DIRECTION],
            np.abs(one.traits),
        ]
    ).astype(np.float32)
    amount, missing = max(content.sum(), 1), 1 - found
    whole = [
        np.log1p(rare @ found),
        np.log1p(rare @ (1 - best)),
        rare @ best / max(rare.sum(), 1),
        np.log(amount),
        content @ found / amount,
        content @ best / amount,
        np.log1p(content @ found),
        np.log1p(steps @ (found[1:] * found[:-1])),
        *np.log1p(missing @ one.traits[:, :_NEGATED]),
        *np.log1p(found @ one.traits[:, _FIGURE:_NEGATED]),
    ]
    return Side(words, partners, np.array([*both, *whole], np.float32))


def _key(word: Word, wording: Wording) -> str:
    """ "No", "never" and "zero" share one."""
    return "" if denies(word.form, wording.language) else word.term or word.form


def _traits(wording: Wording, place: int, word: Word) -> list[float]:
    language, sides, figure = wording.language, wording.directions[place], word.figure
    return [
        word.term is not None and not denies(word.form, language),
        bool(figure and figure.value),
        wording.is_name(word),
        wording.negated[place],
        bool(sides & _UP) - bool(sides & _DOWN),
        figure is not None and figure.unit == "year",
        is_telling(word),
        word.form in language.first_person or word.form in language.first_person_plural,
        word.form.partition("'")[0] in language.pointing,
    ]


def is_telling(word: Word) -> bool:
    """Whether it is a figure that seldom meets itself by chance: "87 million", but not "two", "half" or "2019"."""
    figure = word.figure
    return bool(figure and figure.unit in ("count", "percent") and figure.value > 12 and figure.value not in (50, 100))


def _shifted(values: np.ndarray, first: float) -> np.ndarray:
    return np.concatenate([np.array([first], values.dtype), values[:-1]])
