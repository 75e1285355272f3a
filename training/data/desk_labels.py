"""The project's own labels, under training/labels: model-labelled by its guide, for what a desk would assign."""

import csv
from collections.abc import Mapping
from functools import cache

import numpy as np

from checkworthy.finetune.rows import Rows
from checkworthy.results import KINDS
from training.data import sources
from training.workspace import ROOT

OUTPUTS = ("checkworthy", "factual", "assignable", "needs_context", *KINDS)
"""What `accurate` and `default` give, in order. The first two are ClaimBuster's labels."""
Label = Mapping[str, str]


@cache
def read(name: str) -> list[dict[str, str]]:
    """The rows of one of the label files."""
    with (ROOT / "labels" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def spoken(split: str) -> Rows:
    """Real sentences. The split `held-out` has whole debates, briefings and addresses that `train` has not."""
    labels = [label for label in read("spoken") if label["split"] == split]
    texts = [sources.text_at(label["source"], label["position"]) for label in labels]
    return Rows.of(texts, [_targets(label) for label in labels])


def written(split: str) -> Rows:
    """Sentences written for the project. Those of `held-out` were written apart, without sight of the others."""
    labels = [label for label in read("written") if label["split"] == split]
    return Rows.of([label["text"] for label in labels], [_targets(label) for label in labels])


def unlabelled() -> list[str]:
    """Sentences that were written only for a teacher to score."""
    return [row["text"] for row in read("unlabelled")]


def held_out_events() -> set[str]:
    labels = (label for label in read("spoken") if label["split"] == "held-out")
    return {sources.event_at(label["source"], label["position"]) for label in labels}


def held_out_texts() -> list[str]:
    """What no model may learn from, with a label or without."""
    return spoken("held-out").texts + written("held-out").texts


def joined(claimbuster_rows: Rows) -> Rows:
    """ClaimBuster's rows and the training labels as one table. A sentence that is in both has one row."""
    unknown = np.full((len(claimbuster_rows), len(OUTPUTS) - 2), np.nan)
    table = dict(zip(claimbuster_rows.texts, np.hstack([claimbuster_rows.targets, unknown]), strict=True))
    own = spoken("train") + written("train")
    for text, targets in zip(own.texts, own.targets, strict=True):
        table[text] = np.where(np.isnan(targets), table.get(text, targets), targets)
    return Rows.of(list(table), list(table.values())).without(held_out_texts())


def _targets(label: Label) -> list[float]:
    claim = float(label.get("claim", np.nan))
    desk = [int(label["rating"]) / 100, label["needs_context"] == "y", *(label["kind"] == kind for kind in KINDS)]
    return [claim, claim or np.nan, *desk]  # A look-alike may be factual or not.
