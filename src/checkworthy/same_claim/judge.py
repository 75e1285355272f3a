"""Whether two statements make the same claim."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from checkworthy.results import Result
from checkworthy.same_claim.rules import repeats
from checkworthy.same_claim.rules_claim import Claim
from checkworthy.same_claim.search import in_8_bits
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.wording.terms import terms_of


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a statement and an earlier one."""

    repeat: bool
    """A desk loses nothing by seeing the statement only under the earlier one. Doubt means no."""
    shares_claim: bool
    """They make the same claim, though the statement may say more. True of every repeat."""
    likely: bool
    """The same claim, or a changed or denied form of it: a fact-check of the one bears on the other."""
    probability: float
    """Of `likely`, from 0 to 1."""


class Judge:
    """Threads may share it."""

    name, width, least_cosine = "words-1", 384, 0.45

    @classmethod
    def load(cls, languages: Iterable[str | None] = ()) -> "Judge":
        """The judge for texts in these languages."""
        return cls()

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """A row of `width` bytes for each text, to store and to give to `nearest`."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        for row, text in zip(vectors, texts, strict=True):
            for term in set(terms_of(text)):
                row += np.random.default_rng(zlib.crc32(term.encode())).standard_normal(self.width)
        return in_8_bits(vectors)

    def compare(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Verdict]:
        """A verdict for each statement and earlier one."""
        verdicts = []
        for pair in pairs:
            said, earlier = (Claim.of(Result(0, one.text, 1, True, one.speaker, file=one.source)) for one in pair)
            repeat = repeats(said, earlier)
            shared = repeat or repeats(earlier, said)
            verdicts.append(Verdict(repeat, shared, shared, float(shared)))
        return verdicts
