"""Scores in ONNX Runtime. A graph is assembled from the artifact's weights on loading, so one copy serves torch too."""

import hashlib
import json
import threading
from weakref import WeakValueDictionary

from checkworthy.artifacts.manifest import NetworkSettings
from checkworthy.artifacts.weights import ReadOnlyWeights, Table, unpack, unpack_with_table
from checkworthy.runtimes.onnx import adapters, bert
from checkworthy.runtimes.onnx.bilstm import BiLstmRuntime
from checkworthy.runtimes.onnx.integer import IntegerRuntime
from checkworthy.runtimes.onnx.packed import PackedRuntime

GraphRuntime = IntegerRuntime | PackedRuntime | BiLstmRuntime

_open: WeakValueDictionary[tuple[str, bytes, int], GraphRuntime] = WeakValueDictionary()
_lock = threading.Lock()


def runtime(settings: NetworkSettings, stored: bytes, threads: int) -> GraphRuntime | None:
    """None where the architecture has no graph and runs in torch.

    Models that read different outputs of one network, as the tweet models do, share one runtime.
    """
    key = (settings.model_dump_json(), hashlib.sha256(stored).digest(), threads)
    with _lock:
        if found := _open.get(key) or _assemble(settings, stored, threads):
            _open[key] = found
    return found


def _assemble(settings: NetworkSettings, stored: bytes, threads: int) -> GraphRuntime | None:
    if settings.architecture == "bilstm":
        return BiLstmRuntime(unpack(stored), threads)
    if settings.architecture != "encoder":
        return None
    config = settings.config
    if settings.lora:
        base = settings.base_folder()
        config = json.loads((base / "config.json").read_bytes()) | config
    if not bert.supports(config):
        return None
    weights: ReadOnlyWeights
    words: Table | adapters.WordTable
    if settings.lora:
        weights, words = adapters.merged(base, unpack(stored), settings.lora)
    else:
        weights, words = unpack_with_table(stored, adapters.WORDS)
    embeddings = bert.Embeddings(config, weights, words)
    if settings.arithmetic == "int8":
        return IntegerRuntime(config, weights, embeddings, settings, threads)
    return PackedRuntime(config, weights, embeddings, settings.pooling, threads)
