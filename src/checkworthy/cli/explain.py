"""`checkworthy explain`."""

import sys
from typing import Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.loading import load
from checkworthy.cli.output import STDIN, Output, console_on, send
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError
from checkworthy.reports import jsonl


def explain(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A sentence in quotes; - is standard input.")],
    model: options.Model = None,
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    format: Annotated[
        Literal["table", "json", "jsonl"],
        typer.Option("--format", "-f", case_sensitive=False, help="json and jsonl both give one object on one line."),
    ] = "table",
    language: options.Language = None,
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Show which words give a text its score."""
    from checkworthy.detector import MAX_TEXT_CHARS
    from checkworthy.reports.terminal import print_explanation

    if text == STDIN:
        # UTF-8 takes at most four bytes a character, so whatever is cut here is refused as too long below.
        text = sys.stdin.buffer.read(4 * MAX_TEXT_CHARS + 8).decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    if not text.strip():
        raise InputError("The text is empty, so there is nothing to explain.")
    detector, reducing, _ = load(model, device, explain=True, reducer=reducer)
    plan = detector.plan(
        [text],
        threshold=threshold,
        recall=recall,
        explained="all",
        reducer=reducing,
        language=language,
        any_language=any_language,
    )
    with progress_bar() as progress:
        [result] = detector.run(plan, reducer=reducing, progress=progress)
    with Output().stream(atomic=False) as stream:
        if format == "table":
            with console_on(stream) as console:
                print_explanation(console, result, plan.model, plan.threshold)
        else:
            send(stream, jsonl.line(result.to_dict() | {"model": plan.model, "threshold": plan.threshold}))
