"""BERT's attention for gradients over sentences, in two thirds of the time that transformers' own takes on a CPU."""

from typing import Any

from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface

_NAME = "checkworthy_keys_by_queries"


def use_keys_by_queries(encoder: Any, *, first_only: bool) -> None:
    """For a frozen encoder. With `first_only`, nothing but the first token's last state may be read."""
    AttentionInterface.register(_NAME, _attend)
    AttentionMaskInterface.register(_NAME, AttentionMaskInterface()["eager"])
    encoder.set_attn_implementation(_NAME)
    encoder.encoder.layer[-1].attention.self.first_only = first_only


def _attend(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, scaling: float, **_: Any
) -> tuple[Tensor, None]:
    """The scores are transposed, as torch's softmax is slow over a short last axis."""
    asking = slice(1 if getattr(module, "first_only", False) else None)
    scores = key @ query[:, :, asking].mT * scaling
    if mask is not None:
        scores = scores + mask[:, :, asking].mT
    return (scores.softmax(-2).mT @ value).expand_as(query).transpose(1, 2), None
