"""The project's own labels, under training/labels: model-labelled by its guide, for what a desk would assign."""

import csv
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from checkworthy.finetune.rows import Rows
from checkworthy.results import KINDS
from training.data import sources
from training.workspace import ROOT

OUTPUTS = ("checkworthy", "factual", "assignable", "needs_context", *KINDS)
"""What the debate models give, in order. The first two are ClaimBuster's labels."""
FILES = ("spoken", "speech", "written", "languages/spoken", "languages/written")
"""What every model may learn from. Any other file is for the recipes that name it, and has no held-out row."""
Label = Mapping[str, str]


@cache
def read(name: str) -> list[dict[str, str]]:
    """The rows of one of the label files."""
    with (ROOT / "labels" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def labels(name: str, split: str) -> list[dict[str, str]]:
    """`held-out` has whole events that `train` has not, or sentences that were written without sight of the others."""
    return [label for label in read(name) if label["split"] == split]


def rows(name: str, split: str) -> Rows:
    return rows_of(labels(name, split))


def rows_of(found: Sequence[Label]) -> Rows:
    """A written sentence stands in its label file, and a real one is looked up in its source."""
    texts = [label.get("text") or sources.text_at(label["source"], label["position"]) for label in found]
    return Rows.of(texts, [_targets(label) for label in found])


def claims(name: str) -> Rows:
    """A file that says of real sentences only whether each is a claim."""
    texts = [sources.text_at(label["source"], label["position"]) for label in read(name)]
    return Rows.of(texts, [int(label["claim"]) for label in read(name)])


def language_of(label: Label) -> str:
    """A speech file's name begins with its language."""
    folder, _, name = label.get("source", "").partition("/")
    return label.get("language") or (name[:2] if folder == "speech" else "en")


def held_out_events() -> set[str]:
    return {sources.event_at(label["source"], label["position"]) for label in labels("spoken", "held-out")}


def held_out_texts() -> list[str]:
    """What no model may learn from, with a label or without."""
    return [text for name in FILES for text in rows(name, "held-out").texts]


def joined(claimbuster_rows: Rows, further: Sequence[str] = ()) -> Rows:
    """ClaimBuster's rows and the training labels as one table. A sentence that is in both has one row."""
    unknown = np.full((len(claimbuster_rows), len(OUTPUTS) - 2), np.nan)
    table = dict(zip(claimbuster_rows.texts, np.hstack([claimbuster_rows.targets, unknown]), strict=True))
    own = rows_of([label for name in dict.fromkeys([*FILES, *further]) for label in labels(name, "train")])
    for text, targets in zip(own.texts, own.targets, strict=True):
        table[text] = np.where(np.isnan(targets), table.get(text, targets), targets)
    return Rows.of(list(table), list(table.values())).without(held_out_texts())


def _targets(label: Label) -> list[float]:
    claim = float(label.get("claim", np.nan))
    desk = [int(label["rating"]) / 100, label["needs_context"] == "y", *(label["kind"] == kind for kind in KINDS)]
    return [claim, claim or np.nan, *desk]  # A look-alike may be factual or not.
