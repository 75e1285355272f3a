"""From a trained model to an artifact."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from jinja2 import Environment, PackageLoader, StrictUndefined

from checkworthy.artifacts.artifact import LEXICON, TOKENIZER, WEIGHTS, write_artifact
from checkworthy.artifacts.manifest import FORMAT_VERSION, Manifest, NetworkSettings
from checkworthy.artifacts.weights import MULTIPLIED_STEPS, STORED_STEPS, Storage, pack, unpack
from checkworthy.finetune.calibration import calibrate
from checkworthy.finetune.quantisation import column_scales
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.runtimes import onnx
from checkworthy.runtimes.model import Model
from checkworthy.runtimes.torch import networks
from checkworthy.runtimes.torch.runtime import TorchRuntime

_SAMPLE = 500

Figures = Mapping[str, Mapping[str, Mapping[str, float]]]
"""Tables by title; each has its rows by name, and each row its figures by column."""


def export(model: Model, recipe: Recipe, held_out: Rows, folder: Path, output: int = 0) -> None:
    """Calibrate on `held_out` with the weights as they will be stored, and write the artifact."""
    stored, weights = as_stored(model, recipe.export.storage, held_out.texts)
    known = held_out.take(np.flatnonzero(~np.isnan(held_out.targets[:, output])))
    labels = (known.targets[:, output] >= 0.5).astype(int)
    calibration = calibrate(stored.raw_outputs(known.texts)[:, output], labels, recipe.export.threshold, output)
    chosen = {
        "about": recipe.about,
        "ranking_outputs": recipe.export.ranking_outputs,
        "prefilter": recipe.export.prefilter,
    }
    manifest = stored.manifest.model_copy(
        update=chosen | {"calibration": calibration, "format_version": FORMAT_VERSION}
    )
    files = {WEIGHTS: weights}
    settings = manifest.network
    if not (settings.needs_base and (settings.base_folder() / TOKENIZER).is_file()):
        files[TOKENIZER] = model.encoding.tokenizer.to_str().encode()
    if model.encoding.lexicon:
        files[LEXICON] = model.encoding.lexicon.to_json().encode()
    write_artifact(folder, manifest, files, model_card(manifest, recipe, {}))


def as_stored(model: Model, storage: Storage = "float16", sample: Sequence[str] = ()) -> tuple[Model, bytes]:
    """The model as it would be served, its weights rounded as in an artifact, and those weights.

    For int8 arithmetic, the `sample` of texts shows how large each layer's inputs are.
    """
    runtime, settings, threads = model.torch, _self_contained(model), torch.get_num_threads()
    state = networks.own_state(runtime.network, settings)
    columns, steps = None, MULTIPLIED_STEPS if settings.arithmetic == "int8" else STORED_STEPS
    if settings.arithmetic == "int8" and sample:
        columns = column_scales(runtime, model.encoding.windows(sample[:: len(sample) // _SAMPLE + 1]))
    arrays = {name: tensor.detach().float().cpu().numpy() for name, tensor in state.items()}
    content = pack(arrays, storage, columns, steps)

    def load_torch() -> TorchRuntime:
        return TorchRuntime.restore(settings, unpack(content), runtime.device, threads)

    graph = onnx.runtime(settings, content, threads) if runtime.device == "cpu" else None
    return Model(model.manifest.model_copy(update={"network": settings}), model.encoding, load_torch, graph), content


def model_card(manifest: Manifest, recipe: Recipe, figures: Figures) -> str:
    """The artifact's README.md: what the model is, what it learned from and how it does."""
    environment = Environment(
        loader=PackageLoader("checkworthy.finetune", ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("model_card.md.j2").render(**dict(manifest), recipe=recipe, figures=figures)


def _self_contained(model: Model) -> NetworkSettings:
    """An encoder that was trained whole is stored whole, with all of its configuration."""
    settings = model.manifest.network
    if settings.needs_base or settings.base is None:
        return settings
    config = model.torch.network.get_submodule("encoder").config.to_dict()  # type: ignore[operator, union-attr]
    unneeded = ("_name_or_path", "architectures", "transformers_version", "id2label", "label2id")
    return settings.model_copy(update={"config": {key: value for key, value in config.items() if key not in unneeded}})
