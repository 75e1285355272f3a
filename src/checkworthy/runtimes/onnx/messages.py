"""The few messages of onnx.proto that a graph needs, in Protocol Buffers' wire format.

The `onnx` package writes the same, as a test checks, but importing it takes as long as scoring a debate does.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

Attribute = int | float | str | Sequence[int]

_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7, "bool": 9, "float16": 10, "float64": 11}
_FLOAT, _INT, _STRING, _INTS = 1, 2, 3, 7
_VARINT, _SIZED, _FIXED_32 = 0, 2, 5


def model(graph: Sequence[bytes], ir_version: int, opsets: Mapping[str, int]) -> bytes:
    """A ModelProto, from the fields of its graph. They are joined once, since they hold all the weights."""
    imports = (_field(8, _field(1, domain) + _field(2, version)) for domain, version in opsets.items())
    name = _field(2, "checkworthy")
    size = len(name) + sum(map(len, graph))
    return b"".join([_field(1, ir_version), *imports, _key(7, _SIZED), _varint(size), name, *graph])


def node(operator: str, inputs: Iterable[str], output: str, domain: str, attributes: Mapping[str, Attribute]) -> bytes:
    """A graph's `node`."""
    fields = [*(_field(1, name) for name in inputs), _field(2, output), _field(4, operator), _field(7, domain)]
    fields += [_field(5, _field(1, name) + _attribute(value)) for name, value in sorted(attributes.items())]
    return _field(1, b"".join(fields))


def initializer(name: str, values: np.ndarray) -> list[bytes]:
    """A graph's `initializer`, as its opening and its data."""
    data = values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
    fields = [*(_field(1, size) for size in values.shape), _field(2, _ELEMENT_TYPES[values.dtype.name])]
    opening = b"".join([*fields, _field(8, name), _key(9, _SIZED), _varint(len(data))])
    return [_key(5, _SIZED) + _varint(len(opening) + len(data)) + opening, data]


def declaration(name: str, kind: type[np.generic], *, output: bool = False) -> bytes:
    """A graph's `input` or `output`: a tensor of any shape."""
    tensor = _field(1, _field(1, _ELEMENT_TYPES[np.dtype(kind).name]))
    return _field(12 if output else 11, _field(1, name) + _field(2, tensor))


def _attribute(value: Attribute) -> bytes:
    if isinstance(value, float):
        return _key(2, _FIXED_32) + struct.pack("<f", value) + _field(20, _FLOAT)
    if isinstance(value, str):
        return _field(4, value) + _field(20, _STRING)
    if isinstance(value, Sequence):
        return b"".join(_field(8, each) for each in value) + _field(20, _INTS)
    return _field(3, value) + _field(20, _INT)


def _field(number: int, value: int | str | bytes) -> bytes:
    if not isinstance(value, str | bytes):
        return _key(number, _VARINT) + _varint(int(value))
    data = value.encode() if isinstance(value, str) else value
    return _key(number, _SIZED) + _varint(len(data)) + data


def _key(number: int, wire_type: int) -> bytes:
    return _varint(number << 3 | wire_type)


def _varint(number: int) -> bytes:
    """Seven bits to a byte, lowest first. A negative number goes as its 64-bit complement."""
    number, found = number % 2**64, bytearray()
    while number > 0x7F:
        found.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*found, number])
