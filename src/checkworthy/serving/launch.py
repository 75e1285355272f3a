"""Starting the service from an installed package, in any folder."""

import logging
import os
import socket
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from checkworthy.artifacts.registry import shipped_names
from checkworthy.errors import InputError
from checkworthy.serving import logs
from checkworthy.serving.settings import NEEDS_KEYS, Settings
from checkworthy.serving.workers import catalog

SERVICE = "checkworthy.serving.service:Checkworthy"
logger = logging.getLogger("checkworthy.launch")


def launch(
    host: str, port: int, models: Sequence[str], fact_checks: Path | None = None, desk: str | None = None
) -> None:
    """Serve until a signal says to stop. Workers are new processes, so settings reach them by the environment."""
    if desk := desk or os.environ.get("CHECKWORTHY_DESK"):
        os.environ["CHECKWORTHY_DESK"] = desk if "://" in desk else str(Path(desk).expanduser().absolute())
    settings = Settings.from_environment()
    host = "127.0.0.1" if host == "localhost" else host.strip("[]")
    if not settings.may_listen_on(host):
        raise InputError(NEEDS_KEYS)
    _require_free(host, port)
    sources = [catalog.parse_source(entry) for entry in models or settings.models]
    os.environ["CHECKWORTHY_MODELS"] = ",".join(map(_portable, sources))
    if index := fact_checks or settings.fact_checks:
        os.environ["CHECKWORTHY_FACT_CHECKS"] = str(Path(index).expanduser().absolute())
    os.environ["BENTOML_DO_NOT_TRACK"] = "true"

    with TemporaryDirectory(prefix="checkworthy-") as folder:
        if not any(map(catalog.is_in_store, sources)):
            os.environ["BENTOML_HOME"] = str(Path(folder, "bentoml"))

        from checkworthy.serving import framework
        from checkworthy.serving.service import service

        logs.configure()
        logger.info("Starting on http://%s:%d", f"[{host}]" if ":" in host else host, port)
        framework.serve(service, SERVICE, host, port, folder)


def _portable(source: catalog.Source) -> str:
    """An entry that means the same in another working folder."""
    folder = Path(source.location).expanduser()
    is_folder = source.location and source.location not in shipped_names() and folder.is_dir()
    location = str(folder.resolve()) if is_folder else source.location
    if "," in location:
        raise InputError(f"A model's path cannot hold a comma: {location}")
    return f"{source.name}={location}" if source.name else location


def _require_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.inet_pton(family, host)
    except OSError:
        raise InputError(f"The host must be an IP address or localhost, not {host!r}.") from None
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None
