"""Search by meaning: one matrix product, with no index to tune or to miss."""

import numpy as np

_ROWS_AT_ONCE = 4_096
_TYPICAL = 20


def in_8_bits(vectors: np.ndarray) -> np.ndarray:
    """Rows of one length, so that their products rank as their cosines do."""
    typical = np.sqrt(np.square(vectors).mean(axis=1, keepdims=True))
    return np.rint(_TYPICAL * vectors / np.maximum(typical, 1e-9)).clip(-127, 127).astype(np.int8)


def nearest(queries: np.ndarray, table: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the `count` nearest rows of `table` and their cosines, best first. Both are `in_8_bits`."""
    rows, cosines = np.zeros((len(queries), 0), np.intp), np.zeros((len(queries), 0), np.float32)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        block = cosines_of(queries, table[start : start + _ROWS_AT_ONCE])
        best = np.sort(highest(block, count))
        rows, cosines = np.hstack([rows, start + best]), np.hstack([cosines, np.take_along_axis(block, best, 1)])
    order = np.argsort(-cosines, kind="stable")[:, :count]
    return np.take_along_axis(rows, order, 1), np.take_along_axis(cosines, order, 1).clip(-1, 1)


def cosines_of(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Of every row of one with every row of the other. Both are `in_8_bits`."""
    # Sums of whole numbers this small are exact in float32, whatever order a batch makes BLAS add them in.
    return ours.astype(np.float32) @ theirs.astype(np.float32).T / np.float32(_TYPICAL**2 * ours.shape[1])


def highest(scores: np.ndarray, count: int) -> np.ndarray:
    """Where the best `count` stand along the last axis, in no order."""
    count = min(count, scores.shape[-1])
    return np.argpartition(-scores, max(count - 1, 0))[..., :count]


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """A row of zeros stays as it is."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
