"""What the `checkworthy desk` commands share."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from checkworthy.cli.output import console_on, send
from checkworthy.errors import InputError
from checkworthy.reports import csv, jsonl

if TYPE_CHECKING:
    from checkworthy.desk import Desk

Location = Annotated[
    str | None,
    typer.Option("--desk", envvar="CHECKWORTHY_DESK", metavar="DESK", help="A SQLite file, or a postgresql:// URL."),
]
Format = Annotated[
    Literal["table", "jsonl", "csv"], typer.Option("--format", "-f", case_sensitive=False, help="How to print it.")
]
Member = Annotated[str | None, typer.Option("--as", metavar="NAME", help="Whom the desk is to name for this.")]
ClaimId = Annotated[str, typer.Argument(metavar="CLAIM", help="An id from `checkworthy desk claims`.")]
TranscriptId = Annotated[str, typer.Argument(metavar="ID", help="An id from `checkworthy desk transcripts`.")]


def open_desk(location: str | None, fact_checks: Path | None = None) -> "Desk":
    """The desk of `--desk`, with the index of `--fact-checks`."""
    if not location:
        raise InputError("Say which desk: add --desk desk.db, or set CHECKWORTHY_DESK. The file is made on first use.")
    from checkworthy.desk import Desk

    if fact_checks is None:
        return Desk(location)
    from checkworthy.fact_checks import FactChecks

    return Desk(location, fact_checks=FactChecks.load(fact_checks))


def print_records(records: Sequence[Mapping[str, Any]], format: str, columns: Sequence[str], if_none: str) -> None:
    """JSON Lines has every field. A table and CSV have `columns`."""
    if format == "jsonl":
        return send(sys.stdout.buffer, b"".join(map(jsonl.line, records)))
    rows = [
        [", ".join(cell) if isinstance(cell := record[name], list) else cell for name in columns] for record in records
    ]
    if format == "csv":
        return send(sys.stdout.buffer, "\ufeff".encode() + csv.lines([columns, *rows]))
    from rich.table import Column, Table

    from checkworthy.reports.terminal import printable

    headings = (Column(name.replace("_", " ").capitalize(), no_wrap=name == "id", overflow="fold") for name in columns)
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(
            *("yes" if cell is True else "" if cell is None or cell is False else printable(str(cell)) for cell in row)
        )
    with console_on(sys.stdout.buffer) as console:
        console.print(table if rows else if_none)
