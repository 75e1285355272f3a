"""Whether a near fact-check is of the same claim, or of a changed or denied form of it. The nearest one seldom is.

The judge reads the two texts alone. The cosines with the claim and its title, and who spoke, tell more. Nothing
else in the archive counts, so "likely" means the same in one of any size.
"""

import math
from collections.abc import Mapping

WEIGHTS = {"judge": 0.7, "claim": 5.6, "title": 1.0, "speaker": 1.4}
BIAS = -4.9
"""In log-odds, as `python -m benchmarks.fact_checks.fit` chooses them."""
LIKELY = 0.7
WORTH_A_LOOK = 0.1
"""On debates of 2016, about half of the claims that had nothing relevant in the archive stayed below it."""


def match_probability(evidence: Mapping[str, float]) -> float:
    """From a value for each of `WEIGHTS`."""
    return 1 / (1 + math.exp(-BIAS - sum(weight * evidence[name] for name, weight in WEIGHTS.items())))
