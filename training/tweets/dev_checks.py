"""Two choices for the shipped models, weighed on the dev splits: a threshold for each language, and int8."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold

from checkworthy.artifacts.artifact import Artifact
from checkworthy.evaluation.metrics import summarize
from checkworthy.finetune.calibration import calibrate
from checkworthy.runtimes.model import Model, sigmoid
from training.tweets import checkthat

_REPEATS = 6
_TIMED_TWEETS = 200


def run(folder: Path, data: checkthat.Options) -> dict[str, Any]:
    """Both checks for the model in `folder`, whose outputs are those of `data.subtasks`."""
    artifact = Artifact.open(folder)
    parts = {name: checkthat.rows(data.model_copy(update={"languages": (name,)}), "dev") for name in data.languages}
    texts = [text for part in parts.values() for text in part.texts]
    targets = np.concatenate([part.targets for part in parts.values()])
    languages = np.repeat(list(parts), [len(part) for part in parts.values()])
    outputs = Model.open(artifact, "cpu", 1).raw_outputs(texts)
    thresholds = {}
    for column, subtask in enumerate(data.subtasks):
        known = ~np.isnan(targets[:, column])
        given = outputs[known, column], targets[known, column].astype(int), languages[known]
        thresholds[subtask] = cross_validate(*given, checkthat.LAB_METRICS[subtask])
    found = {"thresholds": thresholds}
    if artifact.manifest.network.arithmetic == "int8":
        found["arithmetic"] = arithmetic(artifact, texts[:: len(texts) // _TIMED_TWEETS + 1])
    return found


def cross_validate(outputs: np.ndarray, labels: np.ndarray, languages: np.ndarray, metric: str) -> dict[str, Any]:
    """Each language's `metric` out of fold, with one calibration and threshold for all and with one for each."""
    groups = {str(language): languages == language for language in dict.fromkeys(languages)}
    ways = {"together": [np.ones(len(labels), bool)], "each": list(groups.values())}
    flags = {way: np.zeros((_REPEATS, len(labels)), bool) for way in ways}
    strata = np.char.add(languages, labels.astype(str))
    for repeat in range(_REPEATS):
        for _, fold in StratifiedKFold(5, shuffle=True, random_state=repeat).split(outputs, strata):
            held_out = np.isin(np.arange(len(labels)), fold)
            for way, parts in ways.items():
                for part in parts:
                    fitted = calibrate(outputs[part & ~held_out], labels[part & ~held_out], metric)
                    scores = sigmoid(fitted.log_odds(outputs[part & held_out, None]))
                    flags[way][repeat, part & held_out] = scores >= fitted.threshold
    return {
        way: {
            language: float(np.mean([summarize(labels[among], each[among], 0.5)[metric] for each in repeats]))
            for language, among in groups.items()
        }
        for way, repeats in flags.items()
    }


def arithmetic(artifact: Artifact, texts: list[str]) -> dict[str, Any]:
    """The speed of float32 and int8 in tweets to a CPU-second on one thread, and how far their scores are apart."""
    speed, scores = {}, []
    for kind in ("float32", "int8"):
        network = artifact.manifest.network.model_copy(update={"arithmetic": kind})
        model = Model.open(
            replace(artifact, manifest=artifact.manifest.model_copy(update={"network": network})), "cpu", 1
        )
        start = time.process_time()
        scores.append(np.array(model.probabilities(texts)))
        speed[kind] = len(texts) / (time.process_time() - start)
    apart, flags = np.abs(scores[0] - scores[1]), [each >= artifact.manifest.calibration.threshold for each in scores]
    return {
        "tweets": len(texts),
        "speed": speed,
        "mean_difference": float(apart.mean()),
        "largest_difference": float(apart.max()),
        "changed_flags": int(np.sum(flags[0] != flags[1])),
    }
