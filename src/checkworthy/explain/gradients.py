"""Layer integrated gradients over the word embeddings, for many windows at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from captum.attr import LayerIntegratedGradients

from checkworthy.models.encoding import Window
from checkworthy.models.model import Model

TOLERANCE = 0.05
STEPS = (12, 24, 48, 96, 192, 384)
"""Gauss-Legendre points, tried in turn until a window's completeness error is under the tolerance."""
SMALLEST_CHANGE = 0.1
"""A change in log-odds below this counts as this much in the error, which would otherwise divide by nothing."""


@dataclass(frozen=True, slots=True)
class TokenWeights:
    weights: np.ndarray
    error: float


def integrate(model: Model, windows: Sequence[Window], steps: Sequence[int] = STEPS) -> list[TokenWeights]:
    """Each token's share of the log-odds. The baseline has zeros for the text's tokens and keeps the special ones."""
    found: dict[int, TokenWeights] = {}
    waiting = list(range(len(windows)))
    for count in steps:
        pending = [windows[position] for position in waiting]
        for batch in model.torch.batches(pending, count):
            for place, result in zip(batch, _integrate(model, [pending[i] for i in batch], count), strict=True):
                position = waiting[place]
                if position not in found or result.error < found[position].error:
                    found[position] = result
        waiting = [position for position in waiting if found[position].error >= TOLERANCE]
    return [found[position] for position in range(len(windows))]


def _integrate(model: Model, windows: Sequence[Window], steps: int) -> list[TokenWeights]:
    runtime, calibration = model.torch, model.manifest.calibration
    ids, mask, features = runtime.tensors(windows)
    layer = torch.nn.Identity()  # Captum hooks the layer, so each call has its own and threads can share the network.

    def log_odds(embeddings: torch.Tensor, mask: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        return runtime.forward(layer(embeddings), mask, features)[:, calibration.output] * calibration.scale

    with torch.no_grad():
        embeddings = runtime.network.embed(ids)
        baseline = torch.zeros_like(embeddings)
        for row, window in enumerate(windows):
            special = [place for place, origin in enumerate(window.origins or ()) if origin < 0]
            baseline[row, special] = embeddings[row, special]
        change = log_odds(embeddings, mask, features) - log_odds(baseline, mask, features)
    attributions = LayerIntegratedGradients(log_odds, layer).attribute(
        embeddings,
        baseline,
        additional_forward_args=(mask, features),
        n_steps=steps,
        internal_batch_size=max(runtime.token_budget // ids.shape[1], len(windows)),
    )
    assert isinstance(attributions, torch.Tensor)
    weights = attributions.detach().sum(-1) * mask
    errors = (weights.sum(-1) - change).abs() / change.abs().clamp(min=SMALLEST_CHANGE)
    return [
        TokenWeights(row[: len(window.ids)], error)
        for window, row, error in zip(windows, weights.cpu().numpy(), errors.tolist(), strict=True)
    ]
