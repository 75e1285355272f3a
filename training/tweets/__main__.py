"""Builds the tweet detectors, runs the paper's recipes, and writes docs/tweets.md from the results."""

import shutil
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from joblib import Parallel, delayed

from checkworthy import Detector
from checkworthy.artifacts.artifact import WEIGHTS
from checkworthy.artifacts.registry import SHIPPED, find
from checkworthy.artifacts.weights import unpack
from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.evaluation.metrics import summarize
from checkworthy.finetune.export import export
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.trainer import Trainer, run_key
from checkworthy.runtimes.model import Model, sigmoid
from checkworthy.runtimes.torch.networks import load_own
from training import workspace
from training.build import publish
from training.tweets import checkthat, dev_checks
from training.tweets.page import card_figures, write_page

RESULTS = workspace.RESULTS / "tweets"
SHIPPED_CHECKS = {"shipped": "dev.json", "english": "english-dev.json"}
"""The recipes whose models go into the package, and the file of each one's checks on dev."""
DESCRIPTIONS = {
    "1A": "Whether {} is worth fact-checking (CheckThat! 2022 subtask 1A).",
    "1B": "Whether {} holds a verifiable factual claim (CheckThat! 2022 subtask 1B).",
    "1C": "Whether {} is harmful to society (CheckThat! 2022 subtask 1C).",
}


def main(
    names: Annotated[
        list[str], typer.Argument(help="Recipes under training/recipes/tweets: shipped, english, paper/xlm-r, ...")
    ],
    device: options.Device = "auto",
    workers: Annotated[int, typer.Option(help="Recipes to run at once, which share the cores.")] = 1,
) -> None:
    """Train and measure each recipe, and write docs/tweets.md."""
    Parallel(workers)(delayed(run)(name, device) for name in names)
    write_page(RESULTS, workspace.DOCS)


def run(name: str, device: str) -> None:
    """Train and measure one recipe."""
    recipe = workspace.recipe(f"tweets/{name}")
    with progress_bar() as progress:
        run, folders = train(recipe, Trainer(device, workspace.RUNS / "checkpoints", progress))
    figures = workspace.stage(run / "figures.json", partial(measure, folders, recipe, device))
    workspace.write_json(RESULTS / f"{name}.json", figures)
    if name in SHIPPED_CHECKS:
        checks = partial(dev_checks.run, folders["1A"], checkthat.Options(**recipe.data))
        workspace.write_json(RESULTS / SHIPPED_CHECKS[name], workspace.stage(run / "dev.json", checks))
        for subtask, folder in folders.items():
            one = _for_subtask(recipe, subtask)
            shutil.rmtree(SHIPPED / one.about.name, ignore_errors=True)
            publish(folder, one, card_figures(figures[subtask]), SHIPPED / one.about.name)
            if subtask != "1A":  # The package holds one copy of the weights, and the others find it by its checksum.
                (SHIPPED / one.about.name / WEIGHTS).unlink()


def train(recipe: Recipe, trainer: Trainer) -> tuple[Path, dict[str, Path]]:
    """One run's folder, and the model that it is exported as for each of its subtasks."""
    data = checkthat.Options(**recipe.data)
    rows, dev = checkthat.rows(data, "train"), checkthat.rows(data, "dev")
    run = workspace.RUNS / "tweets" / f"{recipe.about.name}-{run_key(recipe, rows, dev)}"
    folders = {subtask: run / subtask for subtask in data.subtasks}
    if not all(folder.exists() for folder in folders.values()):
        start = _started_from(data.start_from, trainer.new_model(recipe, rows)) if data.start_from else None
        model = trainer.train(recipe, rows, dev, start)
        for output, (subtask, folder) in enumerate(folders.items()):
            export(model, _for_subtask(recipe, subtask), dev, folder, output)
    return run, folders


def measure(folders: dict[str, Path], recipe: Recipe, device: str) -> dict[str, Any]:
    """The saved models on each language's dev_test, beside always saying that language's most common training label."""
    models = {subtask: Detector.load(folder, device=device).model for subtask, folder in folders.items()}
    figures: dict[str, Any] = {subtask: {} for subtask in models}
    for language in checkthat.Options(**recipe.data).languages:
        tests = {subtask: found for subtask in models if (found := checkthat.lab_file(language, subtask, "dev_test"))}
        # The models are one network, and the subtasks share most of their tweets.
        texts = list({text: None for test in tests.values() for text in test.texts})
        outputs = dict(zip(texts, next(iter(models.values())).raw_outputs(texts), strict=True))
        for subtask, test in tests.items():
            calibration, seen = models[subtask].manifest.calibration, checkthat.lab_file(language, subtask, "train")
            assert seen is not None
            scores = sigmoid(calibration.log_odds(np.array([outputs[text] for text in test.texts])))
            figures[subtask][language] = {
                "tweets": len(test),
                "model": summarize(test.labels, scores, calibration.threshold),
                "majority": summarize(test.labels, np.full(len(test), round(seen.labels.mean())), 0.5),
            }
    return figures


def _started_from(name: str, model: Model) -> Model:
    """Give `model` a debate model's adapter. Check-worthy, factual and assignable are the nearest to 1A, 1B and 1C."""
    weights = unpack(find(name).weights.read_bytes())
    weights |= {part: weights[part][: model.manifest.network.outputs] for part in ("head.weight", "head.bias")}
    load_own(model.torch.network, model.manifest.network, weights)
    return model


def _for_subtask(recipe: Recipe, subtask: str) -> Recipe:
    task, goal = checkthat.SUBTASKS[subtask], recipe.export.threshold
    description = DESCRIPTIONS[subtask].format("an English tweet" if recipe.about.languages == ("en",) else "a tweet")
    return recipe.changed(
        about={"name": f"{recipe.about.name}-{task}", "task": task, "description": description},
        export={"threshold": checkthat.LAB_METRICS[subtask] if goal == "f1" else goal},
    )


if __name__ == "__main__":
    typer.run(main)
