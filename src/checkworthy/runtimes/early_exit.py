"""Lets a cheap answer stand for a text that is plainly no claim.

The cheap answer gives way to the full one gradually, over one unit of log-odds. With a sharp cut, a rounding
difference between two processors could move a score by the whole gap between the two answers.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np


def full_share(early: Any, below: float) -> Any:
    """How much the full answer counts, from 0 to 1, for each row of early outputs in an array or a tensor."""
    return (early[:, :1] - math.log(below / (1 - below))).clip(0, 1)


def completed(early: np.ndarray, below: float, full: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """The outputs of every row. `full` is given the positions of those that the early ones do not dismiss."""
    share, outputs = full_share(early, below), early.copy()
    if len(going_on := np.flatnonzero(share)):
        outputs[going_on] += share[going_on] * (full(going_on) - early[going_on])
    return outputs
