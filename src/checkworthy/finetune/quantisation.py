"""Prepares an encoder for 8-bit arithmetic."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from checkworthy.runtimes.torch.runtime import TorchRuntime
from checkworthy.text.encoding import Window


@contextmanager
def rounded_inputs(encoder: nn.Module, bits: int) -> Iterator[None]:
    """Quantisation-aware training: each linear layer's input is rounded, with a step for each token."""

    def round_input(_: nn.Module, inputs: tuple[Tensor]) -> Tensor:
        (values,) = inputs
        step = values.abs().amax(-1, keepdim=True).clamp(min=1e-6) / (2 ** (bits - 1) - 1)
        steps = values.detach().float() / step.detach()
        # The gradient passes the rounding unchanged, and reaches the step too: a smaller peak means less error.
        return values + step * (steps.round() - steps).to(values.dtype)

    with ExitStack() as hooks:
        for layer in encoder.modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(round_input))
        yield


@torch.no_grad()
def column_scales(runtime: TorchRuntime, windows: Sequence[Window]) -> dict[str, np.ndarray]:
    """SmoothQuant (Xiao et al. 2023), for the weights that read a layer norm.

    A few dimensions there are many times the rest, above all in the first token, and would set every step.
    A weight is stored divided by its column scales, and its input is multiplied by them before it is rounded.
    """
    encoder: Any = runtime.network.get_submodule("encoder")
    groups = [
        group
        for layer in range(encoder.config.num_hidden_layers)
        for group in (
            [f"encoder.encoder.layer.{layer}.attention.self.{part}" for part in ("query", "key", "value")],
            [f"encoder.encoder.layer.{layer}.intermediate.dense"],
        )
    ]
    peaks: list[list[Tensor]] = [[] for _ in groups]

    def note_peaks(seen: list[Tensor], _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen.append(inputs[0].abs().amax((0, 1)).float())

    with ExitStack() as hooks:
        for group, seen in zip(groups, peaks, strict=True):
            layer = runtime.network.get_submodule(group[0])
            hooks.enter_context(layer.register_forward_pre_hook(partial(note_peaks, seen)))
        runtime.outputs(windows)
    scales: dict[str, np.ndarray] = {}
    for group, seen in zip(groups, peaks, strict=True):
        weights = torch.cat([runtime.network.get_parameter(f"{name}.weight") for name in group])
        scale = (weights.abs().amax(0).clamp(min=1e-6) / torch.stack(seen).amax(0).clamp(min=1e-6)).sqrt()
        scales |= {f"{name}.weight": scale.cpu().numpy() for name in group}
    return scales
