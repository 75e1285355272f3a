"""A list that covers what was said: each entry is chosen for what it adds to those above it.

This is maximal marginal relevance, with the weights in log-odds of priority.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from checkworthy.languages import describe
from checkworthy.results import Result
from checkworthy.shortlist.priority import lowered

_SAME_WORDS = 4.0
"""Against a sentence with all the words of an entry above it. Rare words count for more than common ones."""
_CHANCE_OVERLAP = 0.1
"""Two sentences on one subject share this much and may still make different claims."""
_SAME_KIND = 0.6
_SELDOM_SETTLED = ("prediction", "personal", "other")
"""Kinds that records seldom settle. They count as covered from the start, so that variety does not bring them in."""
_SAME_SPEAKER = 1.75
_HALF_AFTER = 5
"""A kind or a speaker has lost half of its weight once it has this many entries."""
_CHOSEN = 60
"""Entries are chosen one by one this far. The rest follow by what they add to those."""
_STEM_LETTERS = 5


def by_what_each_adds(claims: Sequence[Result]) -> list[Result]:
    """The claims, best first, each with its priority lowered for what the ones above it already cover."""
    priorities = np.array([claim.priority or 0 for claim in claims]).clip(1e-6, 1 - 1e-6)
    worth = np.log(priorities / (1 - priorities))
    wording = _Wording(claims)
    groups = [
        (_SAME_KIND, _Group([None if claim.kind in _SELDOM_SETTLED else claim.kind for claim in claims])),
        (_SAME_SPEAKER, _Group([claim.speaker and (claim.file, claim.speaker) for claim in claims])),
    ]
    covered = from_the_start = np.array([_SAME_KIND * (claim.kind in _SELDOM_SETTLED) for claim in claims], float)
    overlap = np.zeros(len(claims))
    waiting = np.ones(len(claims), bool)
    for _ in range(min(_CHOSEN, len(claims))):
        best = int(np.where(waiting, worth - covered, -np.inf).argmax())
        waiting[best] = False
        overlap = np.maximum(overlap, wording.likeness_to(best) - _CHANCE_OVERLAP)
        now = from_the_start + _SAME_WORDS * overlap + sum(weight * group.add(best) for weight, group in groups)
        covered = np.where(waiting, now, covered)
    order = np.argsort(covered - worth, kind="stable").tolist()
    return [replace(claims[at], priority=lowered(claims[at].priority or 0, covered[at].item())) for at in order]


class _Group:
    """Counts the entries of each kind, or of each speaker. None is no group."""

    def __init__(self, keys: Sequence[Hashable]) -> None:
        numbers = {key: number for number, key in enumerate(dict.fromkeys([None, *keys]))}
        self._of = np.array([numbers[key] for key in keys], int)
        self._entries = np.zeros(len(numbers))
        self._several = len(numbers) > 2

    def add(self, entry: int) -> np.ndarray:
        """Count an entry, and give how well each claim's group is now represented, from 0 to 1."""
        self._entries[self._of[entry]] += self._several and self._of[entry] > 0
        represented: np.ndarray = (self._entries / (self._entries + _HALF_AFTER))[self._of]
        return represented


class _Wording:
    """The claims' content words, weighted by how rare each is among them."""

    def __init__(self, claims: Sequence[Result]) -> None:
        self._stems = [
            dict.fromkeys(word[:_STEM_LETTERS] for word in describe(claim.language).content_words(claim.text))
            for claim in claims
        ]
        counts = Counter(stem for stems in self._stems for stem in stems)
        self._weights = {stem: math.log(1 + len(claims) / count) ** 2 for stem, count in counts.items()}
        self._lengths = np.sqrt([sum(map(self._weights.__getitem__, stems)) or 1 for stems in self._stems])
        self._holders: dict[str, list[int]] = defaultdict(list)
        for place, stems in enumerate(self._stems):
            for stem in stems:
                self._holders[stem].append(place)

    def likeness_to(self, entry: int) -> np.ndarray:
        """The cosine between one claim and each."""
        shared = np.zeros(len(self._stems))
        for stem in self._stems[entry]:
            shared[self._holders[stem]] += self._weights[stem]
        cosines: np.ndarray = shared / (self._lengths * self._lengths[entry])
        return cosines
