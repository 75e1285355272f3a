"""Prints the weights of fact_checks/ranking.py and fact_checks/likely.py, fitted on the earlier transcripts alone."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.fact_checks.data import READINGS, pairs, politifact, query_at, rows_of
from checkworthy.fact_checks import likely, ranking
from checkworthy.same_claim.wording.claims import Wording

PENALTY = 0.02
COLUMNS = ("same_claim", "sample", "transcript")


def ranking_weights() -> dict[str, float]:
    """Those that make the paired fact-checks most probable among each sentence's candidates."""
    checks, asked = politifact(), pairs(later=False)
    ids = np.array(checks.index.columns["id"])
    found = ranking.candidates(checks.index, checks.encoder, [pair.query for pair in asked])
    lists = [
        (np.column_stack([near.signals[name] for name in ranking.WEIGHTS]), np.isin(ids[near.rows], list(pair.wanted)))
        for near, pair in zip(found, asked, strict=True)
    ]

    def loss(weights: np.ndarray) -> float:
        misses = (-log_softmax(signals @ weights)[wanted].mean() for signals, wanted in lists if wanted.any())
        return float(sum(misses) + PENALTY * weights @ weights)

    fitted = minimize(loss, np.array(list(ranking.WEIGHTS.values())), method="L-BFGS-B").x
    return dict(zip(ranking.WEIGHTS, fitted.round(1).tolist(), strict=True))


def print_likely_weights() -> None:
    """A model read two samples of pairs: one in `bands` of likeness, and a random one of those that are `near`."""
    checks, readings = politifact(), rows_of(READINGS / "earlier_matches.csv")
    columns, queries = checks.index.columns, [query_at(row["transcript"], int(row["line"])) for row in readings]
    rows = [columns["id"].index(row["fact_check"]) for row in readings]
    vectors = [
        checks.encoder.embed(texts) for texts in ([q.text for q in queries], [columns["claim"][r] for r in rows])
    ]
    found = [
        likely.evidence(
            Wording.of(query.text),
            Wording.of(columns["claim"][row]),
            cosine,
            ranking.same_speaker(query.speaker, columns["claimant"][row]),
        )
        for query, row, cosine in zip(queries, rows, (vectors[0] * vectors[1]).sum(axis=1), strict=True)
    ]
    values = np.array([list(evidence.values()) for evidence in found], float)
    kept = values[:, 0] >= likely.LEAST_COSINE
    same, sample, transcript = (np.array([row[name] for row in readings])[kept] for name in COLUMNS)
    same, spread = same == "1", values[kept].std(axis=0)
    model = LogisticRegression().fit(scaled := values[kept] / spread, same)
    print(dict(zip(found[0], (model.coef_[0] / spread).round(1).tolist(), strict=True)), model.intercept_.round(1))
    held_out = cross_val_predict(model, scaled, same, groups=transcript, cv=GroupKFold(10), method="predict_proba")
    for least in (0.6, 0.7, 0.8, 0.9):
        called = same[(held_out[:, 1] >= least) & (sample == "near")]
        print(f"From {least}: {called.sum()} of {len(called)} are the same claim (cross-validated by transcript)")


if __name__ == "__main__":
    print(ranking_weights())
    print_likely_weights()
