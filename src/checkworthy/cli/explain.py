"""`checkworthy explain`."""

import sys
from typing import Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.output import STDIN, Output, console_on, send
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError
from checkworthy.reports import jsonl


def explain(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A sentence in quotes; - is standard input.")],
    model: options.Model = "default",
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    format: Annotated[
        Literal["table", "json", "jsonl"],
        typer.Option("--format", "-f", case_sensitive=False, help="json and jsonl both give one object on one line."),
    ] = "table",
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Show which words give a text its score."""
    from checkworthy.detector import MAX_TEXT_CHARS, Detector
    from checkworthy.reports.terminal import print_explanation

    if text == STDIN:
        # UTF-8 takes at most four bytes a character, so whatever is cut here is refused as too long below.
        text = sys.stdin.buffer.read(4 * MAX_TEXT_CHARS + 8).decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    if not text.strip():
        raise InputError("The text is empty, so there is nothing to explain.")
    detector = Detector.load(model, device=device)
    threshold = detector.threshold_for(threshold, recall)
    reducing = Detector.load(reducer, device=device) if reducer else None
    with progress_bar() as progress:
        [result] = detector.explain(
            [text], reducer=reducing, threshold=threshold, any_language=any_language, progress=progress
        )
    with Output().stream(atomic=False) as stream:
        if format == "table":
            with console_on(stream) as console:
                print_explanation(console, result, detector.name, threshold)
        else:
            send(stream, jsonl.line(result.to_dict() | {"model": detector.name, "threshold": threshold}))
