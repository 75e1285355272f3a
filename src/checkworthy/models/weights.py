"""Weights as stored: half precision, or 8 bits with a scale for each row. They are computed with in float32."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from safetensors.numpy import load, save

Weights = dict[str, np.ndarray]
Storage = Literal["float16", "int8"]

_SCALE = ":scale"
_SMALLEST_INT8_MATRIX = 50_000


def pack(weights: Mapping[str, np.ndarray], storage: Storage) -> bytes:
    stored = {}
    for name, values in weights.items():
        if values.ndim < 2:
            stored[name] = values
        elif storage == "int8" and values.size >= _SMALLEST_INT8_MATRIX:
            scale = np.maximum(np.abs(values).max(axis=-1, keepdims=True) / 127, np.finfo(np.float32).tiny)
            stored[name], stored[name + _SCALE] = np.rint(values / scale).astype(np.int8), scale
        else:
            stored[name] = values.astype(np.float16)
    return save({name: np.ascontiguousarray(values) for name, values in stored.items()})


def unpack(content: bytes) -> Weights:
    stored = load(content)
    return {
        name: values * stored[name + _SCALE] if values.dtype == np.int8 else values.astype(np.float32)
        for name, values in stored.items()
        if not name.endswith(_SCALE)
    }
