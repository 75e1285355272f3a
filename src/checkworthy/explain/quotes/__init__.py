"""The shortest unbroken stretch of a sentence that still states its claim.

Grammar decides what may go and the model decides what should. A model's score cannot tell "X" from "it is a lie that
X", so it only ever chooses among cuts that `cuts` has found safe. docs/shortlist.md has the rules.
"""

import math
from collections.abc import Callable, Sequence

from checkworthy.explain.quotes.cuts import Cut, safe_cuts
from checkworthy.results import Quote

MARGIN = 1.0
"""How far a quote's log-odds may fall below those of its sentence."""


def quotes(texts: Sequence[str], probabilities: Callable[[Sequence[str]], list[float]]) -> list[Quote]:
    """A quote for each text, which is the whole text where nothing can safely go. `probabilities` scores texts."""
    options = [safe_cuts(text) for text in texts]
    parts = {
        part: None
        for text, cuts in zip(texts, options, strict=True)
        if len(cuts) > 1
        for cut in cuts
        for part in (text[cut.start : cut.end], *cut.dropped)
    }
    scores = probabilities([_as_sentence(part) for part in parts]) if parts else []
    log_odds = {part: math.log((score + 1e-6) / (1 - score + 1e-6)) for part, score in zip(parts, scores, strict=True)}
    return [_shortest(text, cuts, log_odds) for text, cuts in zip(texts, options, strict=True)]


def _shortest(text: str, cuts: list[Cut], log_odds: dict[str, float]) -> Quote:
    longest, *others = cuts

    def holds_the_claim(cut: Cut) -> bool:
        kept = log_odds[text[cut.start : cut.end]]
        leads = all(kept >= log_odds[clause] for clause in cut.dropped)
        return leads and kept >= log_odds[text[longest.start : longest.end]] - MARGIN

    best = min([longest, *filter(holds_the_claim, others)], key=lambda cut: cut.end - cut.start)
    return Quote(text[best.start : best.end], best.start, best.end)


def _as_sentence(part: str) -> str:
    """Models learnt from whole sentences, so a clause is scored as one."""
    return part[:1].upper() + part[1:] + ("." if part[-1:].isalnum() else "")
