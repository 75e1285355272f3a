"""Reduced training data (Sheikhi et al. 2023): each half is reduced by a model that was trained on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sklearn.model_selection import train_test_split

from checkworthy.detector import Detector
from checkworthy.finetune.export import as_stored
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import UNKNOWN, Trainer

Fallback = Literal["original", "unk"]


@dataclass(frozen=True)
class CrossFit:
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
        reducer = Detector(as_stored(trainer.train(recipe, rows.take(seen)))[0])
        results = reducer.explain(
            [texts[i] for i in unseen], attribute=False, any_language=True, progress=trainer.progress
        )
        for position, result in zip(unseen, results, strict=True):
            reduced[position] = result.reduced.text if result.reduced else ""
    return CrossFit(reduced[: len(rows)], reduced[len(rows) :])


def fill_empty(reduced: Sequence[str], originals: Sequence[str], fallback: Fallback = "original") -> list[str]:
    return [text or (UNKNOWN if fallback == "unk" else whole) for text, whole in zip(reduced, originals, strict=True)]
