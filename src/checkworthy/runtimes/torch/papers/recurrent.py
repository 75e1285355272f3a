"""A two-way recurrent layer that padding cannot reach."""

import torch
from torch import Tensor, nn


class Bidirectional(nn.Module):
    """Two one-way layers, the second reading each row reversed up to its own length.

    Padding then trails in both directions. Packed sequences give the same states, but miss the CPU's fused kernels.
    """

    def __init__(self, cell: type[nn.LSTM] | type[nn.GRU], inputs: int, hidden: int) -> None:
        super().__init__()
        self.ahead = cell(inputs, hidden, batch_first=True)
        self.back = cell(inputs, hidden, batch_first=True)

    def train(self, mode: bool = True) -> "Bidirectional":
        """Always in training mode, the only one in which cuDNN gives gradients. Nothing here drops out."""
        return super().train(True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        rows, width = mask.shape
        steps = torch.arange(width, device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)
        order = (mirror + width * torch.arange(rows, device=mask.device).unsqueeze(1)).flatten()

        def reverse(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, order).view(rows, width, -1)

        return torch.cat([self.ahead(inputs)[0], reverse(self.back(reverse(inputs))[0])], dim=-1)
