"""Folds a LoRA adapter into its base's weights, without torch."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from checkworthy.artifacts.manifest import Lora
from checkworthy.artifacts.weights import Weights
from checkworthy.errors import ModelError

WORDS = "encoder.embeddings.word_embeddings.weight"
_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


class WordTable:
    """The base's word embeddings, read from its file as they are needed. They are two thirds of a multilingual one."""

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._rows = file, file.get_slice(name)

    def __getitem__(self, ids: np.ndarray) -> np.ndarray:
        distinct, places = np.unique(ids, return_inverse=True)
        return np.stack([self._rows[token] for token in distinct.tolist()], dtype=np.float32)[places.reshape(ids.shape)]


def merged(base: Path, adapter: Weights, lora: Lora) -> tuple[Weights, WordTable]:
    """The base's weights with the adapter added, and its word embeddings apart."""
    try:
        file = safe_open(base / "model.safetensors", "numpy")
        names = {_our_name(name): name for name in file.keys()}  # noqa: SIM118
        words = WordTable(file, names.pop(WORDS))
        weights = {
            ours: file.get_tensor(name).astype(np.float32, copy=False)
            for ours, name in names.items()
            if ours.startswith(("encoder.embeddings.", "encoder.encoder."))
        }
    except (OSError, SafetensorError) as error:
        raise ModelError(f"The base model in {base} cannot be read: {error}") from error
    for name, values in adapter.items():
        if name.endswith(_DOWN):
            layer = name.removesuffix(_DOWN)
            weights[f"{layer}.weight"] += lora.alpha / lora.rank * (adapter[layer + _UP] @ values)
    return weights | adapter, words


def _our_name(name: str) -> str:
    """Pretraining checkpoints nest the encoder under its kind, and BERT's own keep TensorFlow's names."""
    name = (
        name.removeprefix("bert.")
        .removeprefix("roberta.")
        .replace("Norm.gamma", "Norm.weight")
        .replace("Norm.beta", "Norm.bias")
    )
    return f"encoder.{name}"
