"""Each run's scores boiled down to the figures that are committed. No sentence of the data set is among them."""

from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_curve

from checkworthy.evaluation.metrics import summarize
from training.sheikhi.experiments import EXAMPLES, WORD_MODELS, Experiments, Run

METRICS = ("f1", "precision", "recall", "average_precision")
LONGEST = 80


def reductions(experiments: Experiments) -> dict[str, Any]:
    """Table 3, Figure 1 and the examples."""
    labels = experiments.rows.labels
    classes = {"NFS": labels == 0, "CFS": labels == 1}
    data = {"claims": experiments.rows} | {reducer: experiments.reduced_rows(reducer) for reducer in WORD_MODELS}
    found = {reducer: experiments.reductions(reducer) for reducer in WORD_MODELS}
    empty = {reducer: np.array([not text for text in found[reducer]["texts"]]) for reducer in WORD_MODELS}
    words = {name: np.array([min(len(text.split()), LONGEST) for text in rows.texts]) for name, rows in data.items()}
    return {
        "total": {name: int(rows.sum()) for name, rows in classes.items()},
        "empty": {
            reducer: {name: int(empty[reducer][rows].sum()) for name, rows in classes.items()}
            for reducer in WORD_MODELS
        },
        "lengths": {
            source: {name: np.bincount(counts[rows], minlength=LONGEST + 1).tolist() for name, rows in classes.items()}
            for source, counts in words.items()
        },
        "examples": [
            {"text": text} | {reducer: found[reducer]["others"][place] for reducer in WORD_MODELS}
            for place, text in enumerate(EXAMPLES)
        ],
    }


def figures(runs: list[Run]) -> list[dict[str, Any]]:
    """A record for each run and way of testing it, at the paper's threshold of 0.5.

    `matched_recall` is the recall at the precision that the run's twin has on whole text. The twin is the same detector
    trained on the unreduced claims of that split, and comes before it.
    """
    records, twins = [], {}
    for run in runs:
        kind = run["model"], run["setting"]
        if run["data"] == "claims":
            twins[kind] = _at_half(run["tests"]["whole"])["precision"]
        for name, test in run["tests"].items():
            about = {key: run[key] for key in ("model", "data", "setting", "seed")} | {"test": name}
            records.append(about | _at_half(test) | {"matched_recall": recall_at(test, twins[kind])})
            if "validation" in run["tests"] and name != "validation":
                records[-1]["tuned_f1"] = _tuned_f1(test, run["tests"]["validation"])
    return records


def recall_at(test: dict[str, list[float]], precision: float) -> float:
    """The highest recall of any threshold whose precision is at least `precision`."""
    precisions, recalls, _ = precision_recall_curve(test["labels"], test["scores"])
    return float(recalls[precisions >= precision - 1e-9].max())


def _at_half(test: dict[str, list[float]]) -> dict[str, float]:
    found = summarize(test["labels"], test["scores"], 0.5)
    return {metric: found[metric] for metric in METRICS}


def _tuned_f1(test: dict[str, list[float]], validation: dict[str, list[float]]) -> float:
    """F1 at the threshold that is best on the validation split, which tells a weak ranking from a poor threshold."""
    precision, recall, thresholds = precision_recall_curve(validation["labels"], validation["scores"])
    best = np.argmax((precision * recall / np.maximum(precision + recall, 1e-12))[:-1])
    return summarize(test["labels"], test["scores"], thresholds[best])["f1"]
