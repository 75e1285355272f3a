"""Finds the fact-checks nearest to a sentence, by meaning and by words together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from usearch.index import MetricKind, search

from checkworthy.fact_checks.encoder import Encoder, in_8_bits
from checkworthy.fact_checks.store import Index
from checkworthy.fact_checks.wording.claims import MAX_CHARS
from checkworthy.fact_checks.wording.terms import terms_of

WEIGHTS = {"claim": 9.9, "title": 3.7, "words": 2.9, "speaker": 2.1, "before": 5.0, "after": 6.1, "words_before": 2.1}
"""What `python -m benchmarks.fact_checks.fit` gives, rounded."""
_ARTICLE_SHARE = 0.5
"""An article's words can only raise a fact-check, so one without an article loses nothing."""
_FROM_EACH_SEARCH = 50
_DISTANCES_AT_ONCE = 2_000_000
"""An exact search holds the distance from each query to each vector."""


@dataclass(frozen=True, slots=True)
class Query:
    """A sentence, who said it, and the sentences on either side."""

    text: str
    speaker: str | None = None
    before: str = ""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Candidates:
    """The fact-checks that any search found for one query, with a value of each of `WEIGHTS` for each."""

    rows: np.ndarray
    signals: dict[str, np.ndarray]
    own_score: float
    """About what a fact-check of the very sentence would score."""

    @property
    def scores(self) -> np.ndarray:
        """Higher is nearer."""
        return np.sum([weight * self.signals[name] for name, weight in WEIGHTS.items()], axis=0)


def candidates(index: Index, encoder: Encoder, queries: Sequence[Query], threads: int) -> Iterator[Candidates]:
    """For each query, in order. What one gets does not depend on the others."""
    texts = list(dict.fromkeys(text for query in queries for text in (query.text, query.before, query.after)))
    vectors = dict(zip(texts, encoder.embed(texts), strict=True))
    alone = np.array([vectors[query.text] for query in queries])
    around = np.array([WEIGHTS["before"] * vectors[q.before] + WEIGHTS["after"] * vectors[q.after] for q in queries])
    nearest = _nearest(index, alone, threads)
    if (with_context := np.flatnonzero(around.any(axis=1))).size:
        blended = ((WEIGHTS["claim"] + WEIGHTS["title"]) * alone + around)[with_context]
        for place, rows in zip(with_context, _nearest(index, blended, threads), strict=True):
            nearest[place] = np.append(nearest[place], rows)
    for query, rows in zip(queries, nearest, strict=True):
        yield _described(index, query, rows, *(vectors[text] for text in (query.text, query.before, query.after)))


def _nearest(index: Index, queries: np.ndarray, threads: int) -> list[np.ndarray]:
    """By an exact search of claim and title side by side."""
    table = index.vectors.reshape(len(index.vectors), -1)
    if len(table) <= _FROM_EACH_SEARCH:
        return [np.arange(len(table))] * len(queries)
    asked = in_8_bits(np.hstack([WEIGHTS["claim"] * queries, WEIGHTS["title"] * queries]))
    step = max(_DISTANCES_AT_ONCE // len(table), 1)
    found = (
        search(table, asked[start : start + step], _FROM_EACH_SEARCH, MetricKind.Cos, exact=True, threads=threads)
        for start in range(0, len(asked), step)
    )
    return [rows.astype(np.int64) for matches in found for rows in np.atleast_2d(matches.keys)]


def _described(
    index: Index, query: Query, rows: np.ndarray, vector: np.ndarray, before: np.ndarray, after: np.ndarray
) -> Candidates:
    terms = terms_of(query.text[:MAX_CHARS])
    words = index.claim_words.scores(terms)
    words += _ARTICLE_SHARE * np.maximum(index.article_words.scores(terms) - words, 0)
    words_before = index.claim_words.scores(set(terms_of(query.before[-MAX_CHARS:])) - set(terms))
    sharing = np.flatnonzero(words)
    if len(sharing) > _FROM_EACH_SEARCH:
        sharing = sharing[np.argpartition(-words[sharing], _FROM_EACH_SEARCH)[:_FROM_EACH_SEARCH]]
    rows = np.union1d(rows, sharing)
    stored = index.vectors[rows].astype(np.float32)
    stored /= np.maximum(np.linalg.norm(stored, axis=-1, keepdims=True), 1)
    both, speaker = stored.mean(axis=1), _surname(query.speaker)
    signals = {
        "claim": stored[:, 0] @ vector,
        "title": stored[:, 1] @ vector,
        "words": words[rows],
        "speaker": np.array([bool(speaker) and _surname(index.columns["claimant"][row]) == speaker for row in rows]),
        "before": both @ before,
        "after": both @ after,
        "words_before": words_before[rows],
    }
    own = {"claim": 1, "title": 1, "words": index.claim_words.own_score(terms), "speaker": bool(speaker)}
    own |= {"before": max(vector @ before, 0), "after": max(vector @ after, 0)}
    return Candidates(rows, signals, float(sum(WEIGHTS[name] * value for name, value in own.items())))


@lru_cache(maxsize=10_000)
def _surname(name: str | None) -> str:
    """Of "SEN. ANA MORENO, I-VT" as of "Ana Moreno (mayor)"."""
    words = re.findall(r"[^\W\d_]+", re.split(r"[,(]", (name or "")[:200].casefold())[0])
    return next((word for word in reversed(words) if word not in ("jr", "sr", "ii", "iii")), "")
