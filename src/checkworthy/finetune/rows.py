"""Labelled texts, as the trainer takes them."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Rows:
    """Texts with their targets and their weights in the loss."""

    texts: list[str]
    targets: np.ndarray
    """A row for each text and a column for each output: a probability, or NaN where the label is not known."""
    weights: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str], targets: ArrayLike, weights: ArrayLike = 1.0) -> "Rows":
        table = np.array(targets, dtype=np.float32)
        table = table if table.ndim == 2 else table[:, None]
        return cls(list(texts), table, np.ones(len(texts), np.float32) * np.asarray(weights, np.float32))

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "Rows") -> "Rows":
        targets, weights = np.concatenate([self.targets, other.targets]), np.concatenate([self.weights, other.weights])
        return Rows(self.texts + other.texts, targets, weights)

    @property
    def labels(self) -> np.ndarray:
        """The first output, as 0 and 1."""
        return (self.targets[:, 0] >= 0.5).astype(int)

    def take(self, positions: Sequence[int] | np.ndarray) -> "Rows":
        chosen = np.asarray(positions, dtype=int)
        return Rows([self.texts[position] for position in chosen], self.targets[chosen], self.weights[chosen])

    def with_texts(self, texts: Sequence[str]) -> "Rows":
        return replace(self, texts=list(texts))

    def apart_from(self, texts: Iterable[str]) -> list[int]:
        """The positions of the rows that do not say the same as any of `texts`."""
        banned = set(map(sameness_key, texts))
        return [position for position, text in enumerate(self.texts) if sameness_key(text) not in banned]

    def without(self, texts: Iterable[str]) -> "Rows":
        return self.take(self.apart_from(texts))

    def digest(self) -> str:
        return hashlib.sha256(
            "\0".join(self.texts).encode() + self.targets.tobytes() + self.weights.tobytes()
        ).hexdigest()


def sameness_key(text: str) -> str:
    """Equal for texts that differ only in case, punctuation, spacing or links."""
    return re.sub(r"https?://\S+|\W+", "", text.casefold()) or text
