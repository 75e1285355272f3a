"""The `checkworthy` command: parse, call, print."""

import gc
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from checkworthy.cli.batch import batch
from checkworthy.cli.desk import desk
from checkworthy.cli.evaluate import evaluate
from checkworthy.cli.explain import explain
from checkworthy.cli.index import index
from checkworthy.cli.match import match
from checkworthy.cli.models import models
from checkworthy.cli.output import warn
from checkworthy.cli.read import read
from checkworthy.cli.score import score
from checkworthy.cli.serve import serve
from checkworthy.cli.shortlist import shortlist
from checkworthy.cli.train import train
from checkworthy.cli.transcribe import transcribe
from checkworthy.errors import CheckworthyError

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


class _Commands(TyperGroup):
    """Turns an error that the user can act on into one message and exit status 2."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except CheckworthyError as error:
            warn(f"Error: {error}")
            raise typer.Exit(2) from error


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
for _command in (shortlist, score, explain, read, index, match, transcribe, serve, batch, train, evaluate, models):
    app.command()(_command)
app.add_typer(desk, name="desk")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"checkworthy {version('checkworthy')}")
        raise typer.Exit


@app.callback()
def _checkworthy(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find the claims worth fact-checking in a transcript, who said them, and the words that made it so."""


def main() -> None:
    """The entry point of the `checkworthy` command."""
    # Nearly all that a command makes lives until it ends, so collecting often, or on the way out, only takes time.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        app(prog_name="checkworthy")
    finally:
        gc.freeze()
