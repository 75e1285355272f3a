"""Reading and writing files' content, which can cost far more time and memory than its size suggests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from threading import Event
from typing import TypeVar

from checkworthy.errors import LimitError
from checkworthy.sandbox import GROWN_BYTES, Child, PastLimit, Sandbox
from checkworthy.serving import logs
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers.capacity import Capacity

T = TypeVar("T")

QUEUE_REQUESTS = 256
FULL_PLACES, CPU_SECONDS = 2, 120
QUICK_PLACES, QUICK_SECONDS = 3, 1
YIELD_SECONDS = 0.5
"""Of CPU, after which a file gives way to others and to scoring. A new process starts and reads a debate in this."""
LARGE_BYTES = 2 << 20
"""A larger file gives way from the start."""


class Files:
    """A bounded queue before the sandbox, in which every file is read or written.

    Two files at a time may take the full limits. While both places are held, a file gets a quick try beside them, and
    waits for a place only if it too turns out to be costly. One that is large, or goes on for long, gets a lower
    priority. So slow files hold up only each other.
    """

    def __init__(self, settings: Settings) -> None:
        self._capacity = Capacity("file", QUEUE_REQUESTS, settings.max_held_bytes)
        self._memory = settings.max_file_memory_bytes
        self._full, self._quick = asyncio.Semaphore(FULL_PLACES), asyncio.Semaphore(QUICK_PLACES)
        self._threads = ThreadPoolExecutor(FULL_PLACES + QUICK_PLACES, "files")
        self._sandbox = Sandbox("checkworthy-files", _prepare)
        self._sandbox.warm()
        self.close = self._sandbox.close

    async def run(self, size: int, work: Callable[[], T]) -> T:
        """What `work`, which must pickle, makes of `size` bytes."""
        with self._capacity.admit(size):
            if self._full.locked():
                async with self._quick:
                    with suppress(PastLimit):
                        return await self._in_sandbox(size, work, quick=True)
            try:
                async with self._full:
                    return await self._in_sandbox(size, work, quick=False)
            except PastLimit:
                raise LimitError(
                    f"The file takes more than {self._memory:,} bytes of memory (CHECKWORTHY_MAX_FILE_MEMORY_BYTES) "
                    f"or {CPU_SECONDS} seconds of work. Split it into smaller files."
                ) from None

    async def _in_sandbox(self, size: int, work: Callable[[], T], quick: bool) -> T:
        ended, at_first = Event(), None

        def unwanted(child: Child) -> bool:
            nonlocal at_first
            at_first = child.cpu_seconds if at_first is None else at_first
            if child.cpu_seconds - at_first > YIELD_SECONDS:
                child.yield_cpu()
            # Not a lower limit on memory: a parser that is refused some may take the file for damaged.
            return ended.is_set() or (quick and child.memory > GROWN_BYTES)

        seconds = QUICK_SECONDS if quick else CPU_SECONDS
        run = partial(
            self._sandbox.run,
            work,
            memory=self._memory,
            seconds=seconds,
            unwanted=unwanted,
            low_priority=size > LARGE_BYTES,
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, run)
        finally:
            ended.set()


def _prepare() -> None:
    logs.configure()
    for module in ("reading", "exports"):
        import_module(f"checkworthy.serving.api.{module}")
