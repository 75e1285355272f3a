"""Measures of a detector against labels. A text counts as flagged when its score is at or above the threshold."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from checkworthy.errors import InputError

CALIBRATION_BINS = 10
_RESAMPLES = 1000
_CELLS_PER_BATCH = 1_000_000  # resamples x rows held in memory at once


def summarize(labels: ArrayLike, scores: ArrayLike, threshold: float) -> dict[str, float]:
    """F1, precision and recall of the positive class, ranking and calibration. An undefined ratio counts as 0."""
    truth, probabilities = _by_falling_score(labels, scores)
    figures = summarize_resamples(truth, probabilities, threshold, np.ones((1, len(truth))))
    return {name: float(values[0]) for name, values in figures.items()}


def intervals(
    labels: ArrayLike, scores: ArrayLike, threshold: float, *, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """The 95% percentile bootstrap interval of each figure of `summarize`, resampling rows."""
    truth, probabilities = _by_falling_score(labels, scores)
    rows, random = len(truth), np.random.default_rng(seed)
    batch = max(1, _CELLS_PER_BATCH // rows)
    found = []
    for done in range(0, _RESAMPLES, batch):
        draws = random.integers(0, rows, (min(batch, _RESAMPLES - done), rows))
        counts = np.array([np.bincount(draw, minlength=rows) for draw in draws], dtype=float)
        found.append(summarize_resamples(truth, probabilities, threshold, counts))
    bounds = {name: np.percentile(np.concatenate([one[name] for one in found]), [2.5, 97.5]) for name in found[0]}
    return {name: (float(low), float(high)) for name, (low, high) in bounds.items()}


def precision_recall_curve(labels: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precision and recall with each distinct score as the threshold, and those scores, from the highest down."""
    truth, probabilities = _by_falling_score(labels, scores)
    ends = np.r_[_run_starts(probabilities)[1:], len(truth)] - 1
    hits = truth.cumsum()[ends]
    return hits / (ends + 1), hits / max(hits[-1], 1), probabilities[ends]


def average_precision(labels: ArrayLike, ranking: ArrayLike) -> float:
    """How well any numbers, highest first, put the positives on top. Ties are one step, and no positive gives 0."""
    return summarize(labels, _ranks(ranking), 0)["average_precision"]


def mean_average_precision(transcripts: Iterable[tuple[ArrayLike, ArrayLike]]) -> float:
    """The mean of `average_precision` over each transcript's labels and ranking: the CheckThat! lab's measure."""
    return float(np.mean([average_precision(labels, ranking) for labels, ranking in transcripts]))


def summarize_resamples(
    truth: np.ndarray, scores: np.ndarray, threshold: float, counts: np.ndarray
) -> dict[str, np.ndarray]:
    """Each figure for many resamples at once, where scikit-learn would take many seconds, and one to import.

    The rows are sorted by falling score, and `counts[r, i]` says how often resample `r` drew row `i`.
    """
    flagged = scores >= threshold
    total, positives, alarms = counts.sum(axis=1), counts @ truth, counts @ flagged
    hits = counts @ (truth * flagged)
    rejections = total - positives - alarms + hits
    f1 = _ratio(2 * hits, positives + alarms)
    negative_f1 = _ratio(2 * rejections, 2 * total - positives - alarms)

    ties = _run_starts(scores)
    gained = np.add.reduceat(counts * truth, ties, axis=1)
    precision_there = _ratio(gained.cumsum(axis=1), np.add.reduceat(counts, ties, axis=1).cumsum(axis=1))
    gaps = np.add.reduceat(counts * (truth - scores), _run_starts(calibration_bins(scores)), axis=1)
    return {
        "f1": f1,
        "precision": _ratio(hits, alarms),
        "recall": _ratio(hits, positives),
        "average_precision": _ratio((gained * precision_there).sum(axis=1), positives),
        "accuracy": (hits + rejections) / total,
        "weighted_f1": (f1 * positives + negative_f1 * (total - positives)) / total,
        "calibration_error": np.abs(gaps).sum(axis=1) / total,
        "brier": counts @ (truth - scores) ** 2 / total,
    }


def _ranks(values: ArrayLike) -> np.ndarray:
    """The same order and ties, between 0 and 1."""
    distinct, ranks = np.unique(np.asarray(values, dtype=float), return_inverse=True)
    return ranks / max(len(distinct), 1)


def _by_falling_score(labels: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    truth, probabilities = np.asarray(labels), np.asarray(scores, dtype=float)
    if truth.ndim != 1 or truth.shape != probabilities.shape or not truth.size:
        raise InputError(f"Measuring needs one score for each label; got {probabilities.size} for {truth.size}.")
    if not np.isin(truth, (0, 1)).all() or not ((probabilities >= 0) & (probabilities <= 1)).all():
        raise InputError("Measuring needs labels of 0 or 1 and scores between 0 and 1.")
    order = np.argsort(-probabilities, kind="stable")
    return truth[order].astype(int), probabilities[order]


def calibration_bins(scores: np.ndarray) -> np.ndarray:
    """Equal-width bins, closed on the right as in scikit-learn's calibration curve."""
    return np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], scores)


def _run_starts(values: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.r_[True, values[1:] != values[:-1]])


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)
