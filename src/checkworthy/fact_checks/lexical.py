"""Search by words: BM25 over stems and figures."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import bm25s
import numpy as np

from checkworthy.same_claim.terms import terms_of

_PARTS = {
    "data_name": "data.npy",
    "indices_name": "indices.npy",
    "indptr_name": "indptr.npy",
    "vocab_name": "terms.json",
    "params_name": "settings.json",
}
_ONE_OCCURRENCE = 0.4
"""The share of a term's rarity that BM25 gives a text of average length for using it once: 1 / (1 + k1)."""


class LexicalIndex:
    """Scores are in units of the rarest possible term, so that they compare between small and large archives."""

    def __init__(self, bm25: bm25s.BM25) -> None:
        self._bm25, self._count = bm25, bm25.scores["num_docs"]
        self._rarest = self._rarity(0)

    @staticmethod
    def files(name: str) -> list[str]:
        """What `write` leaves in a folder."""
        return [f"{name}.{part}" for part in _PARTS.values()]

    @classmethod
    def write(cls, texts: Iterable[str], languages: Sequence[str], folder: Path, name: str) -> None:
        """Index the texts, in files that begin with `name`."""
        numbers = {"": 0}  # A text without terms holds this one, which no search asks for.
        documents = [
            [numbers.setdefault(term, len(numbers)) for term in terms] or [0]
            for terms in map(terms_of, texts, languages)
        ]
        bm25 = bm25s.BM25()
        bm25.index(bm25s.tokenization.Tokenized(documents, numbers), show_progress=False)
        bm25.save(folder, show_progress=False, **dict(zip(_PARTS, cls.files(name), strict=True)))

    @classmethod
    def read(cls, folder: Path, name: str) -> "LexicalIndex":
        """Open what `write` wrote."""
        return cls(bm25s.BM25.load(folder, show_progress=False, **dict(zip(_PARTS, cls.files(name), strict=True))))

    def scores(self, terms: Iterable[str]) -> np.ndarray:
        """Of every indexed text. A term counts once, however often it is given."""
        known = self._bm25.get_tokens_ids(sorted(set(terms)))
        return self._bm25.get_scores_from_ids(known) / self._rarest if known else np.zeros(self._count, np.float32)

    def own_score(self, terms: Sequence[str]) -> float:
        """What a text of just these terms would score."""
        starts = self._bm25.scores["indptr"]
        known = self._bm25.get_tokens_ids(sorted(set(terms)))
        rarity = sum(self._rarity(starts[term + 1] - starts[term]) for term in known) / self._rarest
        return _ONE_OCCURRENCE * (rarity + len(set(terms)) - len(known))

    def _rarity(self, texts: int) -> float:
        return float(np.log((self._count + 1) / (texts + 0.5)))
