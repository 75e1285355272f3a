"""Spares mixed-precision training the conversions that it would repeat at every step."""

from collections.abc import Iterator
from contextlib import contextmanager

from torch import nn

from checkworthy.runtimes.torch.runtime import TorchRuntime


@contextmanager
def frozen_in_half(runtime: TorchRuntime) -> Iterator[None]:
    """Hold the frozen linear layers in the type that they are multiplied in. No result changes."""
    layers = [layer for layer in runtime.network.modules() if isinstance(layer, nn.Linear)]
    frozen = {layer: layer.weight for layer in layers if not layer.weight.requires_grad}
    if not (frozen and runtime.half):
        yield
        return
    from peft.helpers import disable_input_dtype_casting  # It imports transformers, which takes seconds.

    try:
        for layer, weight in frozen.items():  # A new parameter, since other adapters may share the old one.
            layer.weight = nn.Parameter(weight.to(runtime.half), requires_grad=False)
        with disable_input_dtype_casting(runtime.network):
            yield
    finally:
        for layer, weight in frozen.items():
            layer.weight = weight
