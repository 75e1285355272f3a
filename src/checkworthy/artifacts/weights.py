"""Weights as stored: half precision, or 8 bits with a scale for each row."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
from safetensors.numpy import load, save

Weights = dict[str, np.ndarray]
ReadOnlyWeights = Mapping[str, np.ndarray]
Storage = Literal["float16", "int8", "deflated"]
"""`deflated` is int8 compressed without loss: a fifth smaller, and a little slower to open."""

COLUMNS = ":columns"
STORED_STEPS, MULTIPLIED_STEPS = 127, 64
"""Steps to each side of zero. An x86 without VNNI adds two products in 16 bits, and 2 × 255 × 64 just fits."""
_SCALE = ":scale"
_SMALLEST_INT8_MATRIX = 50_000


def pack(
    weights: ReadOnlyWeights,
    storage: Storage,
    columns: Mapping[str, np.ndarray] | None = None,
    steps: int = STORED_STEPS,
) -> bytes:
    """A matrix that `columns` names is stored divided by those scales."""
    stored = {name + COLUMNS: scales for name, scales in (columns or {}).items()}
    for name, given in weights.items():
        values = given / stored[name + COLUMNS] if name + COLUMNS in stored else given
        if values.ndim < 2:
            stored[name] = values
        elif storage != "float16" and values.size >= _SMALLEST_INT8_MATRIX:
            whole, stored[name + _SCALE] = quantise(values, steps)
            stored[name] = _deflated(whole) if storage == "deflated" else whole
        else:
            stored[name] = values.astype(np.float16)
    return save({name: np.ascontiguousarray(values) for name, values in stored.items()})


def quantise(values: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers from -`steps` to `steps`, and each row's scale. Weights that were stored so come back unchanged."""
    scale = np.maximum(np.abs(values).max(axis=-1, keepdims=True) / steps, np.finfo(np.float32).tiny)
    return np.rint(values / scale).astype(np.int8), scale


def unpack(content: bytes) -> Weights:
    """Stored weights in float32, with their scales applied."""
    return dict(Unpacked(load(content)))


class Unpacked(ReadOnlyWeights):
    """As `unpack`, anew at each look-up. A graph reads each matrix once, so they need not all be in memory together."""

    def __init__(self, stored: Weights) -> None:
        self._stored = stored
        self._names = [name for name in stored if not name.endswith(_SCALE)]

    def __getitem__(self, name: str) -> np.ndarray:
        stored, scale = self._stored[name], self._stored.get(name + _SCALE)
        values = stored.astype(np.float32) if scale is None else _whole(stored, scale) * scale
        if name + COLUMNS in self._stored:
            values *= self[name + COLUMNS]
        return values

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Table:
    """A stored matrix whose rows are turned into float32 only as they are looked up."""

    def __init__(self, values: np.ndarray, scale: np.ndarray | None) -> None:
        self._values, self._scale = (values if scale is None else _whole(values, scale)), scale

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        found = self._values[rows].astype(np.float32)
        return found if self._scale is None else np.multiply(found, self._scale[rows], out=found)


def unpack_with_table(content: bytes, name: str) -> tuple[Unpacked, Table]:
    """One matrix apart from the rest. Word embeddings are most of a small model, and a text needs few of them."""
    stored = load(content)
    table = Table(stored.pop(name), stored.pop(name + _SCALE, None))
    return Unpacked(stored), table


def _deflated(whole: np.ndarray) -> np.ndarray:
    """Weights have no repeated runs to look for: all the gain is in short codes for the values near zero."""
    compressor = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    return np.frombuffer(compressor.compress(whole.tobytes()) + compressor.flush(), np.uint8)


def _whole(stored: np.ndarray, scale: np.ndarray) -> np.ndarray:
    if stored.dtype == np.uint8:
        return np.frombuffer(zlib.decompress(stored.data), np.int8).reshape(*scale.shape[:-1], -1)
    return stored
