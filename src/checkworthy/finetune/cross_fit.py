"""Reduced training data (Sheikhi et al. 2023): each half is reduced by a model that was trained on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sklearn.model_selection import train_test_split

from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import UNKNOWN, Trainer
from checkworthy.finetune.word_removal import Procedure, remove_words

Fallback = Literal["original", "unk"]
_CHUNK = 1000


@dataclass(frozen=True)
class CrossFit:
    """The texts that two reducers left."""

    texts: list[str]
    """Each row's reduction, empty where no word was needed to keep the predicted label."""
    others: list[str]
    """The same for texts that neither reducer was trained on."""


def cross_fit(
    trainer: Trainer,
    recipe: Recipe,
    rows: Rows,
    halves: Sequence[np.ndarray] | None = None,
    others: Sequence[str] = (),
) -> CrossFit:
    """Reduce every row by its predicted label. No row's own label has any part in its reduction."""
    first, second = halves or train_test_split(
        np.arange(len(rows)), test_size=0.5, stratify=rows.labels, random_state=recipe.fit.seed
    )
    texts = [*rows.texts, *others]
    reduced = [""] * len(texts)
    for seen, unseen in ((first, [*second]), (second, [*first, *range(len(rows), len(texts))])):
        reducer = trainer.train(recipe, rows.take(seen))
        reducer.torch.network.requires_grad_(False)
        for start in range(0, len(unseen), _CHUNK):
            chunk = unseen[start : start + _CHUNK]
            left = remove_words(reducer, [texts[i] for i in chunk], Procedure())
            for position, text in zip(chunk, left, strict=True):
                reduced[position] = text
            if trainer.progress:
                trainer.progress("Reducing", start + len(chunk), len(unseen))
    return CrossFit(reduced[: len(rows)], reduced[len(rows) :])


def fill_empty(reduced: Sequence[str], originals: Sequence[str], fallback: Fallback = "original") -> list[str]:
    """The reductions, with the whole text or the unknown token in place of each empty one."""
    return [text or (UNKNOWN if fallback == "unk" else whole) for text, whole in zip(reduced, originals, strict=True)]
