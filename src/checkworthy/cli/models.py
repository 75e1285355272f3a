"""`checkworthy models`."""

import sys
from dataclasses import asdict
from typing import Annotated, Literal

import typer

from checkworthy.cli.output import console_on, send
from checkworthy.reports import jsonl


def models(
    format: Annotated[
        Literal["table", "jsonl"], typer.Option("--format", "-f", case_sensitive=False, help="A table, or JSON Lines.")
    ] = "table",
) -> None:
    """List the models that come with the package."""
    from rich.table import Column, Table

    from checkworthy.artifacts.registry import shipped

    if format == "jsonl":
        send(sys.stdout.buffer, b"".join(jsonl.line(asdict(info)) for info in shipped()))
        return
    name = Column("Name", style="bold", no_wrap=True)
    table = Table(name, "Version", "Threshold", "Languages", "What it is", box=None, pad_edge=False)
    for info in shipped():
        table.add_row(info.name, str(info.version), f"{info.threshold:.3g}", " ".join(info.languages), info.description)
    with console_on(sys.stdout.buffer) as console:
        console.print(table)
