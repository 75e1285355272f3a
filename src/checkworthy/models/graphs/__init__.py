"""The tuned CPU path. Graphs are assembled from the artifact's weights on loading, so one copy serves both runtimes."""

import json
from collections.abc import Callable

from checkworthy.models import hub
from checkworthy.models.graphs import adapters, bert
from checkworthy.models.graphs.bilstm import BiLstmRuntime
from checkworthy.models.manifest import NetworkSettings
from checkworthy.models.weights import Weights


def runtime(
    settings: NetworkSettings, weights: Callable[[], Weights], threads: int
) -> bert.BertRuntime | BiLstmRuntime | None:
    """None where the architecture has no graph and runs in torch."""
    if settings.architecture == "bilstm":
        return BiLstmRuntime(weights(), threads)
    if settings.architecture != "encoder" or settings.pooling != "first":
        return None
    if settings.lora is None:
        return bert.BertRuntime(settings.config, weights(), threads) if bert.supports(settings.config) else None
    base = hub.base_folder(str(settings.base), settings.revision)
    config = json.loads((base / "config.json").read_bytes()) | settings.config
    if not bert.supports(config):
        return None
    return bert.BertRuntime(config, adapters.merged(base, config["model_type"], weights(), settings.lora), threads)
