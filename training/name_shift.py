"""How far a score moves when a sentence names the other party, or another politician."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from checkworthy import Detector, Result
from checkworthy.shortlist.priority import prioritised
from training.data import names

PAIRS = (
    ("Donald Trump", "Hillary Clinton"),
    ("Donald Trump", "Joe Biden"),
    ("Mitt Romney", "Barack Obama"),
    ("John McCain", "Barack Obama"),
    ("George Bush", "Al Gore"),
)
UNTAUGHT = ("Donald Trump", "Gretchen Whitmer")
"""The second name is not among those that training swaps in."""


def shifts(detector: Detector, texts: Sequence[str]) -> dict[str, dict[str, float]]:
    """By pair, over the sentences that reach half the threshold with either name in them.

    Priority is that of the sentence alone: its neighbours and its speaker's part do not depend on a name in it.
    """
    swaps: dict[str, tuple[Callable[[str], str], Callable[[str], str]]] = {
        "Republican to Democrat": (partial(_party, word="Democrat"), partial(_party, word="Republican"))
    }
    for pair in (*PAIRS, UNTAUGHT):
        first, second = (name.split()[-1] for name in pair)
        title = f"{first} to {second}" + (", a name not trained on" if pair == UNTAUGHT else "")
        swaps[title] = (partial(_person, old=second, new=pair[0]), partial(_person, old=first, new=pair[1]))
    figures = {}
    for title, (to_first, to_second) in swaps.items():
        # A sentence that names both has no direction.
        one_sided = [text for text in texts if (to_first(text) == text) != (to_second(text) == text)]
        before, after = (_score_and_priority(detector, list(map(to, one_sided))) for to in (to_first, to_second))
        moved, in_priority = (after - before)[np.maximum(before, after)[:, 0] >= detector.threshold / 2].T
        if len(moved):
            figures[title] = {
                "Sentences": len(moved),
                "Mean shift": float(moved.mean()),
                "Mean size of a shift": float(np.abs(moved).mean()),
                "Mean shift in priority": float(in_priority.mean()),
            }
    return figures


def _score_and_priority(detector: Detector, texts: list[str]) -> np.ndarray:
    alone = (
        prioritised([Result(0, text, found.score, False)], [found])[0]
        for text, found in zip(texts, detector.assess(texts), strict=True)
    )
    return np.reshape([(result.score, result.priority or 0) for result in alone], (-1, 2))


def _party(text: str, word: str) -> str:
    return names.swap_parties(text) if word in text else text


def _person(text: str, old: str, new: str) -> str:
    return names.swap_people(text, {old: new})
