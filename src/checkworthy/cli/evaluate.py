"""`checkworthy evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.output import Output, console_on, send
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError

_PLOT_FORMATS = ("png", "svg", "pdf")


def evaluate(
    labels: Annotated[
        Path, typer.Argument(metavar="LABELS", readable=False, help="Labelled texts: CSV, TSV, XLSX, JSON or JSONL.")
    ],
    model: options.OneModel = "default",
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    worst: Annotated[int, typer.Option(min=0, metavar="N", help="List the N worst misses and false alarms.")] = 10,
    explain: Annotated[bool, typer.Option("--explain", help="Show the words behind each listed mistake.")] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Draw precision-recall and calibration: .png, .svg or .pdf."),
    ] = None,
    format: Annotated[
        Literal["table", "json"] | None,
        typer.Option("--format", "-f", case_sensitive=False, help="By default a table, or json if -o ends in .json."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", readable=False, help="Write to this file.")
    ] = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Measure a model on labelled texts, and show where it goes wrong."""
    from checkworthy.detector import Detector
    from checkworthy.evaluation.labels import read_labels

    inputs = [str(labels)]
    output = Output(out, format or ("json" if out and out.suffix.lower() == ".json" else "table"), inputs)
    picture = _plot_output(plot, out, inputs) if plot else None
    examples = read_labels(labels, text_column=text_column, label_column=label_column)

    from checkworthy.evaluation import analysis, terminal

    analysis.check_examples(examples)
    detector = Detector.load(model, device=device)
    with progress_bar() as progress:
        evaluation = analysis.evaluate(
            detector,
            examples,
            threshold=threshold,
            recall=recall,
            worst=worst,
            explain=explain,
            any_language=any_language,
            progress=progress,
        )
    with output.stream(atomic=True) as stream:
        if output.format == "json":
            text = json.dumps(evaluation.to_dict(), indent=2, ensure_ascii=False)
            send(stream, f"{text}\n".encode(errors="backslashreplace"))
        else:
            with console_on(stream) as console:
                terminal.print_evaluation(console, evaluation, typer.format_filename(labels))
                if not picture:
                    console.print("\nFor the precision-recall and calibration plot, add --plot FILE.png.", style="dim")
    if picture:
        from checkworthy.evaluation.plot import render_plot

        with picture.stream(atomic=True) as stream:
            stream.write(render_plot(evaluation, picture.format))


def _plot_output(plot: Path, out: Path | None, inputs: list[str]) -> Output:
    format = plot.suffix.lower().removeprefix(".")
    if format not in _PLOT_FORMATS:
        raise InputError(f"Give --plot a file name that ends in .{', .'.join(_PLOT_FORMATS)}, not {plot}.")
    if out and out.resolve() == plot.resolve():
        raise InputError(f"--plot and -o both name {plot}. Give each a file of its own.")
    return Output(plot, format, inputs)
