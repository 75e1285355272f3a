"""Builds the three tweet detectors, runs the paper's recipes, and writes docs/tweets.md from the results."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from checkworthy import Detector
from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.models.registry import SHIPPED
from checkworthy.training.export import export
from checkworthy.training.metrics import summarize
from checkworthy.training.recipe import Recipe
from checkworthy.training.trainer import Trainer, run_key
from training import workspace
from training.build import publish
from training.tweets import checkthat
from training.tweets.page import card_figures, write_page

DESCRIPTIONS = {
    "1A": "Whether a tweet is worth fact-checking (CheckThat! 2022 subtask 1A).",
    "1B": "Whether a tweet holds a verifiable factual claim (CheckThat! 2022 subtask 1B).",
    "1C": "Whether a tweet is harmful to society (CheckThat! 2022 subtask 1C).",
}


def main(
    names: Annotated[
        list[str], typer.Argument(help="Recipes under training/recipes/tweets: shipped, paper/xlm-r, ...")
    ],
    device: options.Device = "auto",
) -> None:
    results = workspace.RESULTS / "tweets"
    with progress_bar() as progress:
        trainer = Trainer(device, workspace.RUNS / "checkpoints", progress)
        for name in names:
            recipe = workspace.recipe(f"tweets/{name}")
            figures = {}
            for subtask, folder in train(recipe, trainer).items():
                figures[subtask] = workspace.stage(
                    folder.with_suffix(".json"), partial(measure, folder, recipe, subtask, device)
                )
                if name == "shipped":
                    one = _for_subtask(recipe, subtask)
                    publish(folder, one, card_figures(figures[subtask]), SHIPPED / one.about.name)
            workspace.write_json(results / f"{name}.json", figures)
    write_page(results, workspace.DOCS)


def train(recipe: Recipe, trainer: Trainer) -> dict[str, Path]:
    """One run, exported once for each of its subtasks."""
    data = checkthat.Options(**recipe.data)
    rows, dev = checkthat.rows(data, "train"), checkthat.rows(data, "dev")
    run = workspace.RUNS / "tweets" / f"{recipe.about.name}-{run_key(recipe, rows, dev)}"
    folders = {subtask: run / subtask for subtask in data.subtasks}
    if not all(folder.exists() for folder in folders.values()):
        model = trainer.train(recipe, rows, dev)
        for output, (subtask, folder) in enumerate(folders.items()):
            export(model, _for_subtask(recipe, subtask), dev, folder, output)
    return folders


def measure(folder: Path, recipe: Recipe, subtask: str, device: str) -> dict[str, Any]:
    """The saved model on each language's dev_test, beside always saying that language's most common training label."""
    detector = Detector.load(folder, device=device)
    figures = {}
    for language in checkthat.Options(**recipe.data).languages:
        test, seen = (checkthat.lab_file(language, subtask, split) for split in ("dev_test", "train"))
        if test and seen:
            figures[language] = {
                "tweets": len(test),
                "model": summarize(test.labels, detector.probabilities(test.texts), detector.threshold),
                "majority": summarize(test.labels, np.full(len(test), round(seen.labels.mean())), 0.5),
            }
    return figures


def _for_subtask(recipe: Recipe, subtask: str) -> Recipe:
    task = checkthat.SUBTASKS[subtask]
    return recipe.changed(
        about={"name": f"{recipe.about.name}-{task}", "task": task, "description": DESCRIPTIONS[subtask]}
    )


if __name__ == "__main__":
    typer.run(main)
