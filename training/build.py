"""Builds models from their recipes: train, calibrate, export, measure, write the card, register with BentoML.

python -m training.build default
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from checkworthy import Detector
from checkworthy.artifacts.artifact import Artifact, read_manifest, write_artifact
from checkworthy.artifacts.registry import SHIPPED, ModelInfo
from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.finetune.export import Figures, export, model_card
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer, run_key
from training import debate_figures, name_debiasing, workspace
from training.data import claimbuster, distil
from training.sheikhi.experiments import Experiments


def build(
    recipe: Recipe, rows: Rows, held_out: Rows, trainer: Trainer, models: Path, measure: Callable[[Detector], Figures]
) -> Path:
    """The model's folder under `models`. What an earlier run finished is not done again."""
    name, run = recipe.about.name, _trained(recipe, rows, held_out, trainer)
    figures = workspace.stage(run.with_suffix(".json"), lambda: measure(Detector.load(run, device=trainer.device)))
    publish(run, recipe, figures, models / name)
    return models / name


def _trained(recipe: Recipe, rows: Rows, held_out: Rows, trainer: Trainer) -> Path:
    run = workspace.RUNS / "models" / f"{recipe.about.name}-{run_key(recipe, rows, held_out)}"
    if run.exists():
        return run
    data = dict(recipe.data)
    if last_stage := data.pop("evening", None):
        first = _trained(recipe.model_copy(update={"data": data}), rows, held_out, trainer)
        start = Detector.load(first, device=trainer.device).model
        model = name_debiasing.train(start, recipe, rows, name_debiasing.Options(**last_stage), trainer)
    else:
        model = trainer.train(recipe, rows, held_out)
    export(model, recipe, held_out, run)
    return run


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


def debate_rows(recipe: Recipe, experiments: Experiments, models: Path) -> Rows:
    source, seed = recipe.data.get("source"), recipe.fit.seed
    if source == "distilled":
        return distil.rows(distil.Options(**recipe.data), experiments.trainer, models, seed)
    if source in ("strict", "reduced"):
        allowed = experiments.rows.apart_from(claimbuster.reserved_texts())
        return (experiments.reduced_rows("bilstm") if source == "reduced" else experiments.rows).take(allowed)
    data = claimbuster.Options(**recipe.data)
    return claimbuster.augmented(claimbuster.labelled_rows(data), data, np.random.default_rng(seed))


def build_for_debates(recipe: Recipe, experiments: Experiments, models: Path) -> Path:
    rows = debate_rows(recipe, experiments, models)
    return build(recipe, rows, claimbuster.hard_split(), experiments.trainer, models, debate_figures.measure)


def main(
    names: Annotated[list[str], typer.Argument(help="Recipes under training/recipes, without .toml.")],
    models: Annotated[Path, typer.Option(help="Where the models go; by default, into the package.")] = SHIPPED,
    device: options.Device = "auto",
) -> None:
    with progress_bar() as progress:
        trainer = Trainer(device, workspace.RUNS / "checkpoints", progress)
        experiments = Experiments(claimbuster.strict_set(), trainer, workspace.RUNS / "sheikhi")
        for name in names:
            typer.echo(build_for_debates(workspace.recipe(name), experiments, models))


if __name__ == "__main__":
    typer.run(main)
