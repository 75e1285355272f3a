"""The learned part of the judge: it weighs each word of an aligned pair, and then the two texts together.

It uses only what numpy and torch both have, so that judging and training run the same code. Several small networks
stand along the first axis of every weight, and vote.
"""

from collections.abc import Mapping
from typing import Any

COVERED, COVERS, SHARED, LIKELY = range(4)
"""The outputs: the second text states all that the first claims; the reverse; they share a claim; they share one, or
a changed or denied form of it."""

Array = Any


def summary(xp: Any, weights: Mapping[str, Array], side: Mapping[str, Array]) -> Array:
    """Of one text of a pair. `side` has the fields of a `Side`, `senses`, `partner_senses` and a `mask`."""
    own, partners = side["senses"], side["partner_senses"]
    senses = xp.concatenate([own, own * partners, abs(own - partners)], axis=-1)
    hidden = side["words"] @ weights["words"] + senses @ weights["senses"] + weights["words_bias"]
    hidden = (hidden.clip(0) @ weights["hidden"] + weights["hidden_bias"]).clip(0) * side["mask"]
    total = hidden.sum(axis=-2)
    pooled = xp.concatenate([xp.amax(hidden, axis=-2), total / side["mask"].sum(axis=-2), xp.log1p(total)], axis=-1)
    return pooled[..., None, :] @ weights["pooled"] + side["whole"] @ weights["whole"] + weights["whole_bias"]


def log_odds(xp: Any, weights: Mapping[str, Array], one: Array, other: Array) -> Array:
    """Each network's outputs, from the `summary` of each text. Swapping the texts only swaps the first two."""
    half = one.shape[-1] // 2
    forth, back = (
        (first[..., :half] + second[..., half:]).clip(0) @ weights["out"] + weights["out_bias"]
        for first, second in ((one, other), (other, one))
    )
    return xp.concatenate([forth[..., :1], back[..., :1], (forth[..., 1:] + back[..., 1:]) / 2], axis=-1)[..., 0, :]
