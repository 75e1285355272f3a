"""What every architecture offers, and the masked pooling that they share."""

from torch import Tensor, nn


class Network(nn.Module):
    """Embedding is apart from the rest, so that one attribution routine can walk any network's embeddings."""

    ignores_padding = True
    """Where it does not, only windows of one length may share a batch."""

    def embed(self, ids: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, embeddings: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        """Log-odds of each output, which must not depend on what stands where `mask` is false."""
        raise NotImplementedError

    def tune_for_gradients(self) -> None:
        """Change how a frozen network computes, where another way gives the same outputs and gradients sooner."""

    def answer(self, outputs: Tensor) -> Tensor:
        """What is served, from what `forward` gives."""
        return outputs


def masked_mean(states: Tensor, mask: Tensor) -> Tensor:
    """The mean of each row's real tokens."""
    return (states * mask.unsqueeze(-1)).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    """The highest of each row's real tokens, or zeros for a row without any."""
    highest = states.masked_fill(~mask.unsqueeze(-1), float("-inf")).max(1).values
    return highest.masked_fill(~mask.any(1, keepdim=True), 0)
