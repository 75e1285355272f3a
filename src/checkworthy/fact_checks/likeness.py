"""Raises the priority of a claim that is like those a desk has checked before: it shows what the desk cares about."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from checkworthy.fact_checks.encoder import Encoder
from checkworthy.results import Result

BEST_OF_A_FILE = 60
"""Only so many are embedded. One further down could hardly reach a shortlist."""
WEIGHT = 8
"""Log-odds for a likeness of 1, as `python -m benchmarks.fact_checks.priority` chooses it."""
_UNRELATED = 0.4
_ROWS_AT_ONCE = 4_096


def likeness(vectors: np.ndarray, claims: np.ndarray) -> np.ndarray:
    """By how much each sentence's highest cosine with a stored claim passes that of unrelated texts."""
    highest = np.full(len(vectors), _UNRELATED)
    for start in range(0, len(claims), _ROWS_AT_ONCE):
        block = claims[start : start + _ROWS_AT_ONCE].astype(np.float32)
        highest = np.maximum(highest, (vectors @ block.T / np.linalg.norm(block, axis=1)).max(axis=1))
    return (highest - _UNRELATED).round(4)


def reprioritised(ranked: Sequence[Result], encoder: Encoder, claims: np.ndarray) -> list[Result]:
    """Results that were in order of priority, with their new priorities and in order again."""
    taken: Counter[str | None] = Counter()
    best = []
    for place, result in enumerate(ranked):
        taken[result.file] += 1
        if taken[result.file] <= BEST_OF_A_FILE:
            best.append(place)
    results = list(ranked)
    for place, like in zip(best, likeness(encoder.embed([ranked[n].text for n in best]), claims), strict=True):
        if like and (before := ranked[place].priority):
            raised = before * math.exp(WEIGHT * like)
            results[place] = replace(ranked[place], priority=raised / (raised + 1 - before))
    return sorted(results, key=lambda result: -(result.priority or 0))
