"""Sentence embeddings from a BERT encoder: the mean of its last states, with matrix products on 8-bit integers."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from checkworthy.artifacts.weights import Weights
from checkworthy.runtimes.batching import by_length, in_given_order
from checkworthy.runtimes.onnx.adapters import WORDS
from checkworthy.runtimes.onnx.bert import Classifier, Embeddings
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.runtimes.onnx.integer import TOKEN_BUDGET
from checkworthy.runtimes.onnx.quantised import products
from checkworthy.text.encoding import Window


class SentenceEncoder:
    """Gives a window the same vector in any batch, as `IntegerRuntime` gives it the same score."""

    def __init__(self, config: Mapping[str, Any], weights: Weights, threads: int) -> None:
        self._embeddings, self._threads = Embeddings(config, weights, weights[WORDS]), threads
        graph = Graph({"embeddings": np.float32})
        network = Classifier(graph, config, weights, partial(products, graph, weights))
        states = network.embedded("embeddings")
        for layer in range(config["num_hidden_layers"]):
            states = network.feed_forward(layer, network.attend(layer, states), states)
        mean = graph.add("ReduceMean", states, np.array([1]), keepdims=0)
        self._session = graph.session(graph.add("LpNormalization", mean), 1)

    def vectors(self, windows: Sequence[Window]) -> np.ndarray:
        """A row of length 1 for each window."""
        batches = list(by_length(windows, TOKEN_BUDGET, padded=False))
        ids = [np.array([windows[position].ids for position in batch]) for batch in batches]
        with ThreadPoolExecutor(self._threads) as pool:
            return in_given_order(batches, list(pool.map(self._run, ids)))

    def _run(self, ids: np.ndarray) -> np.ndarray:
        embeddings = self._embeddings.words[ids] + self._embeddings.positions[: ids.shape[1]]
        return self._session.run(None, {"embeddings": embeddings})[0]
