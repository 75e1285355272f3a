"""`checkworthy serve`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from checkworthy.errors import InputError


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Beyond loopback it needs API keys.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 3000,
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="A model to enable, as SOURCE or NAME=SOURCE. Repeat it for more; the first is the default. "
            "Without it: CHECKWORTHY_MODELS, or default and bilstm."
        ),
    ] = None,
    fact_checks: Annotated[
        Path | None,
        typer.Option(metavar="INDEX", help="Match claims against this index. Without it: CHECKWORTHY_FACT_CHECKS."),
    ] = None,
    desk: Annotated[
        str | None,
        typer.Option(
            "--desk",
            metavar="DESK",
            help="Serve this desk: a SQLite file or a postgresql:// URL. Without it: CHECKWORTHY_DESK.",
        ),
    ] = None,
) -> None:
    """Serve the HTTP API and the review page."""
    # The service's processes rely on POSIX signals, priorities and inherited sockets.
    if sys.platform not in ("linux", "darwin"):
        raise InputError(
            f"The service runs on Linux and macOS, not on {sys.platform}. On Windows, use WSL or the Docker image."
        )
    from checkworthy.serving.launch import launch

    launch(host, port, model or [], fact_checks, desk)
