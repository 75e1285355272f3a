"""Search by words: BM25 over stems and figures."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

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

    def __init__(self, folder: Path, name: str) -> None:
        """Open what `write` wrote. Importing bm25s only to read its arrays would slow every command."""
        *arrays, terms, settings = (folder / file for file in self.files(name))
        self._scores, self._texts, self._starts = map(np.load, arrays)
        self._numbers: dict[str, int] = json.loads(terms.read_bytes())
        self._count: int = json.loads(settings.read_bytes())["num_docs"]
        self._rarest = self._rarity(0)

    @staticmethod
    def files(name: str) -> list[str]:
        """What `write` leaves in a folder."""
        return [f"{name}.{part}" for part in _PARTS.values()]

    @classmethod
    def write(cls, texts: Iterable[str], languages: Sequence[str], folder: Path, name: str) -> None:
        """Index the texts, in files that begin with `name`."""
        import bm25s

        numbers = {"": 0}  # A text without terms holds this one, which no search asks for.
        documents = [
            [numbers.setdefault(term, len(numbers)) for term in terms] or [0]
            for terms in map(terms_of, texts, languages)
        ]
        bm25 = bm25s.BM25()
        bm25.index(bm25s.tokenization.Tokenized(documents, numbers), show_progress=False)
        bm25.save(folder, show_progress=False, **dict(zip(_PARTS, cls.files(name), strict=True)))

    def scores(self, terms: Iterable[str]) -> np.ndarray:
        """Of every indexed text. A term counts once, however often it is given."""
        scores = np.zeros(self._count, np.float32)
        for uses in self._uses(terms):
            scores[self._texts[uses]] += self._scores[uses]
        return scores / self._rarest

    def own_score(self, terms: Sequence[str]) -> float:
        """What a text of just these terms would score."""
        known = self._uses(terms)
        rarity = sum(self._rarity(uses.stop - uses.start) for uses in known) / self._rarest
        return _ONE_OCCURRENCE * (rarity + len(set(terms)) - len(known))

    def _uses(self, terms: Iterable[str]) -> list[slice]:
        """For each term that is known, where the arrays list the texts that have it."""
        numbers = [self._numbers[term] for term in sorted(set(terms)) if term in self._numbers]
        return [slice(*self._starts[number : number + 2]) for number in numbers]

    def _rarity(self, texts: int) -> float:
        return float(np.log((self._count + 1) / (texts + 0.5)))
