"""`multilingual` in each language: on model-labelled speech and on tweets that people labelled; and its start-up."""

import re
import subprocess
import sys
from itertools import groupby
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import common
from checkworthy import Detector
from checkworthy.evaluation.metrics import summarize
from checkworthy.finetune.rows import Rows
from checkworthy.languages import language_code
from training import workspace
from training.data import desk_labels, names, speech
from training.tweets import checkthat

_NAMED_SENTENCES = 150
_STARTS = {
    "multilingual": "from checkworthy import Detector; Detector.load('multilingual', device='cpu').score(TEXTS)",
    "xlm-r": f"import transformers as t; t.pipeline('text-classification', '{common.XLM_R}', device='cpu')(TEXTS)",
}
_MEASURED = """
TEXTS = ["El paro ha subido un 12 % desde 2019."]
{}
# Not ru_maxrss, which starts at the peak of the process that started this one.
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def measure() -> dict[str, Any]:
    multilingual, default = (Detector.load(name, device="cpu") for name in ("multilingual", "default"))
    spoken, tweets = _held_out("languages/spoken"), workspace.read_json(workspace.RESULTS / "tweets" / "shipped.json")
    written = desk_labels.rows("languages/written", "held-out")
    return {
        "yardstick": _figures(default, spoken["en"]),
        "spoken": {code: _figures(multilingual, rows) for code, rows in spoken.items()},
        "name_shift": {code: _name_shift(multilingual, code) for code in spoken if code != "en"},
        "written": _figures(multilingual, written) | {"languages": len(_held_out("languages/written"))},
        "tweets": {
            language_code(language): {
                "multilingual": _figures(multilingual, checkthat.lab_file(language, "1A", "dev_test")),
                "tweets-checkworthy": tweets["1A"][language]["model"]["average_precision"],
            }
            for language in checkthat.LANGUAGES
        },
    }


def start_up() -> dict[str, Any]:
    """A new process that scores one sentence. The first run fills the caches, and is not counted."""
    figures = {}
    for name, code in _STARTS.items():
        command = [sys.executable, "-c", _MEASURED.format(code)]
        runs = [common.timed(lambda command=command: subprocess.check_output(command)) for _ in range(2)]
        figures[name] = {"seconds": runs[-1][0], "megabytes": float(runs[-1][1])}
    return figures


def _held_out(name: str) -> dict[str, Rows]:
    """Many of the White House's sentences are from fact sheets, so the English yardstick is Australia's speech."""
    labels = [label for label in desk_labels.labels(name, "held-out") if "white-house" not in label.get("source", "")]
    labels.sort(key=desk_labels.language_of)
    return {code: desk_labels.rows_of(list(group)) for code, group in groupby(labels, desk_labels.language_of)}


def _figures(detector: Detector, rows: Rows) -> dict[str, float]:
    scores = np.array(detector.probabilities(rows.texts))
    found = summarize(rows.labels, scores, detector.threshold)
    return {key: found[key] for key in ("average_precision", "recall", "precision")} | {
        "sentences": len(rows),
        "claims": int(rows.labels.sum()),
        "roc_auc": float(roc_auc_score(rows.labels, scores)),
    }


def _name_shift(detector: Detector, code: str) -> float | None:
    """The most that one party's name lifts or lowers the mean score of held-out sentences, beside the mean of all."""
    parties = names.abroad()[code, "party"]
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(parties, key=len, reverse=True)))})\b")
    said = ((source, *said) for source in speech.sources(code) for said in speech.read(source))
    texts = [text for source, document, text in said if speech.is_held_out(source, document) and named.search(text)]
    if not texts:
        return None
    copies = ([named.sub(party, text) for text in texts[:_NAMED_SENTENCES]] for party in parties)
    means = [np.mean(detector.probabilities(some)) for some in copies]
    return float(np.abs(means - np.mean(means)).max())
