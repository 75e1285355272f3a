"""Whether a near fact-check is of the same claim, or of a changed or denied form of it. The nearest one seldom is.

The judge reads the two texts alone. The cosines with the claim and its title, and who spoke, tell more. Nothing
else in the archive counts, so "likely" means the same in one of any size.
"""

import math
from collections.abc import Mapping

WEIGHTS = {"judge": 0.7, "claim": 2.1, "title": 2.3, "speaker": 1.3}
BIAS = -3.0
"""In log-odds, as `python -m benchmarks.fact_checks.fit` chooses them."""
LIKELY = 0.5
WORTH_A_LOOK = 0.1


def match_probability(evidence: Mapping[str, float]) -> float:
    """From a value for each of `WEIGHTS`."""
    return 1 / (1 + math.exp(-BIAS - sum(weight * evidence[name] for name, weight in WEIGHTS.items())))
