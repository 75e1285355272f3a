"""The graph of a BERT or RoBERTa classifier. Its input is the sum of each token's embeddings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from checkworthy.artifacts.manifest import BERTS
from checkworthy.artifacts.weights import ReadOnlyWeights, Table
from checkworthy.runtimes.onnx.adapters import WordTable
from checkworthy.runtimes.onnx.builder import CONTRIB, Graph, Value

Products = Callable[[str, Sequence[str], bool], list[str]]
"""Multiplies one value by each of the named weights. The flag says that the value comes from a GELU."""


def supports(config: Mapping[str, Any]) -> bool:
    """Whether an encoder with this transformers configuration can be built as a graph here."""
    return (
        config["model_type"] in BERTS
        and config.get("hidden_act", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


class Embeddings:
    """The tables that are looked up outside the graph: words, and positions with the token type added."""

    def __init__(
        self, config: Mapping[str, Any], weights: ReadOnlyWeights, words: np.ndarray | Table | WordTable
    ) -> None:
        first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        self.words = words
        self.positions = (
            weights["encoder.embeddings.position_embeddings.weight"][first_position:]
            + weights["encoder.embeddings.token_type_embeddings.weight"][0]
        )


@dataclass(frozen=True)
class Classifier:
    """Adds an encoder's parts to a graph. Each method takes and gives the names of values in it."""

    graph: Graph
    config: Mapping[str, Any]
    weights: ReadOnlyWeights
    products: Products

    def embedded(self, embeddings: str) -> str:
        return self._normalise(embeddings, "encoder.embeddings")

    def attend(self, layer: int, states: str, *, queries: str | None = None, mask: str | None = None) -> str:
        """What each of `queries` (by default, every token) reads from `states`."""
        parts = [f"encoder.encoder.layer.{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        weights, biases = [f"{part}.weight" for part in parts], [self.weights[f"{part}.bias"] for part in parts]
        if queries is None:
            projected = self.products(states, weights, False)
        else:
            projected = self.products(queries, weights[:1], False) + self.products(states, weights[1:], False)
        inputs: list[Value] = [*projected, np.concatenate(biases), *(["", mask] if mask else [])]
        return self.graph.add(
            "MultiHeadAttention", *inputs, domain=CONTRIB, num_heads=self.config["num_attention_heads"]
        )

    def feed_forward(self, layer: int, attended: str, states: str) -> str:
        """The rest of the layer, which takes each token by itself."""
        name = f"encoder.encoder.layer.{layer}"
        states = self._project_and_normalise(attended, states, f"{name}.attention.output", False)
        weight, bias = f"{name}.intermediate.dense.weight", self.weights[f"{name}.intermediate.dense.bias"]
        widened = self.graph.add("BiasGelu", *self.products(states, [weight], False), bias, domain=CONTRIB)
        return self._project_and_normalise(widened, states, f"{name}.output", True)

    def head(self, states: str) -> str:
        return self.graph.linear(states, *self._pair("head"))

    def _project_and_normalise(self, value: str, residual: str, name: str, after_gelu: bool) -> str:
        weight, bias = f"{name}.dense.weight", self.weights[f"{name}.dense.bias"]
        # On a CPU these three take less time than the fused SkipLayerNormalization.
        projected = self.graph.add("Add", *self.products(value, [weight], after_gelu), bias)
        return self._normalise(self.graph.add("Add", projected, residual), name)

    def _normalise(self, value: str, name: str) -> str:
        scale_and_shift = self._pair(f"{name}.LayerNorm")
        return self.graph.add("LayerNormalization", value, *scale_and_shift, epsilon=self.config["layer_norm_eps"])

    def _pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
