"""The BiLSTM in ONNX Runtime."""

from collections.abc import Sequence

import numpy as np

from checkworthy.models.batching import by_length, pad
from checkworthy.models.encoding import Window
from checkworthy.models.graphs.builder import Graph
from checkworthy.models.weights import Weights

_TOKEN_BUDGET = 2048


class BiLstmRuntime:
    def __init__(self, weights: Weights, threads: int) -> None:
        self._weights = {name: values for name, values in weights.items() if not name.startswith("lstm.")}

        def both_ways(name: str) -> np.ndarray:
            """ONNX orders the gates input, output, forget, cell; torch has input, forget, cell, output."""
            gates = [np.split(weights[f"lstm.{way}.{name}_l0"], 4) for way in ("ahead", "back")]
            return np.stack([np.concatenate([i, o, f, c]) for i, f, c, o in gates])

        recurrence = both_ways("weight_hh")
        bias = np.concatenate([both_ways("bias_ih"), both_ways("bias_hh")], axis=1)
        graph = Graph({"embeddings": np.float32, "lengths": np.int32})
        inputs = (both_ways("weight_ih"), recurrence, bias)
        states = graph.add(
            "LSTM", "embeddings", *inputs, "lengths", direction="bidirectional", hidden_size=recurrence.shape[-1]
        )
        self._session = graph.session(states, threads)

    def outputs(self, windows: Sequence[Window]) -> np.ndarray:
        batches = list(by_length(windows, _TOKEN_BUDGET))
        rows = np.concatenate([self._run([windows[position] for position in batch]) for batch in batches])
        return rows[np.argsort(np.concatenate(batches))]

    def _run(self, windows: Sequence[Window]) -> np.ndarray:
        weights = self._weights
        ids, mask = pad(windows)
        lengths = mask.sum(1, dtype=np.int32)
        inputs = {"embeddings": weights["words.weight"][ids.T], "lengths": np.maximum(lengths, 1)}
        states = self._session.run(None, inputs)[0]  # Step, direction, row, unit; zero past a row's length.
        mean = states.sum(0) / inputs["lengths"][:, None].astype(np.float32)
        states.transpose(0, 2, 1, 3)[~mask.T] = -1  # Below any state, which is a product with tanh.
        pooled = np.concatenate([*mean, *states.max(0)], axis=1) * (lengths > 0)[:, None]
        hidden = np.maximum(pooled @ weights["hidden.weight"].T + weights["hidden.bias"], 0)
        no, yes = np.split(hidden @ weights["head.weight"].T + weights["head.bias"], 2, axis=1)
        return yes - no
