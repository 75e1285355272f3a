"""The shortlists of the English debate models, and how far their labels can be trusted."""

import re
from collections import Counter
from typing import Any

from benchmarks.field import peers
from training import shortlist_figures as figures
from training.data import desk_labels


def measure() -> dict[str, Any]:
    models = {}
    for name in ("default", "accurate", "released/default", "released/accurate"):
        detector = peers.load(name)
        models[re.sub("released/(.*)", r"\1 of 0.2.0", name)] = {
            "test_2019": figures.ranking(detector, figures.transcripts_2019()),
            "other_subjects": figures.other_subjects(detector),
            "labels": figures.held_out_labels(detector),
        }
    files = ("spoken", "speech", "likely", "written")
    counts = {name: Counter(label["split"] for label in desk_labels.read(name)) for name in files}
    return {"models": models, "second_reading": figures.second_reading(), "labels": counts}
