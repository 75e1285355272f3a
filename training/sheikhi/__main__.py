"""The whole chain: data, reducers, reduced data, detectors, tables, and the two models that ship."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

import numpy as np
import typer

from checkworthy import Detector
from checkworthy.artifacts.registry import SHIPPED
from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.finetune.trainer import Trainer
from training import workspace
from training.build import build_for_debates
from training.data import claimbuster
from training.sheikhi import procedures, summary
from training.sheikhi.experiments import WORD_MODELS, Experiments
from training.sheikhi.page import write_page

_QUICK_ROWS = 200
_WORD_VECTORS = "distilbert/distilbert-base-uncased"
_Item = TypeVar("_Item")


def main(
    bert: Annotated[Literal["bert", "distilbert"], typer.Option(help="The encoder of Table 6.")] = "bert",
    repeats: Annotated[int, typer.Option(min=1, help="Of Table 5's cross-validation.")] = 1,
    seeds: Annotated[int, typer.Option(min=1, help="Of Table 6's splits.")] = 3,
    empty: Annotated[
        Literal["original", "unk"], typer.Option(help="What stands in for an empty reduction.")
    ] = "original",
    workers: Annotated[int, typer.Option(min=1, help="Runs at a time. On a CPU, one for each core is fastest.")] = 1,
    quick: Annotated[bool, typer.Option(help="A few rows, one epoch, one seed; all output stays under runs/.")] = False,
    base: Annotated[str | None, typer.Option(help="Another BERT-like encoder, for every use of one.")] = None,
    device: options.Device = "auto",
) -> None:
    """Run the paper's experiments, build `bilstm` and `bert-reduced`, and write docs/input-reduction.md."""
    rows, runs = claimbuster.strict_set(), workspace.RUNS / "sheikhi"
    results, docs, models = workspace.RESULTS / "sheikhi", workspace.DOCS, SHIPPED
    if quick or base or empty != "original":  # Only the paper's own settings may replace what is published.
        results, docs, models = (workspace.RUNS / "trial" / name for name in ("results", "docs", "models"))
    if quick:
        rows, repeats, seeds = rows.take(np.random.default_rng(0).permutation(len(rows))[:_QUICK_ROWS]), 1, 1
    other_base = {"network": {"base": base}} if base else {}

    with progress_bar() as progress:

        def counted(stage: str, items: Iterator[_Item], total: int) -> list[_Item]:
            done = []
            for item in items:
                done.append(item)
                progress(stage, len(done), total)
            return done

        trainer = Trainer(device, workspace.RUNS / "checkpoints", progress if workers == 1 else None)
        experiments = Experiments(rows, trainer, runs, empty, 1 if quick else None, workers)
        counted("Reduced data sets", experiments.reduce_all(seeds), len(WORD_MODELS) + seeds)
        workspace.write_json(results / "reductions.json", summary.reductions(experiments), indent=None)

        jobs = list(experiments.cross_validation(repeats, base or _WORD_VECTORS))
        workspace.write_json(
            results / "table5.json", summary.figures(counted("Table 5", experiments.detect_all(jobs), len(jobs)))
        )

        detector = experiments.recipe(f"{bert}-detector").changed(**other_base)
        jobs = list(experiments.held_out_splits(seeds, detector))
        found = counted("Table 6", experiments.detect_all(jobs), len(jobs))
        workspace.write_json(results / "held_out.json", summary.figures(found))

        for recipe in (workspace.recipe("bilstm"), workspace.recipe("bert-reduced").changed(**other_base)):
            typer.echo(build_for_debates(recipe.changed(fit={"epochs": 1}) if quick else recipe, experiments, models))

        bilstm = Detector.load(models / "bilstm", device=device).model
        unseen = rows.take(np.setdiff1d(np.arange(len(rows)), rows.apart_from(claimbuster.reserved_texts())))
        reducer = trainer.wrap(bilstm.manifest, bilstm.encoding, bilstm.torch.network)
        workspace.write_json(results / "procedures.json", procedures.compare(reducer, unseen))
        write_page(results, docs)


if __name__ == "__main__":
    typer.run(main)
