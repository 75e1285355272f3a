"""Prints the weights of fact_checks/, and what each threshold there and in same_claim/judge.py would give.

All are chosen on the earlier transcripts alone. Each part rests on the one before: copy its figures in and run again.
Name the parts to run, or none for all.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.fact_checks.data import READINGS, pairs, politifact, query_at, rows_of, transcripts
from benchmarks.fact_checks.repeats import table
from checkworthy.fact_checks import match_probability, ranking
from checkworthy.same_claim import Judge, Statement, guards, judge, network
from training.same_claim.pairs import TARGETS, marked_pairs, near_misses, plain

PENALTY = 0.02
UNPENALISED = 100
COLUMNS = ("same_claim", "sample", "transcript")
SOON_AFTER = range(-1, 11)
"""Days. A fact-check of the very speech quotes it, and would flatter its speaker and every threshold."""


def print_ranking_weights() -> None:
    checks, asked = politifact(), pairs(later=False)
    ids, queries = np.array(checks.index.columns["id"]), [pair.query for pair in asked]
    search = ranking.Search(checks.index, checks.index.vectors, lambda texts: checks.encoder.embed(texts, 1))
    lists = [
        (np.column_stack([near.signals[name] for name in ranking.WEIGHTS]), np.isin(ids[near.rows], list(pair.wanted)))
        for near, pair in zip(search.candidates(queries), asked, strict=True)
    ]
    print(dict(zip(ranking.WEIGHTS, _likeliest(lists).round(1).tolist(), strict=True)))
    lists = [
        (
            np.array([(ranking.score(one.evidence), one.evidence["judge"]) for one in near]),
            np.isin(ids[[one.row for one in near]], list(pair.wanted)),
        )
        for near, pair in zip(checks.judged(queries), asked, strict=True)
    ]
    of_search, of_judge = _likeliest(lists)
    print(f"The judge's weight: {of_judge / of_search:.2f}")


def _likeliest(lists: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The weights that make the paired fact-checks most probable among each sentence's candidates."""

    def loss(weights: np.ndarray) -> float:
        misses = (-log_softmax(signals @ weights)[wanted].mean() for signals, wanted in lists if wanted.any())
        return float(sum(misses) + PENALTY * weights @ weights)

    return minimize(loss, np.ones(lists[0][0].shape[1]), method="L-BFGS-B").x


def print_match_weights() -> None:
    """A model read pairs in `bands` of likeness, random `near` ones, those that an earlier rule called `likely`, and
    for `random` sentences all that might be. The last tell what share of likely matches will be right."""
    checks, readings = politifact(), rows_of(READINGS / "earlier_matches.csv")
    found = checks.judged([query_at(row["transcript"], int(row["line"])) for row in readings])
    read = [
        (row, [one.evidence[name] for name in match_probability.WEIGHTS])
        for row, near in zip(readings, found, strict=True)
        for one in near
        if checks.index.columns["id"][one.row] == row["fact_check"]
        and _days_after(row["transcript"], checks.index.columns["date"][one.row]) not in SOON_AFTER
    ]
    evidence, model = np.array([values for _, values in read]), LogisticRegression(C=UNPENALISED, max_iter=1000)
    same, sample, transcript = (np.array([row[name] for row, _ in read]) for name in COLUMNS)
    weights = model.fit(evidence, same == "1").coef_[0].round(2).tolist()
    print(dict(zip(match_probability.WEIGHTS, weights, strict=True)), model.intercept_.round(1))
    held_out = cross_val_predict(model, evidence, same, groups=transcript, cv=GroupKFold(10), method="predict_proba")
    for least in (0.6, 0.65, 0.7, 0.75, 0.8):
        called = same[(held_out[:, 1] >= least) & (sample == "random")] == "1"
        print(f"From {least}: {called.sum()} of {len(called)} are the same claim (cross-validated by transcript)")


def _days_after(transcript: str, day: str) -> int:
    return (date.fromisoformat(day) - date.fromisoformat(transcript[:8])).days


def print_silence() -> None:
    """Of high-scoring sentences for which a model read nothing relevant among the nearest."""
    entries = [row for row in rows_of(READINGS / "earlier_entries.csv") if row["relevant"] == "0"]
    found = politifact().judged([query_at(row["transcript"], int(row["line"])) for row in entries])
    best = np.array([max(match_probability.closeness(one.evidence) for one in near) for near in found])
    for least in (0.16, 0.18, 0.2, 0.22, 0.24):
        print(f"Worth a look from {least}: {(best < least).sum()} of {len(best)} show nothing")


def print_repeats() -> None:
    """earlier_groups.csv is marked as the judge's own groups are, and choosing_pairs.tsv as its written ones."""
    by_date, real = {name[:8]: name for name in transcripts()}, []
    for row in rows_of(READINGS / "earlier_groups.csv"):
        places = [(by_date[place[:8]], int(place[9:])) for place in row["places"].split()]
        said = [(query_at(name, line), name) for name, line in places]
        statements = [Statement(query.text, (query.speaker or "").split()[-1].lower(), name) for query, name in said]
        real += marked_pairs(list(zip(statements, row["claims"].split(), strict=True)))
    same, (evidence, allowed) = np.array([TARGETS[label][network.SHARED] for *_, label in real], bool), _weighed(real)
    values = np.array(list(map(itemgetter(*judge.WEIGHTS), evidence)))
    model = LogisticRegression(C=UNPENALISED).fit(values[allowed], same[allowed])
    print(dict(zip(judge.WEIGHTS, model.coef_[0].round(2).tolist(), strict=True)), model.intercept_.round(2))
    written = defaultdict(list)
    for row in table("choosing_pairs.tsv"):
        claim, language = plain(row["text"]), row["language"]
        others = [("reworded", row["reworded"]), *(("minimal", miss) for miss, _ in near_misses(row["text"]))]
        for kind, other in others:
            written[f"{language} {kind}"].append([Statement(text, "A", "", language) for text in (claim, other)])
    weighed = {"real": (evidence, allowed)} | {name: _weighed(asked) for name, asked in written.items()}
    for least in (0.5, 0.6, 0.7, 0.8):
        folded = {
            name: (np.array([*map(judge.sharing, each)]) >= least) & free for name, (each, free) in weighed.items()
        }
        called = same[folded.pop("real")]
        counts = ", ".join(f"{name} {each.sum()} of {len(each)}" for name, each in folded.items())
        print(f"Shared from {least}: {called.sum()} of {same.sum()} found, and {(~called).sum()} wrongly; {counts}")


def _weighed(asked: Sequence[Sequence[Any]]) -> tuple[list[dict[str, float]], np.ndarray]:
    """Each pair's evidence, and whether the guards let it be folded."""
    loaded, evidence, allowed = Judge.load([asked[0][0].language]), [], []
    read = loaded.read(statement for pair in asked for statement in pair[:2])
    for first, second, *_ in asked:
        one, other = read[first], read[second]
        evidence.append(loaded.evidence(one, other))
        allowed.append(not guards.keep_apart(one, other))
    return evidence, np.array(allowed)


if __name__ == "__main__":
    parts = {"ranking": print_ranking_weights, "matches": print_match_weights}
    parts |= {"silence": print_silence, "repeats": print_repeats}
    for name in sys.argv[1:] or parts:
        parts[name]()
