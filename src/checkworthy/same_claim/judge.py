"""Whether two statements make the same claim: a small network over an encoder's states, and the guards."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from checkworthy.artifacts import hub
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.same_claim import guards, network
from checkworthy.same_claim.alignment import Reading, aligned
from checkworthy.same_claim.encoder import FILES, Encoder
from checkworthy.same_claim.search import in_8_bits
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.wording import Wording

SHIPPED = Path(__file__).with_name("shipped")
ENGLISH, MULTILINGUAL = "english-2", "multilingual-1"
"""The judges' names, which are stored with their vectors. Another encoder needs another name."""
ENGLISH_BASE = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
MULTILINGUAL_BASE = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
# Probabilities, chosen on folds that were read for it and on `python -m benchmarks.fact_checks.fit`.
LEAST_SHARED, LEAST_COVERED, LEAST_LIKELY = 0.6, 0.7, 0.6
LEAST_SHARED_WITH_A_STATISTIC = 0.3
_PAIRS_AT_ONCE = 500
_loading = threading.Lock()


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
    """Of `likely`, from 0 to 1, going by the two texts alone."""


class Judge:
    """Threads may share it. It keeps no text."""

    least_cosine = 0.45
    """Between `vectors`. Below it a pair is seldom `likely`."""
    least_repeat_cosine = 0.6
    """Below it a pair is seldom a `repeat`."""

    def __init__(self, name: str, encoder: Encoder, weights: Mapping[str, np.ndarray], threads: int) -> None:
        self.name, self.encoder, self.width = name, encoder, encoder.width
        self._weights, self._threads = weights, threads

    @classmethod
    def load(cls, languages: Iterable[str | None] = (), *, threads: int | None = None) -> "Judge":
        """The judge for texts in these languages. It downloads nothing.

        Without the multilingual encoder on this machine it is the English one, which in another language finds only
        what is repeated word for word.
        """
        base = hub.local_base(*MULTILINGUAL_BASE) if set(languages) - {"en", None} else None
        with _loading:
            return cls(MULTILINGUAL if base else ENGLISH, *_parts(base), threads or usable_cores())

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """A row of `width` bytes for each text, to store and to give to `nearest`."""
        return in_8_bits(self.encoder.embed(texts, self._threads))

    def compare(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Verdict]:
        """A verdict for each statement and earlier one. It does not depend on the other pairs."""
        verdicts = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            some = pairs[start : start + _PAIRS_AT_ONCE]
            readings = self.read(statement for pair in some for statement in pair)
            verdicts += [self.verdict(readings[said], readings[earlier]) for said, earlier in some]
        return verdicts

    def read(self, statements: Iterable[Statement]) -> dict[Statement, Reading]:
        """The costly half of `compare`, for a caller that sets one statement against many."""
        distinct = list(dict.fromkeys(statements))
        tokens = self.encoder.tokens([statement.text for statement in distinct], self._threads)
        return dict(zip(distinct, map(Reading.of, distinct, tokens), strict=True))

    def verdict(self, said: Reading, earlier: Reading) -> Verdict:
        """The other half."""
        apart = guards.about_another(said.statement, said.wording, earlier.statement, earlier.wording)
        if said.statement.plain == earlier.statement.plain:
            return Verdict(not apart, not apart, True, 1.0)
        if self.name == ENGLISH and {said.wording.language.code, earlier.wording.language.code} != {"en"}:
            return Verdict(False, False, False, 0.0)
        found = self.probabilities(said, earlier).tolist()
        shares = (
            found[network.SHARED] >= _least_shared(said.wording, earlier.wording)
            and not apart
            and not guards.conflict(said, earlier)
        )
        covered = found[network.COVERED] >= LEAST_COVERED and guards.has_every_figure(earlier.wording, said.wording)
        probability = round(found[network.LIKELY], 4)
        return Verdict(shares and covered, shares, shares or probability >= LEAST_LIKELY, probability)

    def probabilities(self, one: Reading, other: Reading) -> np.ndarray:
        """The network's outputs, before any guard."""
        senses = [reading.states.astype(np.float32) @ self._weights["projection"] for reading in (one, other)]
        summaries = [
            network.summary(
                np,
                self._weights,
                {"words": side.words, "whole": side.whole[None], "mask": np.ones((len(side.words), 1), np.float32)}
                | {"senses": own, "partner_senses": others[:, side.partners]},
            )
            for side, own, others in zip(aligned(one, other), senses, senses[::-1], strict=True)
        ]
        return 1 / (1 + np.exp(-network.log_odds(np, self._weights, *summaries).mean(axis=0).clip(-30, 30)))


def load_in_background() -> None:
    """Lets a command load the English judge on another core while it reads and scores."""

    def load() -> None:
        with suppress(Exception):  # Whoever needs the judge loads it again, and gets the error.
            Judge.load()

    if usable_cores() > 1:
        threading.Thread(target=load, name="judge").start()


def english_files() -> dict[str, bytes]:
    """The encoder that ships with the package."""
    return {name: (SHIPPED / name).read_bytes() for name in FILES}


def _least_shared(one: Wording, other: Wording) -> float:
    shared = set(guards.statistics(one)) & set(guards.statistics(other))
    return LEAST_SHARED_WITH_A_STATISTIC if shared else LEAST_SHARED


@cache
def _parts(multilingual: Path | None) -> tuple[Encoder, dict[str, np.ndarray]]:
    encoder = Encoder.of_pretrained(multilingual) if multilingual else Encoder.of_files(english_files())
    return encoder, load_file(SHIPPED / f"{MULTILINGUAL if multilingual else ENGLISH}.safetensors")
