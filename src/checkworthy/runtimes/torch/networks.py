"""The architectures, in torch."""

import torch

from checkworthy.artifacts.manifest import NetworkSettings
from checkworthy.artifacts.weights import Weights
from checkworthy.runtimes.torch.base import Network
from checkworthy.runtimes.torch.papers.word_level import BiLSTM, TextCNN

__all__ = ["Network", "build", "load_own", "own_state", "restore"]


def build(settings: NetworkSettings) -> Network:
    """A network to train, with its base's pretrained weights if it has a base."""
    if settings.architecture in ("textcnn", "bilstm"):
        return TextCNN(settings) if settings.architecture == "textcnn" else BiLSTM(settings)
    from checkworthy.runtimes.torch import encoders  # transformers takes seconds to import.

    classes = {"encoder": encoders.EncoderClassifier, "fusion": encoders.Fusion, "bigru": encoders.AttentiveBiGRU}
    return classes[settings.architecture](settings)


def own_state(network: Network, settings: NetworkSettings) -> dict[str, torch.Tensor]:
    """The tensors that belong in the artifact: all but those of a base that stays on the hub."""
    return {
        name: tensor
        for name, tensor in network.state_dict().items()
        if not (settings.needs_base and name.startswith("encoder.") and ".lora_" not in name)
    }


def load_own(network: Network, settings: NetworkSettings, weights: Weights) -> None:
    """Set the tensors that belong in the artifact from stored weights."""
    network.load_state_dict(
        {name: torch.from_numpy(weights[name]) for name in own_state(network, settings)}, strict=False
    )


def restore(settings: NetworkSettings, weights: Weights) -> Network:
    """A frozen network with stored weights."""
    network = build(settings)
    load_own(network, settings, weights)
    return network.requires_grad_(False).eval()
