"""Whether likeness to earlier fact-checks improves a shortlist's order, on the CheckThat! 2021 debates.

Likeness is a sentence's highest cosine with a claim that was made at least a month before the transcript. It is added
to the log-odds of the best 60 priorities, as many as a shortlist has time to embed. The weight is chosen on the lab's
training transcripts and reported on its development ones. Give a model's name or folder to try another than `default`.
"""

import sys
from datetime import datetime, timedelta

import numpy as np
from scipy.special import logit
from sklearn.metrics import average_precision_score

from benchmarks.common import DATA, save
from benchmarks.fact_checks.data import politifact, transcripts
from checkworthy import Detector, Sentence
from checkworthy.fact_checks.likeness import BEST_OF_A_FILE, likeness
from checkworthy.shortlist.priority import prioritised

WEIGHTS = (0, 1, 2, 4, 8, 16)


def measured(name: str, detector: Detector) -> np.ndarray:
    """Average precision, and the checked sentences among the first 15, at each weight."""
    rows, checks = transcripts()[name], politifact()
    plan = detector.plan([Sentence(place, row[2], row[1]) for place, row in enumerate(rows)], any_language=True)
    assessments = detector.assess(plan.texts)
    odds = logit(
        np.clip([said.priority for said in prioritised(plan.results(assessments), assessments)], 1e-9, 1 - 1e-9)
    )
    latest = (datetime.strptime(name[:8], "%Y%m%d") - timedelta(30)).date().isoformat()
    earlier = checks.index.vectors[np.array(checks.index.columns["date"]) < latest, 0]
    best, like = np.argsort(-odds)[:BEST_OF_A_FILE], np.zeros(len(rows))
    like[best] = likeness(checks.encoder.embed([rows[place][2] for place in best]), earlier)
    checked = np.array([row[3].strip() == "1" for row in rows])
    orders = (odds + weight * like for weight in WEIGHTS)
    return np.array([(average_precision_score(checked, by), checked[np.argsort(-by)[:15]].sum()) for by in orders])


if __name__ == "__main__":
    model = Detector.load(*sys.argv[1:2])
    train, dev = (
        np.array([measured(path.stem, model) for path in sorted((DATA / "checkthat2021-debates" / part).glob("*.tsv"))])
        for part in ("train", "dev")
    )
    chosen = int(train[:, :, 0].mean(axis=0).argmax())
    figures = {
        part: {
            "map": found[:, [0, chosen], 0].mean(axis=0).round(3).tolist(),
            "checked_in_first_15": found[:, [0, chosen], 1].sum(axis=0).astype(int).tolist(),
            "standard_error_of_gain": round((found[:, chosen, 0] - found[:, 0, 0]).std(ddof=1) / len(found) ** 0.5, 3),
        }
        for part, found in (("train", train), ("dev", dev))
    }
    save("fact_checks/priority", {"model": model.info.fingerprint, "weights": [0, WEIGHTS[chosen]], **figures})
