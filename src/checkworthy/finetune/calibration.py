"""From raw outputs on held-out rows to probabilities, a threshold and a recall curve."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve

from checkworthy.artifacts.manifest import Calibration
from checkworthy.runtimes.model import sigmoid

BETA = 1.5
"""How many times recall outweighs precision: a missed claim costs more than a false alarm."""


def calibrate(outputs: np.ndarray, labels: np.ndarray, goal: str = "recall", output: int = 0) -> Calibration:
    """Fit one output of a network to its labels. `goal` is a recipe's `export.threshold`."""
    scale, bias = platt(outputs, labels)
    scores = sigmoid(outputs * scale + bias)
    threshold = _THRESHOLDS[goal](scores, labels)
    positives = np.sort(scores[labels == 1])[::-1]
    curve = tuple(
        # Rounded down, so that the positive that sets a threshold still meets it.
        (percent / 100, math.floor(positives[math.ceil(percent * len(positives) / 100) - 1] * 1e5) / 1e5)
        for percent in range(1, 101)
    )
    return Calibration(output=output, scale=scale, bias=bias, threshold=round(threshold, 3), recall_curve=curve)


def platt(outputs: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """The scale and bias of a logistic fit. The scale stays positive, so calibration never reverses a ranking."""
    centre, spread = float(outputs.mean()), float(outputs.std()) or 1.0
    fitted = LogisticRegression().fit(((outputs - centre) / spread)[:, None], labels)
    scale = max(float(fitted.coef_[0, 0]), 0.01) / spread
    return scale, float(fitted.intercept_[0]) - scale * centre


def _best_f_beta(scores: np.ndarray, labels: np.ndarray, beta: float) -> float:
    """For calibrated scores F-beta peaks at its best value over 1 + beta², which is steadier than the argmax."""
    precision, recall, _ = precision_recall_curve(labels, scores)
    return float(np.max(precision * recall / np.maximum(beta**2 * precision + recall, 1e-12)))


def _best_weighted_f1(scores: np.ndarray, labels: np.ndarray) -> float:
    """The best threshold after smoothing over its neighbours, so that one lucky row does not decide."""
    candidates = np.arange(0.05, 0.96, 0.01)
    figures = [f1_score(labels, scores >= threshold, average="weighted") for threshold in candidates]
    return float(candidates[np.convolve(figures, np.ones(9), "same").argmax()])


_THRESHOLDS: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    "recall": partial(_best_f_beta, beta=BETA),
    "recall_90": lambda scores, labels: float(np.quantile(scores[labels == 1], 0.1)),
    "f1": partial(_best_f_beta, beta=1),
    "accuracy": lambda *_: 0.5,  # For calibrated scores, the likelier label is right most often.
    "weighted_f1": _best_weighted_f1,
}
