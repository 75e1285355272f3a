"""BERT and RoBERTa classifiers in ONNX Runtime, without padding.

Sentences are packed side by side into rows, and a mask keeps each one's attention to itself, so a score does not
depend on its neighbours. The last layer's feed-forward part runs on each sentence's first token alone.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from checkworthy.models.batching import pack_rows
from checkworthy.models.encoding import Window
from checkworthy.models.graphs.builder import CONTRIB, Graph, Value
from checkworthy.models.weights import Weights

_ROW_WIDTH = 48
"""Attention costs the square of this, and narrower rows pack worse."""
_TOKEN_BUDGET = 768
"""Tokens to a run: few enough for the activations to stay in the processor's cache."""


def supports(config: Mapping[str, Any]) -> bool:
    return (
        config["model_type"] in ("bert", "roberta")
        and config.get("hidden_act", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


class BertRuntime:
    def __init__(self, config: Mapping[str, Any], weights: Weights, threads: int) -> None:
        first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
        self._words = weights["encoder.embeddings.word_embeddings.weight"]
        self._positions = (
            weights["encoder.embeddings.position_embeddings.weight"][first_position:]
            + weights["encoder.embeddings.token_type_embeddings.weight"][0]
        )
        self._outputs = len(weights["head.bias"])
        graph = Graph({"embeddings": np.float32, "mask": np.float32, "firsts": np.int64})
        self._session = graph.session(_classifier(graph, config, weights), threads)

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
        inputs = {
            "embeddings": self._words[ids] + self._positions[positions],
            "mask": (sentences[:, None, :, None] != sentences[:, None, None, :]) * np.float32(-1e9),
            "firsts": np.argwhere(used & (positions == 0)),
        }
        return self._session.run(None, inputs)[0]


def _classifier(graph: Graph, config: Mapping[str, Any], weights: Weights) -> str:
    epsilon, layers = config["layer_norm_eps"], config["num_hidden_layers"]

    def pair(name: str) -> tuple[np.ndarray, np.ndarray]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def project_and_normalise(value: str, residual: str, name: str) -> str:
        weight, bias = pair(f"{name}.dense")
        inputs: list[Value] = [graph.linear(value, weight), residual, *pair(f"{name}.LayerNorm"), bias]
        return graph.add("SkipLayerNormalization", *inputs, domain=CONTRIB, epsilon=epsilon)

    states = graph.add("LayerNormalization", "embeddings", *pair("encoder.embeddings.LayerNorm"), epsilon=epsilon)
    for layer in range(layers):
        name = f"encoder.encoder.layer.{layer}"
        parts = [pair(f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = graph.add(
            "MultiHeadAttention",
            *(graph.linear(states, weight) for weight, _ in parts),
            np.concatenate([bias for _, bias in parts]),
            "",
            "mask",
            domain=CONTRIB,
            num_heads=config["num_attention_heads"],
        )
        if layer == layers - 1:
            attended, states = (graph.add("GatherND", value, "firsts") for value in (attended, states))
        states = project_and_normalise(attended, states, f"{name}.attention.output")
        weight, bias = pair(f"{name}.intermediate.dense")
        widened = graph.add("BiasGelu", graph.linear(states, weight), bias, domain=CONTRIB)
        states = project_and_normalise(widened, states, f"{name}.output")
    return graph.linear(states, *pair("head"))
