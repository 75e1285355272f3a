"""docs/input-reduction.md and its plot, made from the committed results."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from training import workspace

_RESULTS = ("procedures", "reductions", "table5", "held_out")
NAMES = {"textcnn": "textCNN", "bilstm": "BiLSTM", "distilbert": "DistilBERT", "bert": "BERT"}
DATA = {"claims": "Claims", "textcnn": "Reduced by textCNN", "bilstm": "Reduced by BiLSTM"}
PAPER = {
    "empty": {"textcnn": {"NFS": 6338, "CFS": 484}, "bilstm": {"NFS": 5812, "CFS": 508}},
    # F1, precision and recall.
    "table5": {
        ("textcnn", "claims"): (0.719, 0.727, 0.743),
        ("textcnn", "textcnn"): (0.659, 0.712, 0.630),
        ("textcnn", "bilstm"): (0.723, 0.662, 0.797),
        ("bilstm", "claims"): (0.766, 0.779, 0.762),
        ("bilstm", "textcnn"): (0.701, 0.728, 0.684),
        ("bilstm", "bilstm"): (0.766, 0.758, 0.775),
    },
    "table6": {
        ("claims", "validation"): (0.826, 0.851, 0.803),
        ("claims", "whole"): (0.820, 0.839, 0.804),
        ("bilstm", "validation"): (0.805, 0.797, 0.815),
        ("bilstm", "reduced"): (0.800, 0.789, 0.812),
    },
}


def write_page(results: Path, docs: Path) -> None:
    """Write input-reduction.md and its plot under `docs`."""
    found = {name: workspace.read_json(results / f"{name}.json") for name in _RESULTS}
    (docs / "images").mkdir(parents=True, exist_ok=True)
    _plot_lengths(found["reductions"]["lengths"], docs / "images" / "reduced-lengths.png")
    template = Path(__file__).with_name("page.md.j2")
    workspace.render(
        template, docs / "input-reduction.md", **found, names=NAMES, sources=DATA, paper=PAPER, cell=_cell, gain=_gain
    )


def _values(records: Sequence[dict[str, Any]], metric: str, **where: str) -> np.ndarray:
    return np.array([record[metric] for record in records if where.items() <= record.items()])


def _cell(records: Sequence[dict[str, Any]], metric: str, **where: str) -> str:
    return _spread(_values(records, metric, **where), "")


def _gain(records: Sequence[dict[str, Any]], metric: str, test: str, **where: str) -> str:
    """Reduced training less unreduced training on whole text, split by split."""
    reduced = _values(records, metric, data="bilstm", test=test, **where)
    return _spread(reduced - _values(records, metric, data="claims", test="whole", **where), "+")


def _spread(values: np.ndarray, sign: str) -> str:
    return f"{values.mean():{sign}.3f}" + (f" ({values.std(ddof=1):.3f})" if len(values) > 1 else "")


def _plot_lengths(lengths: dict[str, dict[str, list[int]]], path: Path) -> None:
    figure = Figure(figsize=(10, 3), layout="constrained")
    for axes, (source, classes) in zip(figure.subplots(1, len(lengths), sharey=True), lengths.items(), strict=True):
        for (name, counts), style in zip(classes.items(), ("-", "--"), strict=True):
            axes.plot(np.array(counts[:-1]) / sum(counts), style, label=name)
        axes.set(title=DATA[source], xlabel="Words", xlim=(0, 60))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel("Density")
    figure.axes[0].legend(frameon=False)
    figure.savefig(path, dpi=110)
