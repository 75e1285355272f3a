"""Measured on the dev splits: whether each language should have its own threshold, and the models' speed."""

import time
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
    model = Model.open(Artifact.open(folder), "cpu", 1)
    parts = {name: checkthat.rows(data.model_copy(update={"languages": (name,)}), "dev") for name in data.languages}
    texts = [text for part in parts.values() for text in part.texts]
    targets = np.concatenate([part.targets for part in parts.values()])
    languages = np.repeat(list(parts), [len(part) for part in parts.values()])
    outputs = model.raw_outputs(texts)
    thresholds = {}
    for column, subtask in enumerate(data.subtasks):
        known = ~np.isnan(targets[:, column])
        given = outputs[known, column], targets[known, column].astype(int), languages[known]
        thresholds[subtask] = cross_validate(*given, checkthat.LAB_METRICS[subtask])
    return {"thresholds": thresholds, "speed": speed(model, texts)}


def speed(model: Model, texts: list[str]) -> float:
    """Tweets to a CPU-second, on an even sample of `texts`."""
    sample, start = texts[:: len(texts) // _TIMED_TWEETS + 1], time.process_time()
    model.probabilities(sample)
    return len(sample) / (time.process_time() - start)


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
