"""Folds a LoRA adapter into its base's weights, without torch."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load_file

from checkworthy.errors import ModelError
from checkworthy.models.manifest import Lora
from checkworthy.models.weights import Weights

_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


def merged(base: Path, model_type: str, adapter: Weights, lora: Lora) -> Weights:
    try:
        stored = load_file(base / "model.safetensors")
    except (OSError, SafetensorError) as error:
        raise ModelError(f"The base model in {base} cannot be read: {error}") from error
    weights = {_our_name(name, model_type): values.astype("float32", copy=False) for name, values in stored.items()}
    for name, values in adapter.items():
        if name.endswith(_DOWN):
            layer = name.removesuffix(_DOWN)
            weights[f"{layer}.weight"] += lora.alpha / lora.rank * (adapter[layer + _UP] @ values)
    return weights | adapter


def _our_name(name: str, model_type: str) -> str:
    """Pretraining checkpoints nest the encoder under the model type, and BERT's own keep TensorFlow's names."""
    name = name.removeprefix(f"{model_type}.").replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
    return f"encoder.{name}"
