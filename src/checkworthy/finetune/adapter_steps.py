"""Faster training steps for a LoRA adapter.

PEFT's layer converts the frozen weights at every step, and scales and adds the adapter's output in passes of their
own. In half precision on a CPU, that takes as long as the products themselves.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn


@contextmanager
def fused_adapters(network: nn.Module, precision: torch.dtype) -> Iterator[None]:
    from peft.tuners.lora import Linear

    adapted = {layer.base_layer: layer for layer in network.modules() if isinstance(layer, Linear)}
    frozen = [layer for layer in network.modules() if type(layer) is nn.Linear and not layer.weight.requires_grad]
    for layer in frozen:
        weight, bias = layer.weight.to(precision), None if layer.bias is None else layer.bias.to(precision)
        if layer in adapted:
            vars(adapted[layer])["forward"] = partial(_adapted, adapted[layer], weight, bias)
        else:
            vars(layer)["forward"] = partial(nn.functional.linear, weight=weight, bias=bias)
    try:
        yield
    finally:
        for layer in frozen:
            del vars(adapted.get(layer, layer))["forward"]


def _adapted(layer: Any, weight: Tensor, bias: Tensor | None, inputs: Tensor) -> Tensor:
    down = layer.lora_A["default"].weight.to(weight.dtype)
    up = (layer.lora_B["default"].weight * layer.scaling["default"]).to(weight.dtype)
    outputs = _Adapted.apply(inputs.to(weight.dtype).flatten(0, -2), weight, bias, down, up)
    return outputs.unflatten(0, inputs.shape[:-1])


class _Adapted(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor | None, down: Tensor, up: Tensor) -> Tensor:
        low = inputs @ down.T
        ctx.save_for_backward(inputs, weight, down, up, low)
        return nn.functional.linear(inputs, weight, bias).addmm_(low, up.T)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        inputs, weight, down, up, low = ctx.saved_tensors
        (of_outputs,) = gradients
        of_low = of_outputs @ up
        of_inputs = (of_outputs @ weight).addmm_(of_low, down) if ctx.needs_input_grad[0] else None
        return of_inputs, None, None, of_low.T @ inputs, (low.T @ of_outputs).T
