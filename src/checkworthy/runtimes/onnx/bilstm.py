"""The BiLSTM in ONNX Runtime."""

from collections.abc import Sequence

import numpy as np

from checkworthy.artifacts.weights import Weights
from checkworthy.runtimes.batching import by_length, in_given_order, pad
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.text.encoding import Window

_TOKEN_BUDGET = 1024


class BiLstmRuntime:
    """Scores windows with the weights of a trained BiLSTM."""

    def __init__(self, weights: Weights, threads: int) -> None:
        self._words = weights["words.weight"]
        graph = Graph({"embeddings": np.float32, "lengths": np.int32, "share": np.float32, "padding": np.float32})
        self._session = graph.session(_classifier(graph, weights), threads)

    def outputs(self, windows: Sequence[Window]) -> np.ndarray:
        batches = list(by_length(windows, _TOKEN_BUDGET))
        return in_given_order(batches, [self._run([windows[i] for i in batch]) for batch in batches])

    def _run(self, windows: Sequence[Window]) -> np.ndarray:
        ids, mask = pad(windows)
        lengths = mask.sum(1, dtype=np.int32)
        inputs = {
            "embeddings": self._words[ids.T],
            "lengths": np.maximum(lengths, 1),
            "share": ((lengths > 0) / np.maximum(lengths, 1)).astype(np.float32)[:, None],
            "padding": (~mask.T).astype(np.float32)[:, None, :, None],
        }
        no, yes = np.split(self._session.run(None, inputs)[0], 2, axis=1)
        return yes - no


def _classifier(graph: Graph, weights: Weights) -> str:
    def both_ways(name: str) -> np.ndarray:
        """ONNX orders the gates input, output, forget, cell; torch has input, forget, cell, output."""
        gates = [np.split(weights[f"lstm.{way}.{name}_l0"], 4) for way in ("ahead", "back")]
        return np.stack([np.concatenate([i, o, f, c]) for i, f, c, o in gates])

    recurrence, bias = both_ways("weight_hh"), np.concatenate([both_ways("bias_ih"), both_ways("bias_hh")], axis=1)
    inputs = (both_ways("weight_ih"), recurrence, bias)
    # By step, direction, row and unit; zero past a row's length, and never below -1.
    states = graph.add(
        "LSTM", "embeddings", *inputs, "lengths", direction="bidirectional", hidden_size=recurrence.shape[-1]
    )
    steps = np.array([0])
    mean = graph.add("Mul", graph.add("ReduceSum", states, steps, keepdims=0), "share")
    peak = graph.add("ReduceMax", graph.add("Sub", states, "padding"), steps, keepdims=0)
    pooled = graph.add("Concat", mean, graph.add("Mul", peak, graph.add("Sign", "share")), axis=0)
    pooled = graph.add("Flatten", graph.add("Transpose", pooled, perm=[1, 0, 2]))
    hidden = graph.add("Relu", graph.linear(pooled, weights["hidden.weight"], weights["hidden.bias"]))
    return graph.linear(hidden, weights["head.weight"], weights["head.bias"])
