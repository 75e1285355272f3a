"""Search by meaning: one matrix product, with no index to tune or to miss."""

import numpy as np

_ROWS_AT_ONCE = 4_096


def in_8_bits(vectors: np.ndarray) -> np.ndarray:
    """Rows of one length, so that their products rank as their cosines do. A typical value becomes 20."""
    typical = np.sqrt(np.square(vectors).mean(axis=1, keepdims=True))
    return np.rint(20 * vectors / np.maximum(typical, 1e-9)).clip(-127, 127).astype(np.int8)


def nearest(queries: np.ndarray, table: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the `count` nearest rows of `table` and their cosines, best first. Both are `in_8_bits`."""
    # Sums of whole numbers this small are exact in float32, whatever order a batch makes BLAS add them in.
    asked = queries.astype(np.float32)
    rows, products = np.zeros((len(asked), 0), np.intp), np.zeros((len(asked), 0), np.float32)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        block = asked @ table[start : start + _ROWS_AT_ONCE].astype(np.float32).T
        best = highest(block, count)
        rows, products = np.hstack([rows, start + best]), np.hstack([products, np.take_along_axis(block, best, 1)])
    order = np.argsort(-products, kind="stable")[:, :count]
    cosines = np.take_along_axis(products, order, 1) / (20**2 * queries.shape[1])
    return np.take_along_axis(rows, order, 1), cosines.clip(-1, 1)


def highest(scores: np.ndarray, count: int) -> np.ndarray:
    """Where the best `count` stand along the last axis, in no order."""
    count = min(count, scores.shape[-1])
    return np.argpartition(-scores, max(count - 1, 0))[..., :count]
