"""Tries shapes for `default` on a tenth of its first stage's text, and writes results/shapes.json.

python -m training.shapes
"""

from functools import partial

import numpy as np
import typer

from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.evaluation.metrics import average_precision
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer, run_key
from training import build, released, starting, workspace
from training.data import claimbuster, desk_labels
from training.sheikhi.experiments import Experiments

SHAPES = ((0, 1, 2), (0, 1, 2, 3), (0, 3, 7, 11), (0, 1, 2, 3, 4, 5))
"""Layers of the released `default` to start from."""


def trial(layers: tuple[int, ...], recipe: Recipe, rows: Rows, trainer: Trainer) -> dict[str, float]:
    """Average precision on the held-out debates, and on labelled recent speech whose labels this stage does not use."""
    start = starting.Start(model="released/default", layers=layers)
    model = trainer.train(recipe, rows, start=starting.model(start, released.model("default"), recipe, trainer))
    sets = {"debates": claimbuster.hard_split(), "speech": desk_labels.rows("speech", "train")}
    return {name: average_precision(some.labels, model.raw_outputs(some.texts)[:, 0]) for name, some in sets.items()}


def main(device: options.Device = "auto") -> None:
    recipe = workspace.recipe("teachers/first-reading").changed(network={"exit_layer": None, "exit_below": None})
    figures = {}
    with progress_bar() as progress:
        trainer = Trainer(device, progress=progress)
        rows = build.debate_rows(recipe, Experiments(claimbuster.strict_set(), trainer, workspace.RUNS / "sheikhi"))
        rows = rows.take(np.random.default_rng(0).permutation(len(rows))[: len(rows) // 10])
        for layers in SHAPES:
            name = ", ".join(map(str, layers))
            path = workspace.RUNS / "shapes" / f"{run_key(recipe, rows)} {name}.json"
            figures[name] = workspace.stage(path, partial(trial, layers, recipe, rows, trainer))
    workspace.write_json(workspace.RESULTS / "shapes.json", {"sentences": len(rows), "shapes": figures})


if __name__ == "__main__":
    typer.run(main)
