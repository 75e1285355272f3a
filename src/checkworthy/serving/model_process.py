"""A child process that holds models, reached through a private socket pair. It listens on nothing.

Explanations run here: they then share no interpreter lock with scoring and can have a lower priority.
Only this module's two ends write to the socket pair, so callers' bytes are never unpickled.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import checkworthy
from checkworthy.detector import Detector
from checkworthy.errors import CheckworthyError, ModelError
from checkworthy.results import Result
from checkworthy.serving import catalog, logs

NICENESS = 10
WARM_UP = "Rents rose 40 percent since 2019."
logger = logging.getLogger("checkworthy.explainer")


@dataclass(frozen=True, slots=True)
class ExplainTask:
    model: str
    threshold: float
    attribute: bool
    reduce: bool
    reducer: str | None


class ModelProcess:
    def __init__(self, sources: Sequence[catalog.Source], device: str, threads: int, *, warm: bool) -> None:
        """Start loading, without waiting for it."""
        ours, theirs = socket.socketpair()
        # A Bento carries the package in its own folder, which a fresh interpreter would not search.
        package_root = str(Path(checkworthy.__file__).parents[1])
        program = f"import sys; sys.path.append({package_root!r}); from {__name__} import main; main({theirs.fileno()})"
        with theirs:
            self._process = subprocess.Popen([sys.executable, "-P", "-c", program], pass_fds=[theirs.fileno()])
        self._connection = Connection(ours.detach())
        self._connection.send((sources, device, threads, warm))

    def wait_until_loaded(self) -> dict[str, str]:
        """The fingerprints of the models that it loaded."""
        try:
            return self._receive()
        except (EOFError, OSError):
            raise ModelError("The process that loads the models ended early. It may have run out of memory.") from None

    def explain(self, task: ExplainTask, results: list[Result]) -> list[Result]:
        """Raises EOFError or OSError if the process has died."""
        self._connection.send((task, results))
        return self._receive()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _receive(self) -> Any:
        reply = self._connection.recv()
        if isinstance(reply, Exception):
            raise reply
        return reply


def main(descriptor: int) -> None:
    # BentoML signals a worker's children too, but accepted explanations must finish. The worker stops this process.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logs.configure()
    with suppress(EOFError, ConnectionError), Connection(descriptor) as connection:
        sources, device, threads, warm = connection.recv()
        try:
            detectors = catalog.load(sources, device, threads)
            for detector in detectors.values() if warm else ():
                detector.explain([WARM_UP], any_language=True)
        except CheckworthyError as error:
            connection.send(error)
            return
        _yield_to_scoring()
        connection.send(catalog.fingerprints(detectors))
        while True:
            connection.send(_explain(detectors, *connection.recv()))


def _explain(detectors: dict[str, Detector], task: ExplainTask, results: list[Result]) -> list[Result] | Exception:
    try:
        return detectors[task.model].explain(
            results,
            attribute=task.attribute,
            reduce=task.reduce,
            reducer=detectors[task.reducer] if task.reducer else None,
            threshold=task.threshold,
            any_language=True,  # Each request was checked whole; a batch mixes several.
        )
    except CheckworthyError as error:
        return error
    except Exception:
        logger.exception("An explanation failed")
        return RuntimeError("the explaining process logged the cause")


def _yield_to_scoring() -> None:
    if sys.platform != "linux":
        os.nice(NICENESS)
        return
    # On Linux a priority belongs to a thread. New threads inherit it.
    niceness = os.getpriority(os.PRIO_PROCESS, 0) + NICENESS
    for thread in Path("/proc/self/task").iterdir():
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, int(thread.name), niceness)
