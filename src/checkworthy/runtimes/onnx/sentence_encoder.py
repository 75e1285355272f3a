"""The last states of a BERT sentence encoder, with matrix products on 8-bit integers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from checkworthy.artifacts.weights import ReadOnlyWeights
from checkworthy.runtimes.onnx.adapters import WordTable
from checkworthy.runtimes.onnx.bert import Classifier, Embeddings
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.runtimes.onnx.integer import run_by_length
from checkworthy.runtimes.onnx.quantised import products
from checkworthy.text.encoding import Window


class SentenceEncoder:
    """Gives a window the same states in any batch, as `IntegerRuntime` gives it the same score."""

    def __init__(self, config: Mapping[str, Any], weights: ReadOnlyWeights, words: np.ndarray | WordTable) -> None:
        self._embeddings = Embeddings(config, weights, words)
        graph = Graph({"embeddings": np.float32})
        network = Classifier(graph, config, weights, partial(products, graph, weights))
        states = network.embedded("embeddings")
        for layer in range(config["num_hidden_layers"]):
            states = network.feed_forward(layer, network.attend(layer, states), states)
        self._session = graph.session(states, 1)

    def states(self, windows: Sequence[Window], threads: int) -> list[np.ndarray]:
        """For each window, a row for each of its tokens."""
        return list(run_by_length(self._run, windows, self._embeddings, threads)) if windows else []

    def _run(self, embeddings: np.ndarray) -> np.ndarray:
        (states,) = self._session.run(None, {"embeddings": embeddings})
        return np.fromiter(states, object, len(states))  # Batches of other lengths can then be joined to it.
