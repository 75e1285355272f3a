"""Whether a near fact-check is of the same claim, or of a changed or denied form of it. The nearest one seldom is.

The judge reads the two texts alone. The cosines with the claim and its title, who spoke, and whether the sentence is
a claim at all tell more. So does the archive: where it has many fact-checks on a subject, one is near by chance.
"""

import math
from collections.abc import Mapping

WEIGHTS = {"judge": 0.42, "detail": 1.8, "claim": 4, "title": 2, "same_speaker": 1.6, "worth": 2.4, "crowding": -3.9}
BIAS = -4.7
"""In log-odds, as `python -m benchmarks.fact_checks.fit` chooses them."""
LIKELY = 0.8
"""On debates of 2016, nine in ten of the matches from here up were right."""
WORTH_A_LOOK = 0.2
"""There, three quarters of the claims that had nothing relevant in the archive stayed below it."""
_MOST_DOUBT = -2


def match_probability(evidence: Mapping[str, float]) -> float:
    """From a value for each of `WEIGHTS`."""
    return 1 / (1 + math.exp(-BIAS - sum(weight * evidence[name] for name, weight in WEIGHTS.items())))


def is_likely(evidence: Mapping[str, float]) -> bool:
    """Nothing outweighs the judge's firm no: the same words about another town would."""
    return evidence["judge"] > _MOST_DOUBT and match_probability(evidence) >= LIKELY


def closeness(evidence: Mapping[str, float]) -> float:
    """To hold against `WORTH_A_LOOK`. One on the very subject is, however sure the judge is that the claim differs."""
    return match_probability({**evidence, "judge": max(evidence["judge"], _MOST_DOUBT), "worth": 1})
