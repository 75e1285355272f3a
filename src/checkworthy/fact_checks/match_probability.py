"""Whether a near fact-check is of the same claim, or of a changed or denied form of it. The nearest one seldom is.

The judge reads the two texts alone. The cosines with the claim and its title, and who spoke, tell more. Nothing
else in the archive counts, so "likely" means the same in one of any size.
"""

import math
from collections.abc import Mapping

WEIGHTS = {"judge": 0.5, "claim": 5.4, "title": 1.3, "speaker": 1.3}
BIAS = -5.2
"""In log-odds, as `python -m benchmarks.fact_checks.fit` chooses them."""
LIKELY = 0.7
WORTH_A_LOOK = 0.19
"""On debates of 2016, about two thirds of the claims that had nothing relevant in the archive stayed below it."""
_MOST_DOUBT = -2


def match_probability(evidence: Mapping[str, float]) -> float:
    """From a value for each of `WEIGHTS`."""
    return 1 / (1 + math.exp(-BIAS - sum(weight * evidence[name] for name, weight in WEIGHTS.items())))


def closeness(evidence: Mapping[str, float]) -> float:
    """To hold against `WORTH_A_LOOK`. One on the very subject is, however sure the judge is that the claim differs."""
    return match_probability({**evidence, "judge": max(evidence["judge"], _MOST_DOUBT)})
