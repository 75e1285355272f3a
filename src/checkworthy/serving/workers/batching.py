"""Adaptive batching. No timer is involved: whatever arrives while one batch runs becomes the next batch."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from threading import Condition, Thread
from typing import Any, Generic, Protocol, TypeVar

from checkworthy.serving import metrics

SLICES_IN_A_BATCH = 4
TEXT_OVERHEAD = 10
"""Each text counts as this many more characters, for its special tokens and its result."""


class Task(Protocol):
    """What to do with some items. Items of equal tasks can share a batch."""

    @property
    def model(self) -> str: ...


TaskT = TypeVar("TaskT", bound=Task)
Item = TypeVar("Item")


def size_of(texts: Iterable[str]) -> int:
    """How much work the texts are, in characters."""
    return sum(len(text) + TEXT_OVERHEAD for text in texts)


@dataclass(slots=True, eq=False)
class _Slice(Generic[TaskT]):
    task: TaskT
    items: list[Any]
    size: int
    future: asyncio.Future[list[Any]]
    queued_at: float = field(default_factory=time.monotonic)


class Batcher(Generic[TaskT]):
    """Runs the items of many requests through `run`, in batches, on a thread of its own."""

    def __init__(self, queue: str, run: Callable[[TaskT, list[Any]], list[Any]], batch_chars: int) -> None:
        self._queue, self._run, self._batch_chars = queue, run, batch_chars
        self._waiting: deque[_Slice[TaskT]] = deque()
        self._running: list[_Slice[TaskT]] = []
        self._changed = Condition()
        self._closed = False
        self._thread = Thread(target=self._work, name=f"{queue}-batches", daemon=True)
        self._thread.start()

    def slices(self, items: Iterable[Item], text: Callable[[Item], str]) -> Iterator[tuple[list[Item], int]]:
        """Runs of items, with their sizes, that are short enough for other requests to get a turn between them."""
        run: list[Item] = []
        size = 0
        for item in items:
            more = len(text(item)) + TEXT_OVERHEAD
            if run and size + more > self._batch_chars // SLICES_IN_A_BATCH:
                yield run, size
                run, size = [], 0
            run.append(item)
            size += more
        if run:
            yield run, size

    async def submit(self, task: TaskT, items: list[Any], size: int) -> list[Any]:
        """One output for each item. Cancelling drops the items, unless their batch has begun."""
        piece = _Slice(task, items, size, asyncio.get_running_loop().create_future())
        with self._changed:
            self._waiting.append(piece)
            self._changed.notify()
        try:
            return await piece.future
        except asyncio.CancelledError:
            with self._changed:
                if piece in self._waiting:
                    self._waiting.remove(piece)
            raise

    def abandoned(self) -> bool:
        """Whether every request in the running batch has been cancelled."""
        return all(piece.future.cancelled() for piece in self._running)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        while batch := self._take():
            labels = (batch[0].task.model, self._queue)
            metrics.BATCH_SIZE.labels(*labels).observe(sum(len(piece.items) for piece in batch))
            for piece in batch:
                metrics.QUEUE_WAIT.labels(*labels).observe(time.monotonic() - piece.queued_at)
            batch[0].future.get_loop().call_soon_threadsafe(_deliver, batch, self._outcomes(batch))

    def _take(self) -> list[_Slice[TaskT]]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return []
            batch = [self._waiting.popleft()]
            room = self._batch_chars - batch[0].size
            while self._waiting and self._waiting[0].task == batch[0].task and self._waiting[0].size <= room:
                batch.append(self._waiting.popleft())
                room -= batch[-1].size
            return batch

    def _outcomes(self, batch: list[_Slice[TaskT]], again: bool = True) -> list[list[Any] | Exception]:
        self._running = batch
        if self.abandoned():
            return [[] for _ in batch]
        try:
            outputs = iter(self._run(batch[0].task, [item for piece in batch for item in piece.items]))
            return [[next(outputs) for _ in piece.items] for piece in batch]
        except Exception as error:
            if not again:
                return [error]
        # Each request that is still wanted gets one more try. Alone, only the one at fault fails.
        return [self._outcomes([piece], again=False)[0] for piece in batch]


def _deliver(batch: list[_Slice[Any]], outcomes: list[list[Any] | Exception]) -> None:
    for piece, outcome in zip(batch, outcomes, strict=True):
        if piece.future.cancelled():
            continue
        if isinstance(outcome, Exception):
            piece.future.set_exception(outcome)
        else:
            piece.future.set_result(outcome)
