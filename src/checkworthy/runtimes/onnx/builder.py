"""Assembles an ONNX graph from arrays and opens it in ONNX Runtime."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import helper, numpy_helper

# ONNX Runtime reports usage over the network unless this is set before it loads; its own function comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

Value = str | np.ndarray
"""An earlier node's output by name, or a constant."""

CONTRIB = "com.microsoft"


class Graph:
    """An ONNX graph under construction, a node at a time."""

    def __init__(self, inputs: Mapping[str, type[np.generic]]) -> None:
        self._model = helper.make_model(
            helper.make_graph([], "checkworthy", [_declare(name, kind) for name, kind in inputs.items()], []),
            ir_version=10,
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(CONTRIB, 1)],
        )

    def add(self, operator: str, *inputs: Value, domain: str = "", **attributes: Any) -> str:
        nodes = self._model.graph.node
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        nodes.append(helper.make_node(operator, names, [f"value{len(nodes)}"], domain=domain, **attributes))
        return nodes[-1].output[0]

    def linear(self, value: str, weight: np.ndarray, bias: np.ndarray | None = None) -> str:
        """`weight` is laid out as in torch, a row for each output."""
        product = self.add("MatMul", value, weight.T)
        return product if bias is None else self.add("Add", product, bias)

    def session(self, output: str, threads: int) -> onnxruntime.InferenceSession:
        """Open the finished graph. No more can be added to it."""
        self._model.graph.output.append(_declare(output, np.float32))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # It plans anew for every batch shape.
        options.add_session_config_entry("session.force_spinning_stop", "1")  # Idle threads leave the cores to others.
        onnxruntime.disable_telemetry_events()  # Windows has a channel of its own.
        content = self._model.SerializeToString()
        del self._model
        return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])

    def _constant(self, values: np.ndarray) -> str:
        constants = self._model.graph.initializer
        constants.append(numpy_helper.from_array(np.ascontiguousarray(values), f"constant{len(constants)}"))
        return constants[-1].name


def _declare(name: str, kind: type[np.generic]) -> Any:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)
