"""A matrix product on 8-bit integers, with a scale for each token and for each row of weights."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from checkworthy.artifacts.weights import COLUMNS, MULTIPLIED_STEPS, ReadOnlyWeights, quantise
from checkworthy.runtimes.onnx.builder import CONTRIB, Graph

_GELU_LOWEST, _GELU_ZERO = -0.17, 15
"""A GELU gives nothing below the first, so its zero can stand at the second and leave more steps above."""
_HADAMARD = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 6) / 8
"""An orthogonal matrix that spreads each of 64 dimensions evenly over all of them."""


def products(
    graph: Graph, weights: ReadOnlyWeights, value: str, names: Sequence[str], after_gelu: bool, *, rotate: bool = False
) -> list[str]:
    """The product of one value with each of the named weights.

    With `rotate`, the value and the weights are turned alike before they are rounded (QuaRot, Ashkboos et al. 2024).
    The product is the same, and no outlier sets a step. It halves RoBERTa's error, in a tenth more time.
    """
    matrices = [weights[name] for name in names]
    if (columns := weights.get(names[0] + COLUMNS)) is not None:  # Weights that read one value have the same.
        value, matrices = graph.add("Mul", value, columns), [matrix / columns for matrix in matrices]
    if rotate and matrices[0].shape[1] % len(_HADAMARD) == 0:
        blocks = np.array([-1, len(_HADAMARD)])
        turned = graph.add("MatMul", graph.add("Reshape", value, blocks), _HADAMARD)
        value, after_gelu = graph.add("Reshape", turned, graph.add("Shape", value)), False
        matrices = [(matrix.reshape(blocks) @ _HADAMARD).reshape(matrix.shape) for matrix in matrices]
    rounded, step, zero_point = _rounded(graph, value, after_gelu)
    one, found = np.ones(1, np.float32), []
    for levels, scales in (quantise(matrix, MULTIPLIED_STEPS) for matrix in matrices):
        product = graph.add("MatMulIntegerToFloat", rounded, levels.T, one, scales[:, 0], zero_point, domain=CONTRIB)
        found.append(graph.add("Mul", product, step))
    return found


def _rounded(graph: Graph, value: str, after_gelu: bool) -> tuple[str, str, np.ndarray]:
    """The value in 8 bits, each token's step, and the level that stands for zero."""
    zero, least = (_GELU_ZERO, -_GELU_LOWEST / _GELU_ZERO) if after_gelu else (128, 1e-12)
    zero_point, tokens = np.array([zero], np.uint8), graph.add("Flatten", value, axis=-1)
    highest = graph.add("ReduceMax", tokens if after_gelu else graph.add("Abs", tokens), np.array([1]), keepdims=0)
    steps = graph.add("Div", highest, np.array([255 - zero], np.float32))
    steps = graph.add("Max", steps, np.array([least], np.float32))
    # QuantizeLinear takes a step for each place along one axis, so the tokens of all sentences lie along one.
    zeros = graph.add("Expand", zero_point, graph.add("Shape", steps))
    rounded = graph.add("QuantizeLinear", tokens, steps, zeros, axis=0)
    shape = graph.add("Concat", graph.add("Shape", value, end=-1), np.array([-1]), axis=0)
    return graph.add("Reshape", rounded, shape), graph.add("Reshape", steps, shape), zero_point
