"""`checkworthy desk`: its commands, and those of them that keep house."""

from pathlib import Path
from typing import Annotated

import typer

from checkworthy.cli import desk_claims, desk_options
from checkworthy.cli.desk_add import add
from checkworthy.cli.desk_options import Location, TranscriptId, open_desk, print_records
from checkworthy.cli.output import Output, warn
from checkworthy.errors import InputError

Name = Annotated[str, typer.Argument(metavar="NAME", help="The member's name, as colleagues are to see it.")]
_LISTED = ("id", "title", "date", "sentence_count", "live")


def transcripts(desk: Location = None, format: desk_options.Format = "table") -> None:
    """List the transcripts, newest day first."""
    with open_desk(desk) as opened:
        listed = [one.to_dict() for one in opened.transcripts()]
    print_records(listed, format, _LISTED, "The desk is empty. Add to it with: checkworthy desk add FILE")


def correct(
    id: TranscriptId,
    desk: Location = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new title.")] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="The day that it was said.")] = None,
    format: desk_options.Format = "table",
) -> None:
    """Change a transcript's title or day."""
    with open_desk(desk) as opened:
        print_records([opened.correct(id, title=title, date=date).to_dict()], format, _LISTED, "")


def forget(
    id: TranscriptId,
    desk: Location = None,
    yes: Annotated[bool, typer.Option("--yes", help="It cannot be undone, so this is required.")] = False,
) -> None:
    """Delete a transcript, and its text from the database's files. Claims also said elsewhere keep their decisions."""
    if not yes:
        raise InputError("Forgetting a transcript cannot be undone. Add --yes to go ahead.")
    with open_desk(desk) as opened:
        warn(f"Forgot {opened.forget(id).title}.")


def invite(name: Name, desk: Location = None, format: desk_options.Format = "table") -> None:
    """Make a member's key. It is shown only this once."""
    with open_desk(desk) as opened:
        key = opened.invite(name)
    if format == "table":
        warn(f"The key of {name}, which cannot be shown again:")
        typer.echo(key)
    else:
        print_records([{"name": name, "key": key}], format, ("name", "key"), "")


def revoke(name: Name, desk: Location = None) -> None:
    """End a member's key at once. What they decided stays."""
    with open_desk(desk) as opened:
        opened.revoke(name)
    warn(f"The key of {name} no longer opens the desk.")


def members(desk: Location = None, format: desk_options.Format = "table") -> None:
    """List those who have a key."""
    with open_desk(desk) as opened:
        print_records([{"name": name} for name in opened.roll()[0].names], format, ("name",), "No members.")


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as desk.jsonl; - is standard output.")],
    desk: Location = None,
) -> None:
    """Write the whole desk as JSON Lines, which `desk add` reads back into either database."""
    output = Output(file, "jsonl", inputs=[desk or ""])
    with open_desk(desk) as opened, output.stream(atomic=True) as stream:
        opened.export(stream)


desk = typer.Typer(no_args_is_help=True, help="A newsroom's shared memory of what was said, and who is checking it.")
for _command in (
    *(add, desk_claims.claims, desk_claims.history, desk_claims.trends, desk_claims.decide, desk_claims.split),
    *(
        desk_claims.join,
        desk_claims.watch,
        desk_claims.labels,
        transcripts,
        correct,
        forget,
        invite,
        revoke,
        members,
        export,
    ),
):
    desk.command()(_command)
