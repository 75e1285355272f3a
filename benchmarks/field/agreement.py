"""Whether a score means what it says, and is the same in any batch and on any processor."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import expit

from benchmarks import common
from benchmarks.field import accuracy, peers
from checkworthy import Detector
from checkworthy.artifacts import registry
from checkworthy.evaluation.metrics import summarize
from checkworthy.finetune.calibration import platt
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.runtimes.model import Model
from training import name_shift
from training.data import claimbuster


def measure() -> dict[str, Any]:
    texts = common.debate_texts() + claimbuster.hard_split().texts
    default, accurate = (Detector.load(name, device="cpu") for name in ("default", "accurate"))
    in_float32, few = default.model.in_torch().probabilities(texts), texts[::10]
    models = {
        "default": _shipped(default, texts, in_float32),
        "accurate": _shipped(accurate, few, accurate.model.in_torch().probabilities(few)),
    }
    usual = peers.usual_export().score
    together = usual(texts)
    models["default, exported the usual way"] = {
        "sentences": len(texts),
        "alone": _gap(together, [usual([text])[0] for text in texts]),
        "float32": _gap(together, in_float32),
    }
    return {"models": models}


def _shipped(detector: Detector, texts: list[str], in_float32: list[float]) -> dict[str, Any]:
    together = detector.probabilities(texts)
    return {
        "sentences": len(texts),
        "calibration_error": _calibration_error(detector.info.name),
        "alone": _gap(together, [detector.probabilities([text])[0] for text in texts]),
        "float32": _gap(together, in_float32),
        "shortcut": _shortcut(detector, texts, together),
        "names": name_shift.shifts(detector, claimbuster.reserved_texts()),
    }


def _shortcut(detector: Detector, texts: list[str], together: list[float]) -> dict[str, int]:
    """The flags without the early exit or the prefilter, and how many of them it loses."""
    artifact = registry.find(detector.name)
    network = artifact.manifest.network.model_copy(update={"exit_below": None})
    manifest = artifact.manifest.model_copy(update={"network": network, "prefilter": None})
    whole = Model.open(replace(artifact, manifest=manifest), "cpu", usable_cores())
    flagged, kept = (np.array(scores) >= detector.threshold for scores in (whole.probabilities(texts), together))
    return {"flags": int(flagged.sum()), "lost": int((flagged & ~kept).sum())}


def _calibration_error(name: str) -> float:
    """The shipped calibration was fitted on these debates, so each is calibrated anew on the other three."""
    hard, sizes = claimbuster.hard_split(), [len(rows) for rows in claimbuster.hard_debates().values()]
    log_odds = accuracy.log_odds(accuracy.scores(peers.shipped(name), hard))
    debates, calibrated = np.repeat(range(len(sizes)), sizes), np.zeros(len(hard))
    for left_out in (debates == debate for debate in range(len(sizes))):
        scale, bias = platt(log_odds[~left_out], hard.labels[~left_out])
        calibrated[left_out] = expit(log_odds[left_out] * scale + bias)
    return summarize(hard.labels, calibrated, 0.5)["calibration_error"]


def _gap(first: list[float], second: list[float]) -> float:
    return float(np.abs(np.subtract(first, second)).max())
