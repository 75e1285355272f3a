"""An evaluation for people to read."""

import math
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from checkworthy.evaluation.analysis import Confusion, Evaluation, Mistake
from checkworthy.reports.marks import weighted
from checkworthy.reports.terminal import printable

_NAMES = {
    "f1": "F1",
    "precision": "Precision",
    "recall": "Recall",
    "average_precision": "Average precision",
    "accuracy": "Accuracy",
    "weighted_f1": "Weighted F1",
    "calibration_error": "Calibration error (lower is better)",
    "brier": "Brier score (lower is better)",
}
_WORDS_SHOWN = 5
_LEAST_WEIGHT = 0.005  # anything less would print as 0.00
_CHARS_SHOWN = 600


def print_evaluation(console: Console, evaluation: Evaluation, source: str) -> None:
    """Print the tables and the worst mistakes, under a title that names `source`, the labels file."""
    counts = evaluation.confusion
    console.print(Text(printable(f"{evaluation.model} on {source}"), "bold"))
    console.print(
        f"{len(evaluation.labels):,} rows, {counts.positives:,} labelled yes. Threshold {evaluation.threshold:.3g}."
    )
    _table(
        console,
        ["Measure", "Model", "95% interval", f"Always {'yes' if evaluation.majority_label else 'no'}"],
        (
            [title, f"{evaluation.metrics[name]:.3f}", f"{low:.3f} to {high:.3f}", f"{evaluation.majority[name]:.3f}"]
            for name, title in _NAMES.items()
            for low, high in [evaluation.intervals[name]]
        ),
    )
    _table(
        console,
        ["Label", "Flagged", "Not flagged"],
        [
            ["Yes", f"{counts.hits:,}", f"{counts.misses:,}"],
            ["No", f"{counts.false_alarms:,}", f"{counts.correct_rejections:,}"],
        ],
    )
    _table(
        console,
        ["To find, on these rows", "Threshold", "Precision"],
        (
            # Rounded down, so that the printed threshold still reaches the recall.
            [f"{point.target:.0%}", f"{math.floor(point.threshold * 1e4) / 1e4:.4f}", f"{point.precision:.3f}"]
            for point in evaluation.operating_points
        ),
    )
    _table(
        console,
        ["Errors by trait", "Rows", "Missed", "False alarms"],
        (_trait_row(name, found) for name, found in {"all": counts, **evaluation.traits}.items()),
    )
    _mistakes(console, "Worst misses", evaluation.worst_misses, counts.misses, -1)
    _mistakes(console, "Worst false alarms", evaluation.worst_false_alarms, counts.false_alarms, 1)


def _table(console: Console, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=None, pad_edge=False)
    for at, name in enumerate(header):
        table.add_column(name, justify="right" if at else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console.print()
    console.print(table)


def _trait_row(name: str, counts: Confusion) -> list[str]:
    shares = ((counts.misses, counts.positives), (counts.false_alarms, counts.negatives))
    cells = [f"{part:,} of {whole:,} {f'({part / whole:.0%})':>6}" if whole else "-" for part, whole in shares]
    return [name, f"{counts.positives + counts.negatives:,}", *cells]


def _mistakes(console: Console, title: str, mistakes: Sequence[Mistake], total: int, direction: int) -> None:
    """`direction` is the sign of the weights that push toward this kind of mistake."""
    console.print(Text(f"\n{title} ({len(mistakes):,} of {total:,})" if total else f"\n{title}: none", "bold"))
    for mistake in mistakes:
        result = mistake.result
        text = printable(result.text[:_CHARS_SHOWN]) + ("…" if len(result.text) > _CHARS_SHOWN else "")
        console.print(Text.assemble((f"Row {mistake.row}, score {result.score:.2f}: ", "dim"), text))
        words = sorted(result.attributions or [], key=lambda word: -direction * word.weight)[:_WORDS_SHOWN]
        if blamed := [word for word in words if direction * word.weight >= _LEAST_WEIGHT]:
            line = f"{'Pushed up' if direction > 0 else 'Held down'} by: {printable(weighted(blamed))}"
            console.print(Text(f"    {line}", "dim"))
