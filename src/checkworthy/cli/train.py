"""`checkworthy train`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError


def train(
    labels: Annotated[Path, typer.Argument(metavar="LABELS", help="Texts with yes/no labels: CSV, TSV, JSON or XLSX.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the new model.")],
    start: Annotated[
        str | None, typer.Option("--from", metavar="MODEL", help="The model to train further.  [default: default]")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="ENCODER", help="Fine-tune this hub encoder or folder instead.")
    ] = None,
    recipe: Annotated[Path | None, typer.Option(metavar="FILE", help="Follow this recipe file instead.")] = None,
    language: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="A language of the texts, such as tr. Repeat for more.")
    ] = None,
    reduce: Annotated[bool, typer.Option("--reduce", help="Train on texts reduced by cross-fitted BiLSTMs.")] = False,
    empty: Annotated[
        Literal["original", "unk"], typer.Option(help="With --reduce, what stands in for an empty reduction.")
    ] = "original",
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the texts.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32 - 1, help="For the split and the training.")] = None,
    device: options.Device = "auto",
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
) -> None:
    """Train a detector on your own labels. If it is interrupted, the same command resumes it."""
    from checkworthy.evaluation.labels import read_labels

    examples = read_labels(labels, text_column=text_column, label_column=label_column)

    from checkworthy.finetune.own_labels import Choices, train_own  # After reading, so a bad file is told at once.

    languages = tuple(code.lower() for code in language or ())
    choices = Choices(start, base, recipe, languages, empty if reduce else None, epochs, seed, device)
    try:
        with progress_bar() as progress:
            outcome = train_own(examples, output, choices, progress)
    except OSError as error:
        raise InputError(f"Cannot write the model to {output}: {error.strerror}.") from error
    typer.echo(f"Trained on {outcome.trained:,} texts and calibrated on {outcome.held_out:,} others.")
    if gain := outcome.gain:
        typer.echo(f"Average precision of the order on those: {gain.before:.2f} before, {gain.after:.2f} after.")
        if round(gain.after, 2) <= round(gain.before, 2):
            typer.echo("There was no gain. Keep the model that you have until you have more labels.")
        elif gain.low <= 0:
            typer.echo("That gain may be chance: it takes more labels to tell.")
    typer.echo(f"Use it with --model {output}")
