"""Cuts speech that has no punctuation into sentence-sized pieces.

Each gap between two words gets log-odds of being a sentence end, from the words around it. For English the weights, in
sentence_breaks.json, are a logistic regression built by training/sentence_breaks.py. Other languages are cut only at a
pause or where the length demands it, and then at a comma or before a conjunction. The cuts taken are the ones with the
best total that leave every piece a sensible length.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from checkworthy.languages import Language

WEIGHTS_FILE = Path(__file__).with_name("sentence_breaks.json")
LONGEST = 50
SHORTEST = 4
_LONGEST_WORD = 100
_EASY_LENGTH = 30
_COST_PER_EXTRA_WORD = 0.04
_CUT_BIAS = -0.5  # A claim cut in two is missed, while one joined to its neighbour is still found.

_NOT_A_WORD = re.compile(r"[^\w']+")


def plain(word: str) -> str:
    """A word as the features have it: in lower case, without punctuation, and any number as 0."""
    word = _NOT_A_WORD.sub("", word.lower().replace("’", "'"))
    return "0" if word[:1].isdigit() else word


def gap_features(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """For the gap before each word: its neighbours, with `|` standing for the gap."""
    padded = ["", "", *map(plain, words), "", ""]
    for a, b, c, d, e in zip(*(padded[shift:] for shift in range(5)), strict=False):
        yield (
            "|",
            f"{a} _|",
            f"{b}|",
            f"|{c}",
            f"|_ {d}",
            f"|_ _ {e}",
            f"{a} {b}|",
            f"{b}|{c}",
            f"|{c} {d}",
            f"|_ {d} {e}",
        )


def cuts(words: Sequence[str], hints: Mapping[int, float], language: Language) -> list[int]:
    """The indexes of the words that begin a new piece. `hints` adds log-odds to the gap before a word."""
    odds = _learned_odds(words) if language.code == "en" else _listed_odds(words, language)
    for index, hint in hints.items():
        odds[index] += hint
    for index, word in enumerate(words[:-1], 1):
        odds[index] += 3.0 * (word[-1] in ",;:.…，；：、،؛") + 50.0 * (len(word) > _LONGEST_WORD)
    odds.append(0.0)
    costs = [
        max(0, size - _EASY_LENGTH) * _COST_PER_EXTRA_WORD + 4.0 * (size < SHORTEST) for size in range(LONGEST + 1)
    ]
    costs = costs[:0:-1]
    best, previous = [0.0], [0]
    for end in range(1, len(words) + 1):
        totals = [total - cost for total, cost in zip(best[-LONGEST:], costs[-end:], strict=True)]
        total = max(totals)
        best.append(total + odds[end])
        previous.append(end - len(totals) + totals.index(total))
    starts = [previous[-1]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[-2::-1]


def _learned_odds(words: Sequence[str]) -> list[float]:
    weights = _weights()
    return [sum([weights.get(feature, 0.0) for feature in features]) + _CUT_BIAS for features in gap_features(words)]


def _listed_odds(words: Sequence[str], language: Language) -> list[float]:
    """Below 0 everywhere, even after a comma, so that the words alone never make a cut."""
    return [
        -3.2
        - 4.0 * (before in language.dangling)
        + (2.8 * (after in language.conjunctions) or 2.0 * (after in language.openers)) * before[-1:].isalnum()
        for before, after in pairwise(["", *map(language.fold, words)])
    ]


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]
