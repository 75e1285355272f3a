"""Reading and writing files' content, which can cost far more time and memory than its size suggests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import TypeVar

from checkworthy.errors import LimitError
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers.capacity import Capacity
from checkworthy.serving.workers.child import Child, ChildEnded, capped

T = TypeVar("T")

QUEUE_REQUESTS = 256
SMALL_BYTES = 256_000
CPU_SECONDS = 120


class Files:
    """A bounded queue before two threads for small plain text, and two more that each run a process for one file.

    Starting a process takes longer than reading a small text. Anything else gets one, because only a process can be
    held to a limit on memory and be stopped when its client leaves.
    """

    def __init__(self, settings: Settings) -> None:
        self._capacity = Capacity("file", QUEUE_REQUESTS, settings.max_held_bytes)
        self._memory = settings.max_file_memory_bytes
        self._small, self._large = ThreadPoolExecutor(2, "small-files"), ThreadPoolExecutor(2, "large-files")

    async def run(self, content: bytes | str, work: Callable[[], T], *, grows: bool = False) -> T:
        """What `work`, which must pickle, makes of `content`. `grows` says that a little can make a lot."""
        loop, cancelled = asyncio.get_running_loop(), Event()
        # Compressed formats unpack to any size. Office files have zero bytes, and a PDF need not.
        grows |= isinstance(content, bytes) and (b"\0" in content or b"%PDF" in content)
        with self._capacity.admit(len(content)):
            if len(content) <= SMALL_BYTES and not grows:
                return await loop.run_in_executor(self._small, work)
            try:
                return await loop.run_in_executor(self._large, self._in_a_child, work, cancelled)
            finally:
                cancelled.set()

    def _in_a_child(self, work: Callable[[], T], cancelled: Event) -> T:
        child = Child()
        try:
            return child.call(partial(capped, work, self._memory, CPU_SECONDS), cancelled.is_set, grace=0)
        except (ChildEnded, MemoryError):
            raise LimitError(
                f"The file takes more than {self._memory:,} bytes of memory (CHECKWORTHY_MAX_FILE_MEMORY_BYTES) "
                f"or {CPU_SECONDS} seconds of work. Split it into smaller files."
            ) from None
        finally:
            child.stop()
