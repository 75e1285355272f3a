"""Layer integrated gradients over the word embeddings, for many windows at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from captum.attr import LayerIntegratedGradients

from checkworthy.models.encoding import Window
from checkworthy.models.model import Model

TOLERANCE = 0.05
ROUNDS = (("riemann_middle", 12), ("riemann_right", 12), *(("riemann_middle", 24 * 2**more) for more in range(5)))
"""Captum's method and steps. Each round's points fall halfway between all those before, so the mean of its result and
the last estimate is an estimate on twice as many, and no gradient is thrown away. Even spacing needs fewer points than
Gauss-Legendre, which crowds the ends of the path, where a classifier's output hardly moves."""
SMALLEST_CHANGE = 0.1
"""A change in log-odds below this counts as this much in the error, which would otherwise divide by nothing."""


@dataclass(frozen=True, slots=True)
class TokenWeights:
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
    """The straight lines from a batch's baselines to its embeddings."""

    def __init__(self, model: Model, windows: Sequence[Window]) -> None:
        self._runtime, self._calibration = model.torch, model.manifest.calibration
        self._layer = torch.nn.Identity()  # Captum hooks the layer; with one to each batch, threads share the network.
        ids, self._mask, self._features = self._runtime.tensors(windows)
        self._end = self._runtime.network.embed(ids).detach()
        self._start = torch.zeros_like(self._end)
        for row, window in enumerate(windows):
            special = [place for place, origin in enumerate(window.origins or ()) if origin < 0]
            self._start[row, special] = self._end[row, special]

    @torch.no_grad()
    def changes(self) -> list[float]:
        start, end = (self._log_odds(point, self._mask, self._features) for point in (self._start, self._end))
        return (end - start).tolist()

    def integrate(self, method: str, steps: int) -> np.ndarray:
        rows, width = self._mask.shape
        attributions = LayerIntegratedGradients(self._log_odds, self._layer).attribute(
            self._end,
            self._start,
            additional_forward_args=(self._mask, self._features),
            n_steps=steps,
            method=method,
            internal_batch_size=max(self._runtime.token_budget // width, rows),
        )
        assert isinstance(attributions, torch.Tensor)
        return attributions.detach().sum(-1).cpu().numpy()

    def _log_odds(self, embeddings: torch.Tensor, mask: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        outputs = self._runtime.forward(self._layer(embeddings), mask, features)
        return outputs[:, self._calibration.output] * self._calibration.scale
