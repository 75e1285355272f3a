"""Token attributions merged into the user's own words."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from checkworthy.explain.gradients import integrate
from checkworthy.languages import word_spans
from checkworthy.results import Attribution
from checkworthy.runtimes.model import Model
from checkworthy.text.encoding import Window


@dataclass(frozen=True, slots=True)
class Attributed:
    """A text with a weight for each of its words."""

    text: str
    words: list[Attribution]
    error: float
    deciding: list[int]
    """The words that the network read in the window that gave the score. No more than a window holds, so reducing a
    text word by word takes a bounded number of steps however many invisible words it has."""


def attribute(model: Model, texts: Sequence[str]) -> list[Attributed]:
    """Each word's share of its text's log-odds, by integrated gradients."""
    windows = _deciding_windows(model, texts)
    attributed = []
    integrated = model.torch.within_memory(lambda: integrate(model, windows))
    for text, window, tokens in zip(texts, windows, integrated, strict=True):
        spans = word_spans(text)
        ends = [end for _, end in spans]
        weights = np.zeros(len(spans))
        read = []
        for origin, weight in zip(window.origins or (), tokens.weights, strict=True):
            if origin >= 0 and spans:
                # A token of white space goes to the word after it.
                read.append(min(bisect_right(ends, origin), len(spans) - 1))
                weights[read[-1]] += weight
        words = [
            Attribution(text[start:end], start, end, weight)
            for (start, end), weight in zip(spans, weights.round(5).tolist(), strict=True)
        ]
        deciding = sorted(set(read)) or list(range(min(len(words), 1)))
        attributed.append(Attributed(text, words, round(tokens.error, 5) if words else 0.0, deciding))
    return attributed


def _deciding_windows(model: Model, texts: Sequence[str]) -> list[Window]:
    """Each text's highest window."""
    windows = model.encoding.windows(texts, origins=True)
    several = {owner for owner, count in Counter(window.owner for window in windows).items() if count > 1}
    deciding = {window.owner: window for window in windows}
    rivals = [window for window in windows if window.owner in several]
    for position in np.argsort(model.log_odds(rivals), kind="stable"):
        deciding[rivals[position].owner] = rivals[position]
    return list(deciding.values())
