"""Each peer on the dev-test, the held-out debates and the 2019 test debates, with 95% bootstrap intervals."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, logit

from benchmarks.field.peers import BASELINE, PEERS, WORK, ZERO_SHOT, Peer
from checkworthy.evaluation.gain import Gain
from checkworthy.evaluation.metrics import intervals, mean_average_precision, summarize
from checkworthy.finetune.calibration import calibrate
from checkworthy.finetune.rows import Rows
from training import workspace
from training.data import claimbuster, desk_labels

_SLOW = (BASELINE, ZERO_SHOT)
_RESAMPLES = 1000


def measure() -> dict[str, Any]:
    peers = {name: build() for name, build in PEERS.items() if name not in _SLOW}
    hard = claimbuster.hard_split()
    return {
        "peers": {name: figures(name, peer) for name, peer in peers.items()},
        "accurate_over_default": {
            key: Gain.of(rows.labels, scores(peers["default"], rows), scores(peers["accurate"], rows))._asdict()
            for key, rows in (("hard", hard), ("recent", desk_labels.rows("speech", "held-out")))
        },
    }


def slow_peers() -> dict[str, Any]:
    """A part of their own: they take an hour, and a change to the shipped models does not move them."""
    return {"peers": {name: figures(name, PEERS[name]()) for name in _SLOW}}


def figures(name: str, peer: Peer) -> dict[str, list[float]]:
    """Each figure, then the ends of its interval. The zero-shot model is too slow for the large sets."""
    hard, test = claimbuster.hard_split(), claimbuster.dev_test_2024()
    if name == ZERO_SHOT:
        hard = hard.take(range(0, len(hard), 12))
    on_hard, on_test, threshold = scores(peer, hard), scores(peer, test), peer.threshold
    if threshold is None:
        fitted = calibrate(log_odds(on_hard), hard.labels)
        on_test, threshold = expit(fitted.scale * log_odds(on_test) + fitted.bias), fitted.threshold
    found = _with_intervals(test, on_test, threshold, ("f1", "recall", "average_precision"))
    if name != ZERO_SHOT:
        for key, rows in (("hard", hard), ("recent", desk_labels.rows("speech", "held-out"))):
            [found[key]] = _with_intervals(rows, scores(peer, rows), threshold, ("average_precision",)).values()
        found["map_2019"] = _mean_average_precision(peer)
    return found


def scores(peer: Peer, rows: Rows) -> np.ndarray:
    """Kept for a later run with the same weights."""
    path = WORK / f"{peer.key}-{rows.digest()[:16]}.json"
    return np.array(workspace.stage(path, partial(peer.score, rows.texts)))


def _mean_average_precision(peer: Peer) -> list[float]:
    """The interval resamples the sentences within each debate."""
    debates = [np.array([debate.labels, scores(peer, debate)]) for debate in claimbuster.debates_2019().values()]
    random = np.random.default_rng(0)
    resampled = [
        mean_average_precision(random.choice(debate, debate.shape[1], axis=1) for debate in debates)
        for _ in range(_RESAMPLES)
    ]
    return [mean_average_precision(debates), *np.percentile(resampled, [2.5, 97.5]).tolist()]


def _with_intervals(rows: Rows, found: np.ndarray, threshold: float, keys: tuple[str, ...]) -> dict[str, list[float]]:
    point, bounds = summarize(rows.labels, found, threshold), intervals(rows.labels, found, threshold)
    return {key: [point[key], *bounds[key]] for key in keys}


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    return logit(probabilities.clip(1e-6, 1 - 1e-6))
