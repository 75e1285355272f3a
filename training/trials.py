"""Tries recipes on the held-out debates, where every choice for `accurate` and `default` is made.

python -m training.trials ideas/plain ideas/three-way --workers 2
"""

from typing import Annotated, Any

import numpy as np
import typer
from joblib import Parallel, delayed

from checkworthy.artifacts.registry import SHIPPED
from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.evaluation.metrics import intervals, summarize
from checkworthy.finetune.export import as_stored
from checkworthy.finetune.trainer import Trainer, run_key
from checkworthy.runtimes import onnx
from checkworthy.runtimes.model import Model, sigmoid
from training import workspace
from training.build import debate_rows
from training.data import claimbuster
from training.sheikhi.experiments import Experiments

RESULTS = workspace.RESULTS / "trials"


def run(name: str, device: str) -> None:
    recipe = workspace.recipe(f"trials/{name}")
    with progress_bar() as progress:
        trainer = Trainer(device, workspace.RUNS / "checkpoints", progress)
        rows = debate_rows(recipe, Experiments(claimbuster.strict_set(), trainer, workspace.RUNS / "sheikhi"), SHIPPED)
        path = workspace.RUNS / "trials" / f"{run_key(recipe, rows)}.json"
        figures = workspace.stage(path, lambda: measure(trainer.train(recipe, rows)))
    workspace.write_json(RESULTS / f"{name}.json", figures)


def measure(model: Model) -> dict[str, Any]:
    held_out = claimbuster.hard_split()
    scores = sigmoid(model.raw_outputs(held_out.texts)[:, 0])
    figures = {
        "average_precision": summarize(held_out.labels, scores, 0.5)["average_precision"],
        "interval": intervals(held_out.labels, scores, 0.5)["average_precision"],
    }
    if model.manifest.network.arithmetic == "int8":
        for name, sample in (("int8_gap", []), ("smoothed_int8_gap", held_out.texts)):
            figures[name] = _int8_gap(model, sample, held_out.texts[::3])
    return figures


def _int8_gap(model: Model, sample: list[str], texts: list[str]) -> float:
    """The most that int8 arithmetic moves a score."""
    stored, content = as_stored(model, "int8", sample)
    exact = stored.manifest.network.model_copy(update={"arithmetic": "float32"})
    in_floats = Model(stored.manifest, stored.encoding, lambda: stored.torch, onnx.runtime(exact, content, 1))
    return float(np.abs(np.subtract(stored.probabilities(texts), in_floats.probabilities(texts))).max())


def main(
    names: Annotated[list[str], typer.Argument(help="Recipes under training/recipes/trials, without .toml.")],
    device: options.Device = "auto",
    workers: Annotated[int, typer.Option(help="Recipes to run at once, which share the cores.")] = 1,
) -> None:
    Parallel(workers, batch_size=1)(delayed(run)(name, device) for name in names)


if __name__ == "__main__":
    typer.run(main)
