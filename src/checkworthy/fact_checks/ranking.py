"""Finds the fact-checks nearest to a sentence, by meaning and by words together."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from checkworthy.fact_checks.store import Index
from checkworthy.same_claim.search import highest, in_8_bits, nearest, unit_length
from checkworthy.same_claim.terms import terms_of
from checkworthy.same_claim.wording import MAX_CHARS

WEIGHTS = {
    "claim": 7.5,
    "title": 3.4,
    "words": 2.7,
    "speaker": 1.8,
    "prominence": 0.2,
    "before": 4.5,
    "after": 2.5,
    "words_around": 2.1,
}
"""What `python -m benchmarks.fact_checks.fit` gives, rounded."""
EARLIER = 4
"""Sentences in `Query.earlier`."""
_ARTICLE_SHARE = 0.5
"""An article's words can only raise a fact-check, so one without an article loses nothing."""
_FROM_EACH_SEARCH = 50
_LEAST_CROWDING = 0.2
"""Unrelated claims come this near."""


@dataclass(frozen=True, slots=True)
class Query:
    """A sentence, who said it, and the sentences on either side."""

    text: str
    speaker: str | None = None
    before: str = ""
    after: str = ""
    language: str | None = None
    """None is taken for English."""
    earlier: str = ""
    """What led up to `before`. Only its words count."""
    worth: float = 0.7
    """A detector's score. A text without one is taken for an ordinary claim."""


@dataclass(frozen=True)
class Candidates:
    """The fact-checks that any search found for one query, with a value of each of `WEIGHTS` for each."""

    rows: np.ndarray
    signals: dict[str, np.ndarray]
    own_score: float
    """About what a fact-check of the very sentence would score."""

    @cached_property
    def scores(self) -> np.ndarray:
        """Higher is nearer."""
        return score(self.signals)

    @cached_property
    def crowding(self) -> float:
        """The cosine of the fifth nearest claim: how near one comes that is only on the subject."""
        return float(np.sort(np.append(self.signals["claim"], [_LEAST_CROWDING] * 5))[-5])


@dataclass(frozen=True)
class Search:
    """An index with one encoder's vectors, and which of its fact-checks may be shown."""

    index: Index
    vectors: np.ndarray
    embed: Callable[[Sequence[str]], np.ndarray]
    shown: np.ndarray | None = None

    def candidates(self, queries: Sequence[Query]) -> list[Candidates]:
        """For each query, in order. What one gets does not depend on the others."""
        texts = list(dict.fromkeys(text for query in queries for text in (query.text, query.before, query.after)))
        vectors = dict(zip(texts, self.embed(texts), strict=True))
        alone, before, after = (
            np.array([vectors[getattr(query, part)] for query in queries]) for part in ("text", "before", "after")
        )
        around = (WEIGHTS["claim"] + WEIGHTS["title"]) * alone + WEIGHTS["before"] * before + WEIGHTS["after"] * after
        found = np.hstack(np.split(self._nearest(np.vstack([alone, around])), 2))
        return list(map(self._described, queries, found, alone, before, after))

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """Claim and title side by side, and their rows in the index."""
        table, rows = self.vectors.reshape(len(self.vectors), -1), np.arange(len(self.vectors))
        return (table, rows) if self.shown is None else (table[self.shown], rows[self.shown])

    def _nearest(self, queries: np.ndarray) -> np.ndarray:
        table, rows = self._table
        asked = in_8_bits(np.hstack([WEIGHTS["claim"] * queries, WEIGHTS["title"] * queries]))
        return rows[nearest(asked, table, _FROM_EACH_SEARCH)[0]]

    def _described(
        self, query: Query, rows: np.ndarray, vector: np.ndarray, before: np.ndarray, after: np.ndarray
    ) -> Candidates:
        index, terms = self.index, terms_of(query.text[:MAX_CHARS], query.language)
        words = index.claim_words.scores(terms)
        words += _ARTICLE_SHARE * np.maximum(index.article_words.scores(terms) - words, 0)
        around = f"{query.earlier} {query.before}"[-MAX_CHARS:] + f" {query.after[:MAX_CHARS]}"
        words_around = index.claim_words.scores(set(terms_of(around, query.language)) - set(terms))
        sharing = np.flatnonzero(words if self.shown is None else words * self.shown)
        rows = np.union1d(rows, sharing[highest(words[sharing], _FROM_EACH_SEARCH)])
        stored = unit_length(self.vectors[rows].astype(np.float32))
        both, claimants = stored.mean(axis=1), index.columns["claimant"]
        signals = {
            "claim": stored[:, 0] @ vector,
            "title": stored[:, 1] @ vector,
            "words": words[rows],
            "speaker": np.array([bool(same_speaker(query.speaker, claimants[row])) for row in rows.tolist()]),
            "prominence": index.prominence[rows],
            "before": both @ before,
            "after": both @ after,
            "words_around": words_around[rows],
        }
        own = {"claim": 1, "title": 1, "words": index.claim_words.own_score(terms), "speaker": bool(query.speaker)}
        own |= {"before": max(vector @ before, 0), "after": max(vector @ after, 0)}
        return Candidates(rows, signals, float(sum(WEIGHTS[name] * value for name, value in own.items())))


def score(signals: Mapping[str, Any]) -> Any:
    """Of one candidate's values, or of arrays of them."""
    return sum(weight * signals[name] for name, weight in WEIGHTS.items())


def same_speaker(speaker: str | None, claimant: str | None) -> bool | None:
    """By surname, which is all that most transcripts give. None if either is unknown."""
    one, other = _surname(speaker), _surname(claimant)
    return one == other if one and other else None


@lru_cache(maxsize=10_000)
def _surname(name: str | None) -> str:
    """Of "SEN. ANA MORENO, I-VT" as of "Ana Moreno (mayor)"."""
    words = re.findall(r"[^\W\d_]+", re.split(r"[,(]", (name or "")[:200].casefold())[0])
    return next((word for word in reversed(words) if word not in ("jr", "sr", "ii", "iii")), "")
