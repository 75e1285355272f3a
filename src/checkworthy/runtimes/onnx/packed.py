"""An encoder in float32, without padding.

Sentences are packed side by side into rows, and a mask keeps each one's attention to itself, so a score does not
depend on its neighbours. Where the head reads the first token, the last layer's feed-forward part runs on that alone.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from checkworthy.artifacts.weights import ReadOnlyWeights
from checkworthy.runtimes.batching import pack_rows
from checkworthy.runtimes.onnx.bert import Classifier, Embeddings
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.text.encoding import Window

_ROW_WIDTH = 48
"""Attention costs the square of this, and narrower rows pack worse."""
_TOKEN_BUDGET = 768
"""Tokens to a run: few enough for the activations to stay in the processor's cache."""


class PackedRuntime:
    """Scores windows of any lengths together, several to a row."""

    def __init__(
        self, config: Mapping[str, Any], weights: ReadOnlyWeights, embeddings: Embeddings, pooling: str, threads: int
    ) -> None:
        self._embeddings, self._outputs = embeddings, len(weights["head.bias"])
        self._first_only = pooling == "first"
        graph = Graph({"embeddings": np.float32, "mask": np.float32, "read": np.int64})
        network = Classifier(
            graph, config, weights, lambda value, names, _: [graph.linear(value, weights[name]) for name in names]
        )
        states, layers = network.embedded("embeddings"), config["num_hidden_layers"]
        for layer in range(layers):
            attended = network.attend(layer, states, mask="mask")
            if layer == layers - 1:
                attended, states = (graph.add("GatherND", value, "read") for value in (attended, states))
            states = network.feed_forward(layer, attended, states)
        self._session = graph.session(network.head(states), threads)

    def outputs(self, windows: Sequence[Window]) -> np.ndarray:
        outputs = np.empty((len(windows), self._outputs), dtype=np.float32)
        lengths = np.array([len(window.ids) for window in windows])
        # Long sentences get wide rows of their own, unless they are too few to be worth a run.
        wide = (lengths > _ROW_WIDTH) & (lengths.sum() > 2 * _TOKEN_BUDGET)
        for group in (np.flatnonzero(~wide), np.flatnonzero(wide)):
            if len(group):
                width = max(_ROW_WIDTH, int(lengths[group].max()))
                rows = [group[row] for row in pack_rows(lengths[group].tolist(), width)]
                step = math.ceil(len(rows) / math.ceil(len(rows) * width / _TOKEN_BUDGET))
                for start in range(0, len(rows), step):
                    batch = rows[start : start + step]
                    outputs[np.concatenate(batch)] = self._run([[windows[i].ids for i in row] for row in batch])
        return outputs

    def _run(self, rows: list[list[list[int]]]) -> np.ndarray:
        filled = np.array([sum(map(len, row)) for row in rows])
        used = np.arange(filled.max()) < filled[:, None]
        ids, positions = np.zeros((2, *used.shape), dtype=np.int64)
        ids[used] = [token for row in rows for sentence in row for token in sentence]
        positions[used] = [position for row in rows for sentence in row for position in range(len(sentence))]
        sentences = np.cumsum(positions == 0, axis=1)  # Each unused place counts as a sentence of its own.
        read = used & (positions == 0) if self._first_only else used
        inputs = {
            "embeddings": self._embeddings.words[ids] + self._embeddings.positions[positions],
            "mask": (sentences[:, None, :, None] != sentences[:, None, None, :]) * np.float32(-1e9),
            "read": np.argwhere(read),
        }
        # The head is linear, so the mean of its outputs is its output for the mean of the tokens.
        starts = np.flatnonzero(positions[read] == 0)
        sums = np.add.reduceat(self._session.run(None, inputs)[0], starts)
        return sums / np.diff(starts, append=read.sum())[:, None]
