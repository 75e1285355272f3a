"""What `checkworthy train` does to the list of a simulated desk, which decides on the top entries of real debates.

One desk keeps what professional fact-checkers did check. The other keeps what is about health. They decide on the
CheckThat! 2021 training debates, and their lists are measured on its dev debates.
"""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import sem

from benchmarks import common
from checkworthy import Detector, Result
from checkworthy.evaluation.labels import Example
from checkworthy.evaluation.metrics import average_precision
from checkworthy.finetune.own_labels import Choices, train_own
from checkworthy.shortlist.priority import prioritised
from training.shortlist_figures import Checked, held_out_labels, transcripts_2021

DECISIONS = (60, 200, 1000)
_ENTRIES, _KEPT_SHARE = 40, 0.15
_HEALTH = re.compile(
    r"health|medic|obamacare|insur|hospital|doctor|drug|vaccin|virus|covid|cancer|disease|patient|premium|opioid", re.I
)
DESKS: dict[str, Callable[[Result, int], bool]] = {
    "as fact-checkers did": lambda _, checked: bool(checked),
    "health": lambda result, _: result.flagged and bool(_HEALTH.search(result.text)),
}


def measure() -> dict[str, Any]:
    start, dev = Detector.load("default"), transcripts_2021("dev")
    listed = [
        entry
        for debate in transcripts_2021("train")
        for entry in sorted(zip(_ranked(start, debate), debate.labels, strict=True), key=lambda e: -e[0].priority)[
            :_ENTRIES
        ]
    ]
    listed = [listed[place] for place in np.random.default_rng(0).permutation(len(listed))]
    before, figures = [_ranked(start, debate) for debate in dev], {}
    for desk, keeps in DESKS.items():
        wanted = [list(map(keeps, results, debate.labels)) for results, debate in zip(before, dev, strict=True)]
        decided = [Example(entry[0].text, int(keeps(*entry)), row) for row, entry in enumerate(listed)]
        dismissed, kept = ([example for example in decided if example.label == label] for label in (0, 1))
        for count in DECISIONS:
            examples = kept[: round(count * _KEPT_SHARE)]
            examples += dismissed[: count - len(examples)]
            with tempfile.TemporaryDirectory() as folder:
                train_own(examples, Path(folder, "ours"), Choices())
                trained = Detector.load(Path(folder, "ours"))
            old, new = _precisions(wanted, before), _precisions(wanted, [_ranked(trained, debate) for debate in dev])
            figures[f"{desk}, {count}"] = {
                "kept": sum(example.label for example in examples),
                "map_before": float(old.mean()),
                "map_after": float(new.mean()),
                "standard_error": float(sem(new - old)),
                "kind_kappa": held_out_labels(trained)["kind_kappa"],
            }
    return {"kind_kappa_before": held_out_labels(start)["kind_kappa"], "desks": figures}


def _ranked(detector: Detector, debate: Checked) -> list[Result]:
    plan = detector.plan(debate.sentences)
    assessments = detector.assess(plan.texts)
    return prioritised(plan.results(assessments), assessments)


def _precisions(wanted: list[list[bool]], ranked: list[list[Result]]) -> np.ndarray:
    pairs = ((labels, results) for labels, results in zip(wanted, ranked, strict=True) if any(labels))
    return np.array([average_precision(labels, [result.priority for result in results]) for labels, results in pairs])


if __name__ == "__main__":
    common.save("own_labels", measure())
