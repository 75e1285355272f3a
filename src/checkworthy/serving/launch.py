"""Starting the service from an installed package, in any folder."""

import logging
import os
import socket
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from checkworthy.artifacts.registry import shipped_names
from checkworthy.errors import InputError
from checkworthy.serving import catalog, logs
from checkworthy.serving.settings import NEEDS_KEYS, Settings

SERVICE = "checkworthy.serving.service:Checkworthy"
logger = logging.getLogger("checkworthy.launch")


def launch(host: str, port: int, models: Sequence[str]) -> None:
    """Serve until a signal says to stop. Workers are new processes, so settings reach them by the environment."""
    settings = Settings.from_environment()
    host = "127.0.0.1" if host == "localhost" else host.strip("[]")
    if not settings.may_listen_on(host):
        raise InputError(NEEDS_KEYS)
    _require_free(host, port)
    sources = [catalog.parse_source(entry) for entry in models or settings.models]
    os.environ["CHECKWORTHY_MODELS"] = ",".join(map(_portable, sources))
    os.environ["BENTOML_DO_NOT_TRACK"] = "true"

    with TemporaryDirectory(prefix="checkworthy-") as folder:
        if not any(map(catalog.is_in_store, sources)):
            os.environ["BENTOML_HOME"] = str(Path(folder, "bentoml"))

        from _bentoml_impl.server import serve_http
        from bentoml._internal.configuration.containers import BentoMLContainer

        from checkworthy.serving.service import service

        service.inject_config()
        BentoMLContainer.http.host.set(host)
        # By default all of a user's BentoML servers share one folder of metrics, and each start empties it.
        BentoMLContainer.prometheus_multiproc_dir.set(str(Path(folder, "metrics")))
        logs.configure()
        logger.info("Starting on http://%s:%d", f"[{host}]" if ":" in host else host, port)
        # Workers import from their working folder first, so they get one with no Python files in it.
        serve_http(SERVICE, working_dir=folder, host=host, port=port, timeout_graceful_shutdown=10)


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
