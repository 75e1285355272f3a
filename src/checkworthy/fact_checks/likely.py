"""Whether a near fact-check is likely to be of the same claim. The nearest one seldom is.

The same claim with another figure, or denied, counts: the desk wants that fact-check, with the difference pointed out.
Only the pair is read, so "likely" means the same in an archive of any size.
"""

import math

from checkworthy.same_claim.wording.claims import Wording
from checkworthy.same_claim.wording.synonyms import gist_of

WEIGHTS = {
    "cosine": 9.8,
    "shared_phrases": 0.9,
    "share_of_sentence": 1.0,
    "share_of_claim": 1.0,
    "same_figure": 1.2,
    "same_unit": 0.3,
    "same_speaker": 1.3,
}
BIAS = -9.4
"""A logistic regression, from `python -m benchmarks.fact_checks.fit`."""
LEAST_PROBABILITY = 0.8
LEAST_COSINE = 0.6
"""Below it, two long sentences of one speaker can share many words and no claim."""
UNKNOWN_SPEAKER = 0.5
"""Halfway between the same speaker and another."""

_FALL, _RISE = gist_of(["fall", "rise"])


def evidence(said: Wording, checked: Wording, cosine: float, same_speaker: bool | None) -> dict[str, float]:
    """A value for each of `WEIGHTS`."""
    ours, theirs = (
        {_RISE if term == _FALL else term for term in gist_of(wording.terms) if term[0] != "#"}
        for wording in (said, checked)
    )
    shared = len(ours & theirs)
    return {
        "cosine": cosine,
        "shared_phrases": math.log1p(len(_phrases(said) & _phrases(checked))),
        "share_of_sentence": shared / max(len(ours), 1),
        "share_of_claim": shared / max(len(theirs), 1),
        "same_figure": bool(set(said.figure_order) & set(checked.figure_order)),
        "same_unit": bool({figure.unit for figure in said.figures} & {figure.unit for figure in checked.figures}),
        "same_speaker": UNKNOWN_SPEAKER if same_speaker is None else same_speaker,
    }


def is_likely(found: dict[str, float]) -> bool:
    """From what `evidence` gives."""
    log_odds = BIAS + sum(weight * found[name] for name, weight in WEIGHTS.items())
    supported = found["cosine"] >= LEAST_COSINE and found["share_of_claim"] > 0
    return supported and 1 / (1 + math.exp(-log_odds)) >= LEAST_PROBABILITY


def _phrases(wording: Wording) -> set[tuple[str, ...]]:
    """Each run of three words."""
    words = [token.lower() for token in wording.tokens if token[0].isalnum() or token[0] == "#"]
    return {tuple(words[start : start + 3]) for start in range(len(words) - 2)}
