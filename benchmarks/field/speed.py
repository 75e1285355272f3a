"""Sentences a second on the debate, and how near `default` comes to the processor's limit."""

import statistics
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from benchmarks import common
from benchmarks.field.peers import BASELINE, PEERS, ZERO_SHOT
from checkworthy import Detector
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.runtimes.onnx.builder import CONTRIB, Graph

ROUNDS = 3
XLM_R = "XLM-R-base in a pipeline"
SAMPLED_BATCHES = {BASELINE: 6, XLM_R: 3, ZERO_SHOT: 1}
"""The slow peers score this many batches of 32 in a round, spread over the debate and different in each round."""


def measure() -> dict[str, Any]:
    """The peers take turns, so that a drift in the machine's speed reaches them all."""
    texts = common.debate_texts()
    peers = {name: common.baseline_pipeline() if name == BASELINE else build().score for name, build in PEERS.items()}
    peers[XLM_R] = common.baseline_pipeline(common.XLM_R)
    rates: dict[str, list[float]] = {name: [] for name in peers}
    peaks = []
    for turn in range(ROUNDS):
        for name, score in peers.items():
            sample = _batches(texts, SAMPLED_BATCHES[name], turn) if name in SAMPLED_BATCHES else texts
            score(texts[:8])
            spent = [common.seconds(partial(score, sample))]
            while sum(spent) < 2:
                spent.append(common.seconds(partial(score, sample)))
            rates[name].append(len(sample) / statistics.median(spent))
            if name == "default":
                peaks.append(_matrix_peak())
    reached = np.array(rates["default"]) / len(texts) * _operations(texts)
    return {
        "sentences": len(texts),
        "peers": {
            name: {"rate": _spread(found), "ratio": _spread(np.divide(found, rates[BASELINE]).tolist())}
            for name, found in rates.items()
        },
        "peak_operations": statistics.median(peaks),
        "share_of_peak": float(np.median(reached / peaks)),
    }


def _batches(texts: list[str], count: int, turn: int) -> list[str]:
    starts = np.linspace(0, len(texts) // 32 - 1, count * ROUNDS, dtype=int)[turn::ROUNDS] * 32
    return [text for start in starts for text in texts[start : start + 32]]


def _spread(values: list[float]) -> list[float]:
    return [statistics.median(values), min(values), max(values)]


def _operations(texts: list[str]) -> int:
    """Multiplications and additions in the linear layers that `default` does run, after its early exit."""
    model = Detector.load("default", device="cpu", threads=1).model
    network, windows = model.manifest.network, model.encoding.windows(list(set(texts)))
    with patch.object(model.runtime, "_finish", wraps=model.runtime._finish) as finish:
        model.runtime.outputs(windows)
    going_on = np.array([call.args[0].shape[:2] for call in finish.call_args_list])
    width, later = network.config["hidden_size"], network.config["num_hidden_layers"] - network.exit_layer
    layer, keys_and_values = 4 * width**2 + 2 * width * network.config["intermediate_size"], 2 * width**2
    before_exit = sum(len(window.ids) for window in windows) * network.exit_layer * layer
    after_exit = going_on.prod(axis=1).sum() * ((later - 1) * layer + keys_and_values)
    return 2 * int(before_exit + after_exit + going_on[:, 0].sum() * (layer - keys_and_values))


def _matrix_peak(size: int = 1536) -> float:
    """The best rate of one large int8 product on all cores, in ONNX Runtime or in torch."""
    levels, graph = np.random.default_rng(0).integers(0, 100, (size, size), dtype=np.uint8), Graph({"in": np.uint8})
    signed, one = levels.view(np.int8), np.ones(1, np.float32)
    session = graph.session(graph.add("MatMulIntegerToFloat", "in", signed, one, one, domain=CONTRIB), usable_cores())
    tensor = torch.from_numpy(signed)
    ways = (lambda: session.run(None, {"in": levels}), lambda: torch._int_mm(tensor, tensor.T))
    return 2 * size**3 / min(common.seconds(way, repeats=15) for way in ways)
