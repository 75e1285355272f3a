"""Encoders from transformers: whole, or frozen under a LoRA adapter."""

import copy
import re
import threading
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import torch
from torch import nn
from transformers import AutoConfig, AutoModel
from transformers.utils import logging

from checkworthy.artifacts.manifest import Lora, NetworkSettings
from checkworthy.errors import ModelError
from checkworthy.runtimes.torch.sharing import share

_frozen: WeakValueDictionary[tuple[Path, str], nn.Module] = WeakValueDictionary()
_lock = threading.Lock()
# On sentences the fused attention kernel gains nothing, and on a CPU its backward pass is several times slower.
_OPTIONS: dict[str, Any] = {"dtype": torch.float32, "attn_implementation": "eager"}


def build_encoder(settings: NetworkSettings) -> Any:
    """The encoder that the settings describe, on the CPU: from its base's weights, or untrained from a config."""
    if "model_type" in settings.config:
        return _without_pooler(AutoModel.from_config(AutoConfig.for_model(**settings.config), **_OPTIONS))
    folder = settings.base_folder()
    if not settings.needs_base:
        return _load(folder, settings.config)
    encoder = _share(folder, settings.config)
    return _adapt(encoder, settings.lora) if settings.lora else encoder


def _load(folder: Path, config: dict[str, Any]) -> nn.Module:
    logging.set_verbosity_error()  # It would list the pretraining heads that an encoder leaves unused.
    logging.disable_progress_bar()
    try:
        return _without_pooler(AutoModel.from_pretrained(folder, use_safetensors=True, **_OPTIONS, **config))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"The encoder in {folder} cannot be loaded: {error}") from error


def _without_pooler(encoder: Any) -> nn.Module:
    if hasattr(encoder, "pooler"):
        encoder.pooler = None
    return encoder


def _share(folder: Path, config: dict[str, Any]) -> nn.Module:
    """A copy of the base's modules around the very same parameters, so many adapters hold one base in memory."""
    key = (folder, repr(config))
    with _lock:
        base = _frozen.get(key)
        if base is None:
            base = _frozen[key] = share(_load(folder, config))
    encoder = copy.deepcopy(base, {id(parameter): parameter for parameter in base.parameters()})
    vars(encoder)["shared_base"] = base  # Keeps it in the cache without making it a submodule.
    return encoder


def _adapt(encoder: Any, lora: Lora) -> nn.Module:
    from peft import LoraConfig, inject_adapter_in_model

    targets = [
        name
        for name, module in encoder.named_modules()
        if isinstance(module, nn.Linear)
        and (layer := re.search(r"\.(\d+)\.", name))
        and int(layer[1]) >= lora.first_layer
    ]
    if not targets:
        raise ModelError(f"The adapter starts at layer {lora.first_layer}, and the encoder has no such layer.")
    return inject_adapter_in_model(LoraConfig(r=lora.rank, lora_alpha=lora.alpha, target_modules=targets), encoder)
