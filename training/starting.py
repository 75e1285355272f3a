"""A model to train further, made from one that is trained already: a recipe's `data.start`."""

from pathlib import Path

from checkworthy.artifacts.artifact import Artifact
from checkworthy.artifacts.manifest import Strict
from checkworthy.artifacts.weights import Weights, unpack
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import Model
from checkworthy.runtimes.torch import networks

_LAYER = "encoder.encoder.layer."


class Start(Strict):
    model: str
    """A recipe or a released model."""
    layers: tuple[int, ...] | None = None
    """Those of its layers to keep, where it holds its encoder whole."""


def model(start: Start, folder: Path, recipe: Recipe, trainer: Trainer) -> Model:
    """The weights and tokenizer of the model in `folder`, with the recipe's pooling, early exit and `config`."""
    artifact = Artifact.open(folder)
    settings, weights = artifact.manifest.network, unpack(artifact.weights.read_bytes())
    config = settings.config | recipe.network.config
    if start.layers:
        config["num_hidden_layers"], weights = len(start.layers), _with_layers(weights, start.layers)
    changes = recipe.network.model_dump(include={"arithmetic", "pooling", "exit_layer", "exit_below", "dropout"})
    manifest = artifact.manifest.model_copy(
        update={"network": settings.model_copy(update=changes | {"config": config})}
    )
    network = networks.restore(manifest.network, weights)
    return trainer.trainable(trainer.wrap(manifest, Model.open(artifact, "cpu", 1).encoding, network))


def _with_layers(weights: Weights, layers: tuple[int, ...]) -> Weights:
    kept = {name: values for name, values in weights.items() if not name.startswith(_LAYER)}
    for place, layer in enumerate(layers):
        old = f"{_LAYER}{layer}."
        kept |= {name.replace(old, f"{_LAYER}{place}."): weights[name] for name in weights if name.startswith(old)}
    return kept
