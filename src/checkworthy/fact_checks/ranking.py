"""Finds the fact-checks nearest to a sentence, by meaning and by words together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from checkworthy.fact_checks.encoder import Encoder, in_8_bits
from checkworthy.fact_checks.store import Index
from checkworthy.same_claim.wording.claims import MAX_CHARS
from checkworthy.same_claim.wording.terms import terms_of

WEIGHTS = {"claim": 10.4, "title": 3.0, "words": 2.7, "speaker": 2.3, "before": 6.1, "after": 7.1, "words_before": 1.9}
"""What `python -m benchmarks.fact_checks.fit` gives, rounded."""
_ARTICLE_SHARE = 0.5
"""An article's words can only raise a fact-check, so one without an article loses nothing."""
_FROM_EACH_SEARCH = 50
_ROWS_AT_ONCE = 4_096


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


def candidates(index: Index, encoder: Encoder, queries: Sequence[Query]) -> Iterator[Candidates]:
    """For each query, in order. What one gets does not depend on the others."""
    texts = list(dict.fromkeys(text for query in queries for text in (query.text, query.before, query.after)))
    vectors = dict(zip(texts, encoder.embed(texts), strict=True))
    alone = np.array([vectors[query.text] for query in queries])
    around = np.array([WEIGHTS["before"] * vectors[q.before] + WEIGHTS["after"] * vectors[q.after] for q in queries])
    found = _nearest(index, np.vstack([alone, (WEIGHTS["claim"] + WEIGHTS["title"]) * alone + around]))
    nearest = np.hstack([found[: len(queries)], found[len(queries) :]])
    for query, rows in zip(queries, nearest, strict=True):
        yield _described(index, query, rows, *(vectors[text] for text in (query.text, query.before, query.after)))


def _nearest(index: Index, queries: np.ndarray) -> np.ndarray:
    """An exact search of claim and title side by side: one matrix product, with no index to tune or to miss."""
    table = index.vectors.reshape(len(index.vectors), -1)
    # Sums of whole numbers this small are exact in float32, whatever order a batch makes BLAS add them in.
    asked = in_8_bits(np.hstack([WEIGHTS["claim"] * queries, WEIGHTS["title"] * queries])).astype(np.float32)
    rows, scores = [], []
    for start in range(0, len(table), _ROWS_AT_ONCE):
        products = asked @ table[start : start + _ROWS_AT_ONCE].astype(np.float32).T
        rows.append(start + (best := _highest(products)))
        scores.append(np.take_along_axis(products, best, axis=1))
    return np.take_along_axis(np.hstack(rows), _highest(np.hstack(scores)), axis=1)


def _highest(scores: np.ndarray) -> np.ndarray:
    """Where the best few stand along the last axis, in no order."""
    count = min(_FROM_EACH_SEARCH, scores.shape[-1])
    return np.argpartition(-scores, max(count - 1, 0))[..., :count]


def _described(
    index: Index, query: Query, rows: np.ndarray, vector: np.ndarray, before: np.ndarray, after: np.ndarray
) -> Candidates:
    terms = terms_of(query.text[:MAX_CHARS])
    words = index.claim_words.scores(terms)
    words += _ARTICLE_SHARE * np.maximum(index.article_words.scores(terms) - words, 0)
    words_before = index.claim_words.scores(set(terms_of(query.before[-MAX_CHARS:])) - set(terms))
    sharing = np.flatnonzero(words)
    rows = np.union1d(rows, sharing[_highest(words[sharing])])
    stored = index.vectors[rows].astype(np.float32)
    stored /= np.maximum(np.linalg.norm(stored, axis=-1, keepdims=True), 1)
    both, claimants = stored.mean(axis=1), index.columns["claimant"]
    signals = {
        "claim": stored[:, 0] @ vector,
        "title": stored[:, 1] @ vector,
        "words": words[rows],
        "speaker": np.array([bool(same_speaker(query.speaker, claimants[row])) for row in rows.tolist()]),
        "before": both @ before,
        "after": both @ after,
        "words_before": words_before[rows],
    }
    own = {"claim": 1, "title": 1, "words": index.claim_words.own_score(terms), "speaker": bool(query.speaker)}
    own |= {"before": max(vector @ before, 0), "after": max(vector @ after, 0)}
    return Candidates(rows, signals, float(sum(WEIGHTS[name] * value for name, value in own.items())))


def same_speaker(speaker: str | None, claimant: str | None) -> bool | None:
    """By surname, which is all that most transcripts give. None if either is unknown."""
    one, other = _surname(speaker), _surname(claimant)
    return one == other if one and other else None


@lru_cache(maxsize=10_000)
def _surname(name: str | None) -> str:
    """Of "SEN. ANA MORENO, I-VT" as of "Ana Moreno (mayor)"."""
    words = re.findall(r"[^\W\d_]+", re.split(r"[,(]", (name or "")[:200].casefold())[0])
    return next((word for word in reversed(words) if word not in ("jr", "sr", "ii", "iii")), "")
