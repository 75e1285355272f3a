"""Narrows a BERT encoder's feed-forward layers before training, by keeping the units that move its states most."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from checkworthy.artifacts.manifest import BERTS
from checkworthy.errors import InputError
from checkworthy.runtimes.torch.runtime import TorchRuntime
from checkworthy.text.encoding import Window


@torch.no_grad()
def narrow(runtime: TorchRuntime, windows: Sequence[Window], units: int) -> None:
    """Cut each feed-forward layer to `units`, in place. A dropped unit's mean effect goes into the bias."""
    encoder: Any = runtime.network.get_submodule("encoder")
    if encoder.config.model_type not in BERTS or units > encoder.config.intermediate_size:
        raise InputError("fit.feed_forward needs a BERT or RoBERTa encoder with at least that many units.")
    layers = list(encoder.encoder.layer)
    seen: dict[nn.Module, list[Tensor]] = {layer.intermediate: [] for layer in layers}
    hooks = [
        module.register_forward_hook(lambda module, _, output: seen[module].append(output[0].float()))
        for module in seen
    ]
    for window in windows:  # One at a time, so that no padding is counted.
        runtime.run([window])
    for hook in hooks:
        hook.remove()

    for layer in layers:
        activations, into, out = torch.cat(seen[layer.intermediate]), layer.intermediate.dense, layer.output.dense
        ranked = (activations.std(0) * out.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = ranked[:units], ranked[units:]
        out.bias += out.weight[:, dropped] @ activations[:, dropped].mean(0)
        into.weight, into.bias = nn.Parameter(into.weight[kept]), nn.Parameter(into.bias[kept])
        out.weight = nn.Parameter(out.weight[:, kept])
        into.out_features = out.in_features = units
    encoder.config.intermediate_size = units
