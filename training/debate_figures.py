"""How a detector does on the debate sets that it was not trained on."""

from checkworthy import Detector
from checkworthy.evaluation.metrics import intervals, mean_average_precision, summarize
from training import name_shift, shortlist_figures
from training.data import claimbuster

_COLUMNS = {"f1": "F1", "precision": "Precision", "recall": "Recall", "average_precision": "Average precision"}
_SHORTLIST_TITLE = "Held-out sentences, against the project's model-labelled kinds and context"
NAMES_TITLE = "Change in score when a name is swapped, in flagged and borderline sentences of unseen debates"


def measure(detector: Detector) -> dict[str, dict[str, dict[str, float]]]:
    rows = claimbuster.dev_test_2024()
    scores = detector.probabilities(rows.texts)
    figures = summarize(rows.labels, scores, detector.threshold)
    bounds = intervals(rows.labels, scores, detector.threshold)
    debates = claimbuster.debates_2019().values()
    precision = mean_average_precision((debate.labels, detector.probabilities(debate.texts)) for debate in debates)
    tables = {
        "CheckThat! 2024 English dev-test (Hasanain et al.), at the model's threshold": {
            "Measured": {title: figures[key] for key, title in _COLUMNS.items()},
            "95% interval, from": {title: bounds[key][0] for key, title in _COLUMNS.items()},
            "95% interval, to": {title: bounds[key][1] for key, title in _COLUMNS.items()},
        },
        "CheckThat! 2019 test debates (Atanasova et al.): sentences that fact-checkers did check": {
            "Mean over the debates": {"Average precision": precision}
        },
        NAMES_TITLE: name_shift.shifts(detector, claimbuster.reserved_texts()),
    }
    if detector.model.manifest.ranking_outputs:
        tables[_SHORTLIST_TITLE] = _shortlist(detector)
    return {title: table for title, table in tables.items() if table}


def _shortlist(detector: Detector) -> dict[str, dict[str, float]]:
    found = shortlist_figures.held_out_labels(detector)
    return {"F1": found["kind_f1"] | {"needs context": found["context_f1"]["y"]}}
