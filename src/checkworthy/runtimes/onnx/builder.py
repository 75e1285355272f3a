"""Assembles an ONNX graph from arrays and opens it in ONNX Runtime."""

import os
from collections.abc import Mapping

import numpy as np

from checkworthy.runtimes.onnx import messages

# ONNX Runtime reports usage over the network unless this is set before it loads; its own function comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

Value = str | np.ndarray
"""An earlier node's output by name, or a constant."""

CONTRIB = "com.microsoft"


class Graph:
    """An ONNX graph under construction, a node at a time."""

    def __init__(self, inputs: Mapping[str, type[np.generic]]) -> None:
        self._fields = [messages.declaration(name, kind) for name, kind in inputs.items()]

    def add(self, operator: str, *inputs: Value, domain: str = "", **attributes: messages.Attribute) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._fields)}"
        self._fields.append(messages.node(operator, names, output, domain, attributes))
        return output

    def linear(self, value: str, weight: np.ndarray, bias: np.ndarray | None = None) -> str:
        """`weight` is laid out as in torch, a row for each output."""
        product = self.add("MatMul", value, weight.T)
        return product if bias is None else self.add("Add", product, bias)

    def session(self, output: str, threads: int) -> onnxruntime.InferenceSession:
        """Open the finished graph. No more can be added to it."""
        self._fields.append(messages.declaration(output, np.float32, output=True))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # It plans anew for every batch shape.
        options.add_session_config_entry("session.force_spinning_stop", "1")  # Idle threads leave the cores to others.
        onnxruntime.disable_telemetry_events()  # Windows has a channel of its own.
        content = messages.model(self._fields, ir_version=10, opsets={"": 20, CONTRIB: 1})
        del self._fields
        return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._fields)}"
        self._fields += messages.initializer(name, np.atleast_1d(values))
        return name
