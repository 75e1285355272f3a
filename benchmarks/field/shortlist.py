"""The shortlists of the two shipped debate models, and how far their labels can be trusted."""

from collections import Counter
from typing import Any

from checkworthy import Detector
from training import shortlist_figures as figures
from training.data import desk_labels


def measure() -> dict[str, Any]:
    models = {}
    for name in ("default", "accurate"):
        detector = Detector.load(name, device="cpu")
        models[name] = {
            "test_2019": figures.ranking(detector, figures.transcripts_2019()),
            "dev_2021": figures.ranking(detector, figures.transcripts_2021("dev")),
            "other_subjects": figures.other_subjects(detector),
            "labels": figures.held_out_labels(detector),
        }
    counts = {name: Counter(label["split"] for label in desk_labels.read(name)) for name in ("spoken", "written")}
    return {"models": models, "second_reading": figures.second_reading(), "labels": counts}
