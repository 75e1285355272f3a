"""Builds models from their recipes: train, calibrate, export, measure, write the card, register with BentoML.

python -m training.build accurate default
"""

import shutil
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from checkworthy import Detector
from checkworthy.artifacts.artifact import Artifact, read_manifest, write_artifact
from checkworthy.artifacts.registry import SHIPPED, ModelInfo
from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError
from checkworthy.finetune.export import Figures, export, model_card
from checkworthy.finetune.recipe import Export, Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer, run_key
from checkworthy.runtimes.model import Model
from training import debate_figures, name_debiasing, released, starting, workspace
from training.data import claimbuster, desk_labels, lessons
from training.sheikhi.experiments import Experiments


def trained(recipe: Recipe, experiments: Experiments) -> Path:
    """The recipe's model with float32 arithmetic and no shortcut. What an earlier run finished is not done again."""
    recipe = _without(recipe, "calibration").model_copy(update={"export": Export()})
    recipe = recipe.changed(network={"arithmetic": "float32", "exit_below": None})
    data, trainer, held_out = recipe.data, experiments.trainer, claimbuster.hard_split()
    few = held_out.take(range(0, len(held_out), 10))  # `exported` calibrates anew, on all of them.
    debiasing, before_debiasing = data.get("name_debiasing"), _without(recipe, "name_debiasing")
    rows = debate_rows(before_debiasing, experiments)
    run = _folder(before_debiasing, rows)
    if not run.exists():
        model = None
        if start := data.get("start") and starting.Start(**data["start"]):
            model = starting.model(start, folder_of(start.model, experiments), before_debiasing, trainer)
        export(trainer.train(before_debiasing, rows, held_out, model), before_debiasing, few, run)
    if debiasing:
        first, run = run, _folder(recipe, rows)
        if not run.exists():
            model = Detector.load(first, device=trainer.device).model
            model = name_debiasing.train(model, recipe, rows, name_debiasing.Options(**debiasing), trainer)
            export(model, recipe, few, run)
    return run


def exported(recipe: Recipe, experiments: Experiments) -> Path:
    """The trained model, stored and calibrated as it ships. A change to these settings needs no more training.

    It is calibrated on the label file that `data.calibration` names, or else on the held-out debates.
    """
    source = trained(recipe, experiments)
    run = _folder(recipe, Rows.of([source.name], [0]))
    if not run.exists():
        model = Detector.load(source, device=experiments.trainer.device).model
        shortcuts = recipe.network.model_dump(include={"arithmetic", "exit_below"})
        manifest = model.manifest.model_copy(update={"network": model.manifest.network.model_copy(update=shortcuts)})
        name = recipe.data.get("calibration")
        held_out = desk_labels.claims(name) if name else claimbuster.hard_split()
        export(Model(manifest, model.encoding, lambda: model.torch), recipe, held_out, run)
    return run


def folder_of(name: str, experiments: Experiments) -> Path:
    """A model of the release, such as `released/default`, or the one that a recipe builds."""
    if name.startswith("released/"):
        return released.model(name.removeprefix("released/"))
    return exported(workspace.recipe(name).changed(export={"prefilter": None}), experiments)


def _without(recipe: Recipe, *keys: str) -> Recipe:
    """The recipe less some keys of its `data` table."""
    return recipe.model_copy(update={"data": {key: value for key, value in recipe.data.items() if key not in keys}})


def _folder(recipe: Recipe, rows: Rows) -> Path:
    return workspace.RUNS / "models" / f"{recipe.about.name}-{run_key(recipe, rows, claimbuster.hard_split())}"


def publish(run: Path, recipe: Recipe, figures: Figures, folder: Path) -> None:
    artifact = Artifact.open(run)
    manifest = artifact.manifest.model_copy(update={"about": recipe.about})
    files = {name: (run / name).read_bytes() for name in manifest.checksums}
    write_artifact(folder, manifest, files, model_card(manifest, recipe, figures))
    register(folder)


def register(folder: Path) -> None:
    """Copy the artifact into the BentoML model store, where `bentoml build` finds it."""
    import bentoml

    info = ModelInfo.of(read_manifest(folder))
    tag = f"checkworthy-{info.name}:{info.fingerprint}"
    if not any(str(stored.tag) == tag for stored in bentoml.models.list()):
        with bentoml.models.create(tag) as stored:
            shutil.copytree(folder, stored.path, dirs_exist_ok=True)


def debate_rows(recipe: Recipe, experiments: Experiments) -> Rows:
    source = recipe.data["source"]
    if source == "lessons":
        plan = lessons.Options(**_without(recipe, "source", "start").data)
        return lessons.rows(plan, partial(folder_of, experiments=experiments), experiments.trainer, recipe.fit.seed)
    if source not in ("strict", "reduced"):
        raise InputError(f"data.source must be lessons, strict or reduced, not {source}.")
    allowed = experiments.rows.apart_from(claimbuster.reserved_texts())
    return (experiments.reduced_rows("bilstm") if source == "reduced" else experiments.rows).take(allowed)


def build_for_debates(recipe: Recipe, experiments: Experiments, models: Path) -> Path:
    """The model's folder under `models`, with the figures of its card measured."""
    run = exported(recipe, experiments)
    figures = debate_figures.measure(Detector.load(run, device=experiments.trainer.device))
    publish(run, recipe, figures, models / recipe.about.name)
    return models / recipe.about.name


def main(
    names: Annotated[list[str], typer.Argument(help="Recipes under training/recipes, without .toml.")],
    models: Annotated[Path, typer.Option(help="Where the models go; by default, into the package.")] = SHIPPED,
    device: options.Device = "auto",
) -> None:
    with progress_bar() as progress:
        trainer = Trainer(device, workspace.RUNS / "checkpoints", progress)
        experiments = Experiments(claimbuster.strict_set(), trainer, workspace.RUNS / "sheikhi")
        # A model is measured with its prefilter in place, so that one is published first.
        for recipe in sorted(map(workspace.recipe, names), key=lambda recipe: recipe.export.prefilter is not None):
            typer.echo(build_for_debates(recipe, experiments, models))


if __name__ == "__main__":
    typer.run(main)
