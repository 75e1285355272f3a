"""Input reduction (Sheikhi et al. 2023, section 3): drop the least important word until the label would flip.

Attributions are computed once, on the whole text. The order of removal is then known in advance, and the shortened
texts of many sentences can be scored together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from checkworthy.explain.attribution import Attributed
from checkworthy.results import Reduction
from checkworthy.runtimes.model import Model

_ROUND = 512
"""Shortened texts worth scoring at once. With fewer sentences than this, each looks several removals ahead."""


@dataclass(slots=True)
class _Reducing:
    source: Attributed
    flagged: bool
    score: float
    order: list[int]
    """The words that may stay, least important first."""
    removed: int
    """How many of them are gone; -1 while the words outside the deciding window are still there too."""

    def spans(self, removed: int) -> list[tuple[int, int]]:
        words = self.source.words
        spans: list[tuple[int, int]] = []
        previous = None
        for position in range(len(words)) if removed < 0 else sorted(self.order[removed:]):
            start = spans.pop()[0] if previous == position - 1 else words[position].start
            spans.append((start, words[position].end))
            previous = position
        return spans

    def text(self, removed: int) -> str:
        return " ".join(self.source.text[start:end] for start, end in self.spans(removed))


def reduce(
    model: Model, attributed: Sequence[Attributed], scores: Sequence[float], threshold: float
) -> list[Reduction]:
    """`scores` are the model's own for the whole texts."""
    states = [_start(source, score, threshold) for source, score in zip(attributed, scores, strict=True)]
    active = [state for state in states if state.order]
    while active:
        ahead = min(max(_ROUND // len(active), 1), 8)
        trials = [
            (state, removed, state.text(removed))
            for state in active
            for removed in range(state.removed + 1, min(state.removed + ahead, len(state.order)) + 1)
        ]
        flipped = set()
        for (state, removed, text), score in zip(trials, model.probabilities([t for _, _, t in trials]), strict=True):
            if (bool(text) and score >= threshold) != state.flagged:
                flipped.add(id(state))
            elif id(state) not in flipped:
                state.removed, state.score = removed, score
        active = [state for state in active if id(state) not in flipped and state.removed < len(state.order)]
    return [
        Reduction(state.text(state.removed), state.spans(state.removed), state.score, state.removed == len(state.order))
        for state in states
    ]


def _start(source: Attributed, score: float, threshold: float) -> _Reducing:
    flagged = bool(source.words) and score >= threshold
    toward_label = 1 if flagged else -1
    order = sorted(source.deciding, key=lambda position: toward_label * source.words[position].weight)
    return _Reducing(source, flagged, score, order, 0 if len(order) == len(source.words) else -1)
