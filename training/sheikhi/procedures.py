"""The ways of removing words that the paper may have meant, each measured against what it says of its own data."""

from typing import Any

import numpy as np
from scipy.stats import ks_2samp

from checkworthy.finetune.rows import Rows
from checkworthy.finetune.word_removal import Procedure, remove_words
from checkworthy.runtimes.model import Model

NEAREST = "smallest in magnitude"
ORDERS = {
    NEAREST: Procedure().importance,
    "lowest toward the predicted label": lambda attributions, label: attributions if label else -attributions,
    "lowest toward CFS": lambda attributions, _: attributions,
    "lowest toward NFS": lambda attributions, _: -attributions,
    "at random": lambda attributions, _: np.random.default_rng(len(attributions)).random(len(attributions)),
}
CANDIDATES = (
    # The order, whether the probability is attributed, and whether attributions are recomputed.
    (NEAREST, True, False),
    (NEAREST, False, False),
    (NEAREST, True, True),
    ("lowest toward the predicted label", True, False),
    ("lowest toward the predicted label", False, False),
    ("lowest toward the predicted label", True, True),
    ("lowest toward CFS", True, False),
    ("lowest toward NFS", True, False),
    ("at random", True, False),
)


def compare(reducer: Model, rows: Rows) -> dict[str, Any]:
    """The figures of each candidate, on rows that the reducer was not trained on."""
    found = []
    for order, of_probability, recompute in CANDIDATES:
        reduced = remove_words(reducer, rows.texts, Procedure(ORDERS[order], of_probability, recompute))
        found.append({"order": order, "of_probability": of_probability, "recompute": recompute} | shape(rows, reduced))
    return {"sentences": len(rows), "candidates": found}


def shape(rows: Rows, reduced: list[str]) -> dict[str, Any]:
    """What the paper shows of a reduced data set: its Table 3, its Table 2 and its Figure 1."""
    before, after = (np.array([len(text.split()) for text in texts]) for texts in (rows.texts, reduced))
    filled = np.where(after, after, before)
    classes = {"NFS": rows.labels == 0, "CFS": rows.labels == 1}
    return {
        "empty": {name: float(np.mean(after[among] == 0)) for name, among in classes.items()},
        "one_word": float(np.sum(after == 1) / max(np.sum(after > 0), 1)),
        "length_shift": {
            name: float(ks_2samp(filled[among], before[among], method="asymp").statistic)
            for name, among in classes.items()
        },
    }
