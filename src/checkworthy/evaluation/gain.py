"""Whether one ranking of the same texts is better than another, or only luckier."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from checkworthy.evaluation.metrics import average_precision

_RESAMPLES = 500


class Gain(NamedTuple):
    """Average precision of two rankings, and the 95% interval of their difference by a paired bootstrap."""

    before: float
    after: float
    low: float
    high: float

    @classmethod
    def of(cls, labels: ArrayLike, before: ArrayLike, after: ArrayLike) -> "Gain":
        rows = np.array([labels, before, after], dtype=float)
        draws = np.random.default_rng(0).integers(rows.shape[1], size=(_RESAMPLES, rows.shape[1]))
        gains = [new - old for old, new in (_both(rows[:, draw]) for draw in draws)]
        return cls(*_both(rows), *np.percentile(gains, [2.5, 97.5]).tolist())


def _both(rows: np.ndarray) -> tuple[float, float]:
    return average_precision(rows[0], rows[1]), average_precision(rows[0], rows[2])
