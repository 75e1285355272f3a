"""Whether attributions point at the words that a score rests on (DeYoung et al. 2020), and how long they take."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import bootstrap

from benchmarks import common
from benchmarks.explaining import CAPTUM_DEFAULT, plain_weights
from checkworthy import Detector, Result

SENTENCES = 300
SHARES = (0.1, 0.2, 0.3, 0.5)
_TURNS = 3


def faithfulness() -> dict[str, Any]:
    detector, random = Detector.load("default", device="cpu"), np.random.default_rng(0)
    results = detector.explain(_flagged(detector), reduce=False)
    weights = {
        "Integrated gradients": [[word.weight for word in result.attributions] for result in results],
        "Leave one out": [_leave_one_out(detector, result) for result in results],
        "Random words": [random.random(len(result.attributions)) for result in results],
    }
    return {
        "sentences": len(results),
        "worst_completeness_error": max(result.completeness_error for result in results),
        "methods": {
            method: {
                "comprehensiveness": _mean_fall(detector, results, found, keep=False),
                "sufficiency": _mean_fall(detector, results, found, keep=True),
            }
            for method, found in weights.items()
        },
    }


def speed() -> dict[str, Any]:
    """The plain loop only attributes. The two take turns: one pass over all the sentences, then a third of the loop."""
    detector = Detector.load("default", device="cpu")
    model = detector.model
    texts = [result.text for result in _flagged(detector)]
    detector.explain(texts[:1])
    plain_weights(model, texts[0], CAPTUM_DEFAULT)
    ours = plain = 0.0
    for part in (texts[turn::_TURNS] for turn in range(_TURNS)):
        ours += common.seconds(lambda: detector.explain(texts)) / _TURNS
        plain += common.seconds(lambda part=part: [plain_weights(model, text, CAPTUM_DEFAULT) for text in part])
    return common.compared(len(texts), ours, plain)


def _flagged(detector: Detector) -> list[Result]:
    """Spread over the debate. The plain loop reads one window, so a longer sentence is left out."""
    results = detector.score(common.debate_texts())
    found = [
        result for result in results if result.flagged and len(detector.model.encoding.windows([result.text])) == 1
    ]
    return [found[position] for position in np.linspace(0, len(found) - 1, min(SENTENCES, len(found)), dtype=int)]


def _leave_one_out(detector: Detector, result: Result) -> np.ndarray:
    words = result.text.split()
    shorter = [" ".join(words[:position] + words[position + 1 :]) for position in range(len(words))]
    return result.score - np.array(detector.probabilities(shorter))


def _mean_fall(detector: Detector, results: list[Result], weights: Sequence[Any], *, keep: bool) -> list[float]:
    """How far the score falls with only the weightiest words (`keep`) or without them, and its 95% interval."""
    texts = []
    for result, found in zip(results, weights, strict=True):
        words, ranks = np.array(result.text.split()), np.argsort(np.argsort(np.negative(found)))
        texts += [" ".join(words[(ranks < np.ceil(share * len(words))) == keep]) for share in SHARES]
    left = np.reshape(detector.probabilities(texts), (len(results), -1)).mean(axis=1)
    falls = np.array([result.score for result in results]) - left
    return [float(falls.mean()), *map(float, bootstrap([falls], np.mean, rng=0).confidence_interval)]
