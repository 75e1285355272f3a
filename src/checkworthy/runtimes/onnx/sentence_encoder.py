"""Sentence embeddings from a BERT encoder: the mean of its last states, with matrix products on 8-bit integers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from checkworthy.artifacts.weights import Weights
from checkworthy.runtimes.onnx.adapters import WORDS
from checkworthy.runtimes.onnx.bert import Classifier, Embeddings
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.runtimes.onnx.integer import run_by_length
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
        return run_by_length(self._run, windows, self._embeddings, self._threads)

    def _run(self, embeddings: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"embeddings": embeddings})[0]
