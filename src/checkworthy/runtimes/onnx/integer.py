"""An encoder whose matrix products run on 8-bit integers, with a score that is the same in any batch.

Each token has its own scale, so no sentence changes how another is rounded. Only sentences of one length run
together. They need no padding or mask, and their sums are taken in the same order as if each ran alone: a difference
in a float's last bit could round the other way, and grow from layer to layer.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from checkworthy.artifacts.manifest import NetworkSettings
from checkworthy.artifacts.weights import ReadOnlyWeights
from checkworthy.runtimes import early_exit
from checkworthy.runtimes.batching import by_length, in_given_order
from checkworthy.runtimes.onnx.bert import Classifier, Embeddings
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.runtimes.onnx.quantised import products
from checkworthy.text.encoding import Window

_TOKEN_BUDGET = 512
"""Tokens to a run: few enough for the activations to stay in one core's cache."""


class IntegerRuntime:
    """Runs the layers in one graph, or in two where an early exit stands between them."""

    def __init__(
        self,
        config: Mapping[str, Any],
        weights: ReadOnlyWeights,
        embeddings: Embeddings,
        settings: NetworkSettings,
        threads: int,
    ) -> None:
        self._embeddings, self._threads, self._exit_below = embeddings, threads, settings.exit_below
        exit_layer, last = settings.exit_layer if settings.exit_below else None, config["num_hidden_layers"] - 1
        network = _classifier(config, weights, settings)
        states = network.embedded("states")
        for layer in range(last):
            states = network.feed_forward(layer, network.attend(layer, states), states)
            if layer + 1 == exit_layer:
                self._to_exit, self._exit_head = network.graph.session(states, 1), _head(weights, "exit_head")
                network, states = _classifier(config, weights, settings), "states"
        first = network.graph.add("Gather", states, np.array([0]), axis=1) if settings.pooling == "first" else None
        pooled = network.feed_forward(last, network.attend(last, states, queries=first), first or states)
        # The runs are small, so a thread to each is faster than all threads in each.
        self._to_head, self._head = network.graph.session(pooled, 1), _head(weights, "head")

    def outputs(self, windows: Sequence[Window]) -> np.ndarray:
        return run_by_length(self._run, windows, self._embeddings, self._threads)

    def _run(self, embeddings: np.ndarray) -> np.ndarray:
        if not self._exit_below:
            return self._finish(embeddings)
        (states,) = self._to_exit.run(None, {"states": embeddings})
        early = self._exit_head(states)
        return early_exit.completed(early, self._exit_below, lambda rows: self._finish(states[rows]))

    def _finish(self, states: np.ndarray) -> np.ndarray:
        return self._head(self._to_head.run(None, {"states": states})[0])


def run_by_length(
    run: Callable[[np.ndarray], np.ndarray], windows: Sequence[Window], embeddings: Embeddings, threads: int
) -> np.ndarray:
    """A row for each window. `run` is given the embeddings of windows of one length, a batch to each thread."""

    def run_batch(batch: list[int]) -> np.ndarray:
        ids = np.array([windows[position].ids for position in batch])
        summed = embeddings.words[ids]
        summed += embeddings.positions[: ids.shape[1]]
        return run(summed)

    batches = list(by_length(windows, _TOKEN_BUDGET, padded=False))
    if len(batches) == 1 or threads == 1:
        return in_given_order(batches, list(map(run_batch, batches)))
    with ThreadPoolExecutor(threads) as pool:
        return in_given_order(batches, list(pool.map(run_batch, batches)))


def _head(weights: ReadOnlyWeights, name: str) -> Callable[[np.ndarray], np.ndarray]:
    """A linear layer over the mean of a sentence's states. A matrix product would sum a lone row in another order."""
    weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
    return lambda states: (states.mean(axis=1, keepdims=True) * weight).sum(axis=-1) + bias


def _classifier(config: Mapping[str, Any], weights: ReadOnlyWeights, settings: NetworkSettings) -> Classifier:
    graph = Graph({"states": np.float32})
    # An encoder that is stored whole may be in 8 bits already, and turning its weights would round them twice.
    return Classifier(graph, config, weights, partial(products, graph, weights, rotate=settings.needs_base))
