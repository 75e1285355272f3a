"""A child process that runs functions for its parent, and can be stopped at any moment. It listens on no port.

Only this module's two ends write to their private socket pair, so callers' bytes are never unpickled.
"""

import ctypes
import logging
import os
import resource
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import TypeVar

import psutil

import checkworthy
from checkworthy.errors import CheckworthyError
from checkworthy.serving import logs

T = TypeVar("T")

HUNG_SECONDS = 10
_POLL_SECONDS = 0.1
_PR_SET_PDEATHSIG = 1
logger = logging.getLogger("checkworthy.child")


class ChildEnded(Exception):
    """The process died, or was killed, before it replied."""


class _Interrupted(BaseException):
    """Not an Exception, so that the code that it interrupts does not catch it."""


class Child:
    """One process, which takes one call at a time and does not outlive its parent."""

    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", 3 * HUNG_SECONDS, 0))
        # A Bento carries the package in its own folder, which a fresh interpreter would not search.
        root = str(Path(checkworthy.__file__).parents[1])
        program = f"import sys; sys.path.append({root!r}); from {__name__} import main; main({theirs.fileno()})"
        with theirs:
            command = [sys.executable, "-P", "-c", program]
            self._process = psutil.Popen(command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()])
        self._connection = Connection(ours.detach())

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self,
        work: Callable[[], T],
        unwanted: Callable[[], bool] = lambda: False,
        *,
        grace: float = HUNG_SECONDS,
        patience: float = HUNG_SECONDS,
    ) -> T:
        """What `work` returns or raises in the child.

        Once `unwanted` says so, the work is interrupted, and the child is killed unless it replies within `grace`
        seconds. It is also killed if it uses no CPU for `patience` seconds: one of low priority can be slow for
        minutes on a busy machine, so only one that stands still is hung.
        """
        try:
            self._connection.send(work)
            self._wait(unwanted, grace, patience)
            reply = self._connection.recv()
        except (EOFError, OSError, psutil.Error):
            self.stop()
            raise ChildEnded from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def stop(self) -> None:
        """Kill the process and reap it. Any thread may call this, any number of times."""
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._process.stdin.close()
        self._process.wait()

    def _wait(self, unwanted: Callable[[], bool], grace: float, patience: float) -> None:
        used, waited, interrupted = None, 0.0, False
        while not self._connection.poll(_POLL_SECONDS):
            if not interrupted and (interrupted := unwanted()):
                self._process.send_signal(signal.SIGUSR1)
            before, used = used, self._process.cpu_times()
            waited = waited + _POLL_SECONDS if interrupted or used == before else 0
            if waited > (grace if interrupted else patience):
                raise TimeoutError


def capped(work: Callable[[], T], memory: int, seconds: int) -> T:
    """Run `work` in a child with these many bytes of memory and seconds of CPU, for the rest of the child's life."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would put users' text on the disk.
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    with suppress(ValueError):  # macOS takes no such limit, and an operator may have set a lower one.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    return work()


def main(descriptor: int) -> None:
    """The child's side: answer calls until the parent goes."""
    # BentoML signals a worker's children too, but accepted work must finish. The worker stops this process.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
        signal.signal(number, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform == "linux":  # This also ends a process that is too stuck to run that thread.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    logs.configure()
    with suppress(EOFError, ConnectionError), Connection(descriptor) as connection:
        while True:
            connection.send(_outcome(connection.recv()))


def _exit_with_parent() -> None:
    os.read(0, 1)  # The parent writes nothing, so this returns when its end of the pipe closes.
    os._exit(0)


def _interrupt(*_: object) -> None:
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    raise _Interrupted


def _outcome(work: Callable[[], object]) -> object:
    try:
        try:
            signal.signal(signal.SIGUSR1, _interrupt)
            return work()
        finally:
            signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    except _Interrupted:
        return RuntimeError("nobody was waiting")
    except (CheckworthyError, MemoryError) as error:
        return error
    except Exception:
        logger.exception("Work in a child process failed")
        return RuntimeError("the child process logged the cause")
