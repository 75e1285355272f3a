"""Child processes for work that must be stoppable, or that can cost far more than the size of its input suggests.

Only this module's two ends write to their private socket pair, so users' bytes are never unpickled.
"""

import atexit
import logging
import os
import select
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock
from typing import TypeVar

import psutil

from checkworthy.errors import CheckworthyError

if sys.platform != "win32":
    import fcntl
    import resource

T = TypeVar("T")

HUNG_SECONDS = 10
NICENESS = 10
GROWN_BYTES = 200 << 20
"""A sandbox does not keep a process that holds more than this after its work."""
_POLL_SECONDS = 0.1
_in_a_child = False
logger = logging.getLogger("checkworthy.sandbox")


class ChildEnded(Exception):
    """The process died, or was killed, before it replied."""


class PastLimit(Exception):
    """The work took more memory or time than it was allowed, or crashed its process."""


class _Interrupted(BaseException):
    """Not an Exception, so that the code that it interrupts does not catch it."""


class Child:
    """One process, which takes one call at a time, listens on no port and does not outlive its parent."""

    def __init__(self, name: str, prepare: Callable[[], object] = int) -> None:
        """`name` shows in a list of processes. `prepare` runs there at once, and is not waited for."""
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", 3 * HUNG_SECONDS, 0))
        # A Bento carries the package in its own folder, which a fresh interpreter would not search.
        root = str(Path(__file__).parents[1])
        program = f"import sys; sys.path.append({root!r}); from {__name__} import main; main({theirs.fileno()})"
        with theirs:
            command = [sys.executable, "-P", "-c", program, name]
            self._process = psutil.Popen(command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()])
        self._connection = Connection(ours.detach())
        self._connection.send(prepare)
        self.yielding = False

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def memory(self) -> int:
        """The bytes that it holds."""
        return self._process.memory_info().rss

    @property
    def cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def yield_cpu(self) -> None:
        """Lower its priority, which cannot be raised again."""
        if not self.yielding:
            self.yielding = True
            self._process.nice(min(self._process.nice() + NICENESS, 19))

    def call(
        self,
        work: Callable[[], T],
        unwanted: Callable[[], bool] = lambda: False,
        *,
        grace: float = HUNG_SECONDS,
        patience: float = HUNG_SECONDS,
    ) -> T:
        """What `work`, which must pickle, returns or raises in the child.

        Once `unwanted` says so, the work is interrupted, and the child is killed unless it replies within `grace`
        seconds. It is also killed if it uses no CPU for `patience` seconds: one of low priority can be slow for
        minutes on a busy machine, so only one that stands still is hung.
        """
        try:
            self._connection.send(work)
            self._wait(unwanted, grace, patience)
            reply = self._connection.recv()
        except BaseException as error:  # After Ctrl-C too, or the reply would reach the next caller.
            self.stop()
            if isinstance(error, EOFError | OSError | psutil.Error):
                raise ChildEnded from None
            raise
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
            if not interrupted and (interrupted := unwanted()) and grace:
                self._process.send_signal(signal.SIGUSR1)
            before, used = used, self.cpu_seconds
            waited = waited + _POLL_SECONDS if interrupted or used == before else 0
            if waited > (grace if interrupted else patience):
                raise TimeoutError


class Sandbox:
    """Runs work under limits in child processes, one for each caller at a time, and keeps them warm between calls."""

    def __init__(self, name: str, prepare: Callable[[], object] = int) -> None:
        self._start = partial(Child, name, prepare)
        self._idle: list[Child] = []
        self._kept_warm = False

    def warm(self) -> None:
        """Start a process ahead of the next call, now and whenever the last one has had to go."""
        self._kept_warm = True
        self._idle.append(self._start())

    def run(
        self,
        work: Callable[[], T],
        *,
        memory: int,
        seconds: float,
        unwanted: Callable[[Child], bool] = lambda _: False,
        low_priority: bool = False,
    ) -> T:
        """What `work` returns or raises, or PastLimit after these many more bytes or seconds of CPU.

        `unwanted` is asked now and then, and ends the work in the same way. Only Linux enforces the limit on memory.
        """
        child = self._take()
        try:
            if low_priority:
                child.yield_cpu()
            return child.call(partial(_capped, work, memory, seconds), partial(unwanted, child), grace=0)
        except (ChildEnded, MemoryError):
            child.stop()
            raise PastLimit from None
        finally:
            if child.alive and not child.yielding and child.memory < GROWN_BYTES:
                self._idle.append(child)
            else:
                child.stop()
                if self._kept_warm and not self._idle:
                    self.warm()

    def close(self) -> None:
        """Stop the processes that are waiting."""
        self._kept_warm = False
        with suppress(IndexError):
            while True:
                self._idle.pop().stop()

    def _take(self) -> Child:
        with suppress(IndexError):
            while not (child := self._idle.pop()).alive:
                child.stop()
            return child
        return self._start()


_shared, _one_at_a_time = Sandbox("checkworthy-reader"), Lock()
atexit.register(_shared.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_shared._idle.clear)


def run(work: Callable[[], T], *, memory: int, seconds: float) -> T:
    """As `Sandbox.run`. A child process does the work itself, under its own limits. So does Windows, under none."""
    if _in_a_child or sys.platform == "win32":
        with _one_at_a_time:
            return work()
    return _shared.run(work, memory=memory, seconds=seconds)


def _capped(work: Callable[[], T], memory: int, seconds: float) -> T:
    before = resource.getrlimit(resource.RLIMIT_DATA)
    if sys.platform == "linux":
        with suppress(ValueError):  # An operator may have set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (psutil.Process().memory_info().data + memory, before[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)  # Its signal ends the process, whatever code is running.
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_DATA, before)


def main(descriptor: int) -> None:
    """The child's side: answer calls until the parent goes."""
    global _in_a_child
    _in_a_child = True
    # Ctrl-C and BentoML signal children too, but accepted work must finish. The parent stops this process.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
        signal.signal(number, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would put users' text on the disk.
    _end_with_parent()
    with suppress(EOFError, ConnectionError), Connection(descriptor) as connection:
        connection.recv()()
        while True:
            connection.send(_outcome(connection.recv()))


def _end_with_parent() -> None:
    """The parent never writes to standard input, so SIGIO there means that it has gone.

    On Linux that signal by default ends a process, even one that is stuck inside a library.
    """
    signal.signal(signal.SIGIO, signal.SIG_DFL if sys.platform == "linux" else lambda *_: os._exit(0))
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([0], [], [], 0)[0]:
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
