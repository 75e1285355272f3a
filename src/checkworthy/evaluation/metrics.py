"""Measures of a detector against labels. A text counts as flagged when its score is at or above the threshold."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn import metrics

from checkworthy.errors import InputError

CALIBRATION_BINS = 10
_CELLS_PER_CHUNK = 1_000_000  # resamples x rows held in memory at once


def summarize(labels: ArrayLike, scores: ArrayLike, threshold: float) -> dict[str, float]:
    """F1, precision and recall of the positive class, ranking and calibration. An undefined ratio counts as 0."""
    truth, probabilities = _checked(labels, scores)
    flagged = (probabilities >= threshold).astype(int)
    precision, recall, f1, support = metrics.precision_recall_fscore_support(
        truth, flagged, labels=[0, 1], zero_division=0
    )
    figures = {
        "f1": f1[1],
        "precision": precision[1],
        "recall": recall[1],
        "average_precision": metrics.average_precision_score(truth, probabilities) if truth.any() else 0.0,
        "accuracy": metrics.accuracy_score(truth, flagged),
        "weighted_f1": np.average(f1, weights=support),
        "calibration_error": np.abs(np.bincount(calibration_bins(probabilities), truth - probabilities)).sum()
        / len(truth),
        "brier": metrics.brier_score_loss(truth, probabilities, pos_label=1),
    }
    return {name: float(value) for name, value in figures.items()}


def intervals(
    labels: ArrayLike, scores: ArrayLike, threshold: float, *, resamples: int = 1000, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """The 95% percentile bootstrap interval of each figure of `summarize`, resampling rows."""
    truth, probabilities = _checked(labels, scores)
    order = np.argsort(-probabilities, kind="stable")
    truth, probabilities, rows = truth[order], probabilities[order], len(truth)
    random = np.random.default_rng(seed)
    step = max(1, _CELLS_PER_CHUNK // rows)
    chunks = []
    for done in range(0, resamples, step):
        draws = random.integers(rows, size=(min(step, resamples - done), rows))
        counts = np.array([np.bincount(draw, minlength=rows) for draw in draws], dtype=float)
        chunks.append(summarize_resamples(truth, probabilities, threshold, counts))
    bounds = {name: np.percentile(np.concatenate([c[name] for c in chunks]), [2.5, 97.5]) for name in chunks[0]}
    return {name: (float(low), float(high)) for name, (low, high) in bounds.items()}


def summarize_resamples(
    truth: np.ndarray, scores: np.ndarray, threshold: float, counts: np.ndarray
) -> dict[str, np.ndarray]:
    """`summarize` for many resamples at once, where calling scikit-learn for each would take many seconds.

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


def _checked(labels: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    truth, probabilities = np.asarray(labels), np.asarray(scores, dtype=float)
    if truth.ndim != 1 or truth.shape != probabilities.shape or not truth.size:
        raise InputError(f"Measuring needs one score for each label; got {probabilities.size} for {truth.size}.")
    if not np.isin(truth, (0, 1)).all() or not ((probabilities >= 0) & (probabilities <= 1)).all():
        raise InputError("Measuring needs labels of 0 or 1 and scores between 0 and 1.")
    return truth.astype(int), probabilities


def calibration_bins(scores: np.ndarray) -> np.ndarray:
    """Equal-width bins, closed on the right as in scikit-learn's calibration curve."""
    return np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], scores)


def _run_starts(values: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.r_[True, values[1:] != values[:-1]])


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)
