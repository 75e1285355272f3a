"""How good a shortlist is: against what fact-checkers did check, and against the project's held-out labels."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import cohen_kappa_score, f1_score

from checkworthy import Detector, Sentence
from checkworthy.evaluation.metrics import average_precision
from checkworthy.results import KINDS
from checkworthy.shortlist.priority import prioritised
from training import workspace
from training.data import claimbuster, desk_labels

PLACES = 15


class Checked(NamedTuple):
    """A whole transcript, and for each sentence whether professional fact-checkers checked it."""

    sentences: list[Sentence]
    labels: np.ndarray


def transcripts_2019() -> list[Checked]:
    """The CheckThat! 2019 test transcripts, which are only reported on."""
    files = defaultdict(list)
    for record in claimbuster.table("checkthat2019/CT19-T1-Test.csv"):
        files[record["file_name"]].append((record["speaker"], record["text"], record["label"]))
    return list(map(_checked, files.values()))


def transcripts_2021(split: str) -> list[Checked]:
    """The CheckThat! 2021 debates, on which the weights of `priority` are chosen."""
    found = []
    for path in sorted((workspace.DATA / "checkthat2021-debates" / split).glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            found.append(_checked([row[1:] for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]))
    return found


def _checked(rows: Sequence[Sequence[str]]) -> Checked:
    sentences = [Sentence(index, text, speaker) for index, (speaker, text, _) in enumerate(rows)]
    return Checked(sentences, np.array([int(row[2]) for row in rows]))


def ranking(detector: Detector, transcripts: Sequence[Checked]) -> dict[str, Any]:
    """Mean average precision by priority and by score, and the checked sentences that lead a shortlist's entries."""
    each = []
    for sentences, labels in transcripts:
        plan = detector.plan_shortlist(sentences, top=PLACES)
        assessments = detector.assess(plan.texts)
        results = replace(plan, select=None).results(assessments)
        scores = np.array([result.score for result in results])
        each.append(
            {
                "by_priority": average_precision(labels, [r.priority or 0 for r in prioritised(results, assessments)]),
                "by_score": average_precision(labels, scores),
                "listed": int(sum(labels[entry.index] for entry in plan.results(assessments))),
                "listed_by_score": int(labels[np.argsort(-scores, kind="stable")[:PLACES]].sum()),
            }
        )
    means = {key: float(np.mean([one[key] for one in each])) for key in ("by_priority", "by_score")}
    sums = {key: sum(one[key] for one in each) for key in ("listed", "listed_by_score")}
    return means | sums | {"places": PLACES * len(each), "checked": int(sum(labels.sum() for _, labels in transcripts))}


def other_subjects(detector: Detector) -> dict[str, float]:
    """The share that is flagged of health claims from the web, and of the held-out written sentences."""
    health = (workspace.DATA / "healthver" / "dev_claims.txt").read_text(encoding="utf-8").splitlines()
    written = desk_labels.rows("written", "held-out")
    world = np.array([label["topic"] == "world" for label in desk_labels.labels("written", "held-out")])
    flagged, claims = np.array(detector.probabilities(written.texts)) >= detector.threshold, written.labels == 1
    return {
        "healthver": float(np.mean(np.array(detector.probabilities(health)) >= detector.threshold)),
        "written_claims": float(flagged[claims & ~world].mean()),
        "look_alikes": float(flagged[~claims & ~world].mean()),
        "world_claims": float(flagged[claims & world].mean()),
        "world_look_alikes": float(flagged[~claims & world].mean()),
    }


def held_out_labels(detector: Detector) -> dict[str, Any]:
    """The model's agreement with the held-out labels of real sentences."""
    labels = desk_labels.labels("spoken", "held-out")
    said = [
        {
            "rating": str(100 * (found.assignable or 0)),
            "kind": str(found.kind),
            "needs_context": "ny"[bool(found.needs_context)],
        }
        for found in detector.assess(desk_labels.rows_of(labels).texts)
    ]
    return _agreement(labels, said)


def second_reading() -> dict[str, Any]:
    """How far two independent readings of the same sentences agree."""
    first = {(label["source"], label["position"]): label for label in desk_labels.read("spoken")}
    second = desk_labels.read("second_reading")
    return _agreement([first[label["source"], label["position"]] for label in second], second)


def _agreement(first: Sequence[desk_labels.Label], second: Sequence[desk_labels.Label]) -> dict[str, Any]:
    ratings, kinds, context = (
        [[label[key] for label in labels] for labels in (first, second)] for key in ("rating", "kind", "needs_context")
    )
    return {
        "sentences": len(first),
        "rating_correlation": float(spearmanr(*np.array(ratings, dtype=float)).statistic),
        "kind_kappa": float(cohen_kappa_score(*kinds)),
        "kind_f1": dict(zip(KINDS, f1_score(*kinds, labels=KINDS, average=None).tolist(), strict=True)),
        "context_kappa": float(cohen_kappa_score(*context)),
        "context_f1": dict(zip("yn", f1_score(*context, labels=["y", "n"], average=None).tolist(), strict=True)),
    }
