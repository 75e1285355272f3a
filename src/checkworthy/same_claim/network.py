"""The learned part of the judge. Each token looks for its partner in the other text, a small transformer reads each
text with what its tokens found, and a last layer weighs the two together.

Judging runs this code on numpy's arrays, and training on batches of torch's, which have one more axis in front.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

COVERED, COVERS, SHARED, LIKELY = range(4)
"""The outputs: the second text states all that the first claims; the reverse; they share a claim; they share one, or
a changed or denied form of it."""
LAYERS, HEADS = 2, 4
_NEVER = 1e4

Array = Any


class Side(NamedTuple):
    """One text of a pair, a row to a token."""

    senses: Array
    traits: Array
    present: Array
    """A column of ones, and of zeros where a batch is padded."""


class Likeness(NamedTuple):
    """Of every token of one text with every token of the other."""

    in_context: Array
    alone: Array
    equal: Array
    whole: Array
    """The cosine of the two texts."""

    def reversed(self) -> "Likeness":
        """With the texts the other way round."""
        return Likeness(*(table.swapaxes(-1, -2) for table in self))


class Network:
    """Training overrides the operations that torch spells otherwise."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def senses(self, states: Array) -> Array:
        """An encoder's states, narrowed."""
        return self.linear(states, "senses")

    def log_odds(self, one: Side, other: Side, likeness: Likeness) -> Array:
        """Swapping the texts only swaps the first two outputs."""
        ours, theirs = self._summary(one, other, likeness), self._summary(other, one, likeness.reversed())
        forth, back = (
            self.linear(self.rectified(self.linear(self.joined([*both, 5 * likeness.whole]), "pair")), "out")
            for both in ((ours, theirs), (theirs, ours))
        )
        return self.joined([forth[..., :1], back[..., :1], (forth[..., 1:] + back[..., 1:]) / 2])[..., 0, :]

    def _summary(self, side: Side, other: Side, likeness: Likeness) -> Array:
        hidden, absent = self._compared(side, other, likeness), _NEVER * (side.present - 1)
        nearby = absent.swapaxes(-1, -2)[..., None, :, :] - self.weights["falloff"] * self.distances(hidden.shape[-2])
        for layer in range(LAYERS):
            hidden = hidden + self._attended(self.normalised(hidden), nearby, layer)
            widened = self.rectified(self.linear(self.normalised(hidden), f"{layer}.widen"))
            hidden = hidden + self.linear(widened, f"{layer}.narrow")
        hidden = self.normalised(hidden)
        mean = (hidden * side.present).sum(axis=-2, keepdims=True) / side.present.sum(axis=-2, keepdims=True)
        return self.joined([mean, self.highest(hidden + absent, -2)])

    def _compared(self, side: Side, other: Side, likeness: Likeness) -> Array:
        absent, tables = _NEVER * (other.present.swapaxes(-1, -2) - 1), likeness[:3]
        shares = self.softmax(absent + sum(table * self.weights["partners"][n] for n, table in enumerate(tables)))
        best = [self.highest(table + absent, -1) for table in tables]
        found = [(shares * table).sum(axis=-1, keepdims=True) for table in tables]
        own, partner, traits, theirs = side.senses, shares @ other.senses, side.traits, shares @ other.traits
        facts = [3 * self.joined(best + found), traits, theirs, traits * best[2], traits * theirs, abs(traits - theirs)]
        senses = self.linear(self.joined([own, own * partner, abs(own - partner)]), "compared")
        return senses + self.linear(self.joined(facts), "facts")

    def _attended(self, hidden: Array, nearby: Array, layer: int) -> Array:
        queries, keys, values = (
            self.linear(hidden, f"{layer}.{part}").reshape(*hidden.shape[:-1], HEADS, -1).swapaxes(-2, -3)
            for part in ("query", "key", "value")
        )
        shares = self.softmax(queries @ keys.swapaxes(-1, -2) * queries.shape[-1] ** -0.5 + nearby)
        return self.linear((shares @ values).swapaxes(-2, -3).reshape(hidden.shape), f"{layer}.attended")

    def linear(self, values: Array, name: str) -> Array:
        """The layer of this name."""
        return values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def joined(self, parts: Sequence[Array]) -> Array:
        """Side by side."""
        return np.concatenate(parts, axis=-1)

    def highest(self, values: Array, axis: int) -> Array:
        """The axis is kept."""
        return values.max(axis=axis, keepdims=True)

    def rectified(self, values: Array) -> Array:
        """With zero for what is below it."""
        return np.maximum(values, 0)

    def softmax(self, values: Array) -> Array:
        """Along the last axis."""
        raised = np.exp(values - self.highest(values, -1))
        return raised / raised.sum(axis=-1, keepdims=True)

    def normalised(self, values: Array) -> Array:
        """Rows with a mean of 0 and a spread of 1."""
        centred = values - values.sum(axis=-1, keepdims=True) / values.shape[-1]
        return centred / np.sqrt(np.square(centred).sum(axis=-1, keepdims=True) / values.shape[-1] + 1e-5)

    def distances(self, length: int) -> Array:
        """Between every two places in a text."""
        places = np.arange(length, dtype=np.float32)
        return abs(places[:, None] - places)
