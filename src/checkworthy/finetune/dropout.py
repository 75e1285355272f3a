"""Dropout from random bytes. On a CPU, torch's own spends an eighth of a training step drawing its mask."""

import torch
from torch import Tensor, nn


class ByteDropout(nn.Dropout):
    """The rate is rounded to 256ths."""

    def forward(self, input: Tensor) -> Tensor:
        dropped = round(self.p * 256)
        if not self.training or not dropped:
            return input
        bits = torch.empty(input.numel() // 8 + 1, dtype=torch.int64, device=input.device).random_(-(2**63), None)
        kept = bits.view(torch.uint8)[: input.numel()].view(input.shape) >= dropped
        return input * kept.to(input.dtype) * (256 / (256 - dropped))


def drop_nothing(network: nn.Module) -> None:
    """For training toward a network's own answers, which dropout would move more than the lesson does."""
    for layer in network.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = 0.0


def use_byte_dropout(network: nn.Module) -> None:
    """Make the network's dropout layers draw their masks from random bytes."""
    for module in list(network.modules()):
        for name, child in module.named_children():
            if type(child) is nn.Dropout:
                setattr(module, name, ByteDropout(child.p))
