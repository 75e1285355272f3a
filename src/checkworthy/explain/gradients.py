"""Integrated gradients over the word embeddings, for many windows at a time."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from captum.attr import IntegratedGradients

from checkworthy.runtimes.model import Model
from checkworthy.runtimes.torch.runtime import TorchRuntime
from checkworthy.text.encoding import Window

# oneDNN and torch each keep the kernels of 1,024 shapes. A batch's shapes seldom come again, and a debate's take 600 MB
# and a fifth of the time. Both read these when the first kernel is made.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")

TOLERANCE = 0.05
ROUNDS = (("riemann_middle", 6), ("riemann_right", 6), *(("riemann_middle", 12 * 2**more) for more in range(7)))
"""Captum's method and steps. Each round's points fall halfway between all those before, so the mean of its result and
the last estimate is an estimate on twice as many, and no gradient is thrown away."""
_STEEPEST, _WIDTH = 0.28, 0.03
"""Where on the path an encoder's output moves most, and over how much of it. Points are closest there, and the gaps
grow with the distance from it. Gauss-Legendre does badly: it crowds the ends, where the output hardly moves."""
SMALLEST_CHANGE = 0.1
"""A change in log-odds below this counts as this much in the error, which would otherwise divide by nothing."""


@dataclass(frozen=True, slots=True)
class TokenWeights:
    """One window's attributions, a weight for each token."""

    weights: np.ndarray
    change: float
    """The log-odds less those of the baseline: what the weights would add up to after endless steps."""

    @property
    def error(self) -> float:
        return abs(float(self.weights.sum()) - self.change) / max(abs(self.change), SMALLEST_CHANGE)


def integrate(model: Model, windows: Sequence[Window]) -> list[TokenWeights]:
    """Each token's share of the log-odds. The baseline has zeros for the text's tokens and keeps the special ones."""
    changes: dict[int, float] = {}
    for batch in model.torch.batches(windows):
        changes.update(zip(batch, _Paths(model, [windows[i] for i in batch]).changes(), strict=True))
    found: dict[int, TokenWeights] = {}
    waiting = list(range(len(windows)))
    for method, steps in ROUNDS:
        for batch in model.torch.batches([windows[position] for position in waiting], steps):
            positions = [waiting[place] for place in batch]
            rows = _Paths(model, [windows[position] for position in positions]).integrate(method, steps)
            for position, row in zip(positions, rows, strict=True):
                weights = row[: len(windows[position].ids)]
                if position in found:
                    weights = (found[position].weights + weights) / 2
                found[position] = TokenWeights(weights, changes[position])
        waiting = [position for position in waiting if found[position].error >= TOLERANCE]
    return [found[position] for position in range(len(windows))]


class _Paths:
    """The straight lines from a batch's baselines to its embeddings.

    Captum integrates over how far along each token is. That gives the sum of its embedding's attributions, whatever the
    pace along the line.
    """

    def __init__(self, model: Model, windows: Sequence[Window]) -> None:
        self._runtime, self._calibration = model.torch, model.manifest.calibration
        ids, mask, features = self._runtime.tensors(windows)
        self._given = (self._runtime.network.embed(ids).detach(), mask, features)
        self._start, self._end = torch.zeros(ids.shape, device=ids.device), torch.ones(ids.shape, device=ids.device)
        for row, window in enumerate(windows):
            self._start[row, [place for place, origin in enumerate(window.origins or ()) if origin < 0]] = 1

    @torch.no_grad()
    def changes(self) -> list[float]:
        # A baseline has none of the words, so windows of one length and the same features share theirs.
        shapes = torch.cat([self._start, *self._given[1:]], dim=1).cpu().numpy()
        _, first, shared = np.unique(shapes, axis=0, return_index=True, return_inverse=True)
        baselines = self._log_odds(self._runtime, *(part[first] for part in (self._start, *self._given)))
        return (self._log_odds(self._runtime, self._end, *self._given) - baselines[shared.ravel()]).tolist()

    def integrate(self, method: str, steps: int) -> np.ndarray:
        rows, width = self._end.shape
        # The ends of a path stay exact, so the error shows what the rough arithmetic on the way costs.
        attributions = IntegratedGradients(partial(self._log_odds, self._runtime.rough)).attribute(
            self._end,
            self._start,
            additional_forward_args=self._given,
            n_steps=steps,
            method=method,
            internal_batch_size=max(self._runtime.token_budget // width, rows),
        )
        return attributions.detach().cpu().numpy()

    def _log_odds(
        self,
        runtime: TorchRuntime,
        progress: torch.Tensor,
        embeddings: torch.Tensor,
        mask: torch.Tensor,
        features: torch.Tensor,
    ) -> torch.Tensor:
        first, last = math.asinh(-_STEEPEST / _WIDTH), math.asinh((1 - _STEEPEST) / _WIDTH)
        share = _STEEPEST + _WIDTH * torch.sinh(first + progress * (last - first))
        outputs = runtime.forward(embeddings * share.unsqueeze(-1), mask, features)
        return outputs[:, self._calibration.output] * self._calibration.scale
