"""Prints the weights of fact_checks/ranking.py and match_probability.py, and what each threshold would give.

All are chosen on the earlier transcripts alone. Each part rests on the one before: copy its figures in and run again.
"""

from datetime import date

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.fact_checks.data import READINGS, pairs, politifact, query_at, rows_of
from checkworthy.fact_checks import match_probability, ranking
from checkworthy.same_claim import Judge, Statement, guards, network

PENALTY = 0.02
SCALES = np.array([1, 10, 10, 1])
"""Cosines vary a tenth as much as the rest, and would be penalised more."""
COLUMNS = ("same_claim", "sample", "transcript")
SOON_AFTER = range(-1, 11)
"""Days. A fact-check of the very speech quotes it, and would flatter its speaker and every threshold."""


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
        and _days_after(row["transcript"], checks.index.columns["date"][one.row]) not in SOON_AFTER
    ]
    scaled = np.array([values for _, values in read]) * SCALES
    same, sample, transcript = (np.array([row[name] for row, _ in read]) for name in COLUMNS)
    model = LogisticRegression().fit(scaled, same == "1")
    weights = (model.coef_[0] * SCALES).round(1).tolist()
    print(dict(zip(match_probability.WEIGHTS, weights, strict=True)), model.intercept_.round(1))
    held_out = cross_val_predict(model, scaled, same, groups=transcript, cv=GroupKFold(10), method="predict_proba")
    for least in (0.6, 0.7, 0.75, 0.8):
        called = same[(held_out[:, 1] >= least) & (sample == "likely")] == "1"
        print(f"From {least}: {called.sum()} of {len(called)} are the same claim (cross-validated by transcript)")


def _days_after(transcript: str, day: str) -> int:
    return (date.fromisoformat(day) - date.fromisoformat(transcript[:8])).days


def print_silence() -> None:
    """Of high-scoring sentences for which a model read nothing relevant among the nearest."""
    entries = [row for row in rows_of(READINGS / "earlier_entries.csv") if row["relevant"] == "0"]
    found = politifact().judged([query_at(row["transcript"], int(row["line"])) for row in entries])
    best = np.array([max(match_probability.closeness(one.evidence) for one in near) for near in found])
    for least in (0.15, 0.19, 0.25):
        print(f"Worth a look from {least}: {(best < least).sum()} of {len(best)} show nothing")


def print_repeats() -> None:
    """Of near pairs that pass the guards."""
    judge, rows, found = Judge.load(), rows_of(READINGS / "earlier_repeats.csv"), []
    for row in rows:
        places = (row["transcript"], row["line"]), (row["other_transcript"], row["other_line"])
        said = [(query_at(name, int(line)), name) for name, line in places]
        statements = [Statement(query.text, (query.speaker or "").split()[-1], name) for query, name in said]
        one, other = map(judge.read(statements).__getitem__, statements)
        apart = guards.about_another(one.statement, one.wording, other.statement, other.wording)
        found.append(0 if apart or guards.conflict(one, other) else judge.probabilities(one, other)[network.SHARED])
    same = np.array([row["same_claim"] == "1" for row in rows])
    for least in (0.4, 0.5, 0.6, 0.7):
        called = same[np.array(found) >= least]
        print(f"Shared from {least}: {called.sum()} of {same.sum()} found, and {(~called).sum()} wrongly")


if __name__ == "__main__":
    print(ranking_weights())
    print_match_weights()
    print_silence()
    print_repeats()
