"""Prints the weights of fact_checks/ranking.py and match_probability.py, chosen on the earlier transcripts alone."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.fact_checks.data import READINGS, pairs, politifact, query_at, rows_of
from checkworthy.fact_checks import match_probability, ranking

PENALTY = 0.02
SCALES = np.array([1, 10, 10, 1])
"""Cosines vary a tenth as much as the rest, and would be penalised more."""
COLUMNS = ("same_claim", "sample", "transcript")


def ranking_weights() -> dict[str, float]:
    """Those that make the paired fact-checks most probable among each sentence's candidates."""
    checks, asked = politifact(), pairs(later=False)
    ids = np.array(checks.index.columns["id"])
    search = ranking.Search(checks.index, checks.index.vectors, lambda texts: checks.encoder.embed(texts, 1))
    found = search.candidates([pair.query for pair in asked])
    lists = [
        (np.column_stack([near.signals[name] for name in ranking.WEIGHTS]), np.isin(ids[near.rows], list(pair.wanted)))
        for near, pair in zip(found, asked, strict=True)
    ]

    def loss(weights: np.ndarray) -> float:
        misses = (-log_softmax(signals @ weights)[wanted].mean() for signals, wanted in lists if wanted.any())
        return float(sum(misses) + PENALTY * weights @ weights)

    fitted = minimize(loss, np.array(list(ranking.WEIGHTS.values())), method="L-BFGS-B").x
    return dict(zip(ranking.WEIGHTS, fitted.round(1).tolist(), strict=True))


def print_match_weights() -> None:
    """A model read pairs in `bands` of likeness, random `near` ones, and those that a looser rule called `likely`."""
    checks, readings = politifact(), rows_of(READINGS / "earlier_matches.csv")
    found = checks.judged([query_at(row["transcript"], int(row["line"])) for row in readings])
    read = [
        (row, [one.evidence[name] for name in match_probability.WEIGHTS])
        for row, near in zip(readings, found, strict=True)
        for one in near
        if checks.index.columns["id"][one.row] == row["fact_check"]
    ]
    scaled = np.array([values for _, values in read]) * SCALES
    same, sample, transcript = (np.array([row[name] for row, _ in read]) for name in COLUMNS)
    model = LogisticRegression().fit(scaled, same == "1")
    weights = (model.coef_[0] * SCALES).round(1).tolist()
    print(dict(zip(match_probability.WEIGHTS, weights, strict=True)), model.intercept_.round(1))
    held_out = cross_val_predict(model, scaled, same, groups=transcript, cv=GroupKFold(10), method="predict_proba")
    for least in (0.5, 0.6, 0.7, 0.8):
        called = same[(held_out[:, 1] >= least) & (sample == "likely")] == "1"
        print(f"From {least}: {called.sum()} of {len(called)} are the same claim (cross-validated by transcript)")


if __name__ == "__main__":
    print(ranking_weights())
    print_match_weights()
