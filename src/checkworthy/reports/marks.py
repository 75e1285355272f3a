"""Which parts of an explained sentence stand out, for every format that shows them."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from checkworthy.results import Attribution, Result

KEY_WORDS = 5


class Piece(NamedTuple):
    """A stretch of a sentence that is shown in one style."""

    text: str
    level: int
    """1 to 3 for words that push toward flagging, -1 for those that pull away, otherwise 0."""
    kept: bool
    """Part of the reduced text."""


def pieces(result: Result) -> list[Piece]:
    """The whole text, cut wherever its marking changes."""
    if not result.attributions and not result.reduced:
        return [Piece(result.text, 0, False)]
    size = len(result.text)
    levels = _paint(size, ((word.start, word.end, level) for word, level in graded(result)))
    kept = _paint(size, ((start, end, 1) for start, end in (result.reduced.spans if result.reduced else ())))
    runs = groupby(range(size), key=lambda at: (levels[at], kept[at]))
    return [Piece("".join(result.text[at] for at in run), level, bool(keep)) for (level, keep), run in runs]


def graded(result: Result) -> list[tuple[Attribution, int]]:
    """Each word with its level, which is relative to the sentence's heaviest word."""
    words = result.attributions or []
    heaviest = max((abs(word.weight) for word in words), default=0.0) or 1.0
    return [(word, _level(word.weight / heaviest)) for word in words]


def key_words(result: Result) -> list[Attribution]:
    """The few words that push hardest toward flagging, strongest first."""
    pushing = [word for word, level in graded(result) if level > 0]
    return sorted(pushing, key=lambda word: -word.weight)[:KEY_WORDS]


def weighted(words: Iterable[Attribution]) -> str:
    """The words as a list for a reader, each with its weight."""
    return ", ".join(f"{word.text} ({word.weight:+.2f})" for word in words)


def excerpt(result: Result) -> str:
    """The reduced text with its gaps shown, so that nobody takes it for a quotation."""
    spans = result.reduced.spans if result.reduced else []
    kept = _paint(len(result.text), ((start, end, 1) for start, end in spans))
    runs = [(keep, "".join(result.text[at] for at in run)) for keep, run in groupby(range(len(kept)), kept.__getitem__)]
    shown = [text if keep or not any(map(str.isalnum, text)) else " … " for keep, text in runs]
    return "".join(shown).strip() if spans else ""


def _level(share: float) -> int:
    return -1 if share <= -0.25 else sum(share >= step for step in (0.15, 0.4, 0.7))


def _paint(size: int, spans: Iterable[tuple[int, int, int]]) -> list[int]:
    """A value for each code point. Spans may come from an HTTP client, so they are clipped, not trusted."""
    values = [0] * size
    done = 0
    for start, end, value in sorted(spans):
        for at in range(max(start, done), min(end, size)):
            values[at] = value
        done = max(done, end)
    return values
