import numpy as np
import onnx
from onnx import helper, numpy_helper

from checkworthy.runtimes.onnx import messages


def test_the_onnx_package_reads_the_model_that_it_would_have_written():
    attributes = {"axis": -1, "epsilon": 1e-12, "direction": "bidirectional", "perm": [1, 0, 300]}
    kinds = ("float32", "uint8", "int8", "int32", "int64", "bool", "float16", "float64")
    arrays = {kind: np.arange(600).reshape(3, 200).astype(kind).T for kind in kinds}
    written = [
        messages.declaration("tokens", np.int64),
        messages.node("Mix", ["tokens", "", "int8"], "mixed", "com.microsoft", attributes),
        *(part for name, values in arrays.items() for part in messages.initializer(name, values)),
        messages.declaration("mixed", np.float32, output=True),
    ]
    graph = helper.make_graph(
        [helper.make_node("Mix", ["tokens", "", "int8"], ["mixed"], domain="com.microsoft", **attributes)],
        "checkworthy",
        [helper.make_tensor_value_info("tokens", onnx.TensorProto.INT64, None)],
        [helper.make_tensor_value_info("mixed", onnx.TensorProto.FLOAT, None)],
        [numpy_helper.from_array(values, name) for name, values in arrays.items()],
    )
    expected = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 20)])
    assert onnx.load_from_string(messages.model(written, 10, {"": 20})) == expected
