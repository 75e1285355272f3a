"""What 8-bit arithmetic must not change: a score in another batch, with other threads or on another processor."""

import numpy as np
import pytest
from support.labelled import sentences

from checkworthy import Detector
from checkworthy.artifacts.weights import COLUMNS, MULTIPLIED_STEPS, pack, quantise, unpack
from checkworthy.runtimes.onnx import integer
from checkworthy.runtimes.onnx.builder import Graph
from checkworthy.runtimes.onnx.quantised import products

TEXTS = [*sentences(120).texts, "He said that he had never been there.", "We will build more homes.", "!"]


def test_outputs_are_the_same_to_the_last_bit_alone_and_on_any_number_of_threads():
    one, three = (Detector.load(device="cpu", threads=threads).model for threads in (1, 3))
    assert isinstance(one.runtime, integer.IntegerRuntime)
    assert np.array_equal(three.raw_outputs(TEXTS), np.concatenate([one.raw_outputs([text]) for text in TEXTS]))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_products_do_not_overflow_on_this_processor(sign):
    graph, ones = Graph({"values": np.float32}), np.ones((64, 64), np.float32)
    (product,) = products(graph, {"weight": sign * ones}, "values", ["weight"], False)
    assert graph.session(product, 1).run(None, {"values": ones})[0] == pytest.approx(sign * 64 * ones)


def test_stored_weights_with_column_scales_are_not_rounded_a_second_time():
    random = np.random.default_rng(0)
    columns = random.uniform(0.1, 10, 256).astype(np.float32)
    weight = random.normal(size=(256, 256)).astype(np.float32) * columns
    stored = unpack(pack({"w": weight}, "int8", {"w": columns}, MULTIPLIED_STEPS))
    assert stored["w"] / columns == pytest.approx(weight / columns, abs=0.04)
    again = quantise(stored["w"] / stored["w" + COLUMNS], MULTIPLIED_STEPS)[0]
    assert np.array_equal(again, quantise(weight / columns, MULTIPLIED_STEPS)[0])


def test_deflated_weights_are_smaller_than_int8_and_come_back_the_same():
    weights = {"w": np.random.default_rng(0).normal(size=(300, 200)).astype(np.float32), "b": np.ones(3, np.float32)}
    plain, deflated = (pack(weights, storage, steps=MULTIPLIED_STEPS) for storage in ("int8", "deflated"))
    assert len(deflated) < 0.9 * len(plain)
    np.testing.assert_equal(unpack(deflated), unpack(plain))


def test_turning_the_values_keeps_the_product_and_tames_an_outlier():
    random = np.random.default_rng(0)
    values, weight = random.normal(size=(2, 128, 128)).astype(np.float32)
    values[:, 5] *= 40
    weight[:, 9] *= 40

    def error(rotate):
        graph = Graph({"values": np.float32})
        (product,) = products(graph, {"weight": weight}, "values", ["weight"], False, rotate=rotate)
        return np.abs(graph.session(product, 1).run(None, {"values": values})[0] - values @ weight.T).mean()

    assert error(rotate=True) < 0.5 * error(rotate=False)
