"""Whether two statements make the same claim: a small network over an encoder's states, and the guards."""

import math
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from checkworthy.artifacts import hub
from checkworthy.artifacts.weights import unpack
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.same_claim import guards, network
from checkworthy.same_claim.encoder import FILES, Encoder
from checkworthy.same_claim.reading import Reading
from checkworthy.same_claim.search import in_8_bits
from checkworthy.same_claim.statement import Statement

SHIPPED = Path(__file__).with_name("shipped")
ENGLISH, MULTILINGUAL = "english-3", "multilingual-1"
"""The judges' names, which are stored with their vectors. Another encoder needs another name."""
ENGLISH_BASE = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
MULTILINGUAL_BASE = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
WEIGHTS, BIAS = {"network": 0.7, "detail": 1.9, "one_voice": 1.0}, -0.4
"""Of the log-odds that two statements share a claim. People repeat themselves more than they do each other.
These and the next are as `python -m benchmarks.fact_checks.fit` chooses them."""
LEAST_SHARED, LEAST_COVERED, LEAST_LIKELY = 0.6, 0.6, 0.6
_USUAL_DETAIL = {ENGLISH: 0.9, MULTILINGUAL: 1.2}
"""The median between real sentences that share a claim. The multilingual encoder finds all words more alike."""
_CERTAIN = 10.0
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
    detail: float
    """How much they have in common, where 0 is what real repeats have. At -0.5 it is a word, and may be chance."""


class Judge:
    """Threads may share it. It keeps no text."""

    least_cosine = 0.45
    """Between `vectors`. Below it a pair is seldom `likely`."""
    least_repeat_cosine = 0.57
    """Below it a pair is seldom a `repeat`."""

    def __init__(self, name: str, encoder: Encoder, weights: Mapping[str, np.ndarray], threads: int) -> None:
        self.name, self.encoder, self.width = name, encoder, encoder.width
        self._usual_detail = _USUAL_DETAIL[name]
        self._network, self._threads = network.Network(weights), threads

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
        tokens = self.encoder.tokens([statement.text for statement in distinct])
        states = self.encoder.states((own.ids.tolist() for own in tokens), self._threads)
        readings = map(Reading.of, distinct, tokens, states, map(self._network.senses, states))
        return dict(zip(distinct, readings, strict=True))

    def verdict(self, said: Reading, earlier: Reading) -> Verdict:
        """The other half."""
        apart = guards.keep_apart(said, earlier)
        if said.statement.plain == earlier.statement.plain:
            return Verdict(not apart, not apart, True, 1.0, self._detail(said, earlier, said.likeness(earlier)))
        if self.name == ENGLISH and {said.wording.language.code, earlier.wording.language.code} != {"en"}:
            return Verdict(False, False, False, 0.0, -self._usual_detail)
        evidence = self.evidence(said, earlier)
        shares = sharing(evidence) >= LEAST_SHARED and not apart
        covered = _probability(evidence["covered"]) >= LEAST_COVERED
        repeat = shares and covered and guards.has_every_figure(earlier.wording, said.wording)
        likely = round(_probability(evidence["likely"]), 4)
        return Verdict(repeat, shares, shares or likely >= LEAST_LIKELY, likely, evidence["detail"])

    def evidence(self, said: Reading, earlier: Reading) -> dict[str, float]:
        """The network's log-odds and a value for each of `WEIGHTS`, before any guard."""
        likeness = said.likeness(earlier)
        found = self._network.log_odds(said.side, earlier.side, likeness).clip(-_CERTAIN, _CERTAIN).tolist()
        ours, theirs = said.statement.speaker, earlier.statement.speaker
        return {
            "network": found[network.SHARED],
            "covered": found[network.COVERED],
            "likely": found[network.LIKELY],
            "detail": self._detail(said, earlier, likeness),
            "one_voice": float(ours.casefold() == theirs.casefold()) if ours and theirs else 0.5,
        }

    def _detail(self, said: Reading, earlier: Reading, likeness: network.Likeness) -> float:
        return round(said.detail_shared_with(earlier, likeness) - self._usual_detail, 4)


def sharing(evidence: Mapping[str, float]) -> float:
    """The probability of a shared claim. Detail and voice only lower it: two texts that differ in a word have both."""
    weighed = BIAS + sum(weight * evidence[name] for name, weight in WEIGHTS.items())
    return _probability(min(weighed, evidence["network"]))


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


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


@cache
def _parts(multilingual: Path | None) -> tuple[Encoder, dict[str, np.ndarray]]:
    encoder = Encoder.of_pretrained(multilingual) if multilingual else Encoder.of_files(english_files())
    weights = unpack((SHIPPED / f"{MULTILINGUAL if multilingual else ENGLISH}.safetensors").read_bytes())
    return encoder, {name: np.asfortranarray(values) for name, values in weights.items()}  # They are used transposed.
