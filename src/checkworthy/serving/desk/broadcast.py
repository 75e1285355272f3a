"""Events for every open stream. Replicas share only the database, so each looks there, once for all its streams."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from checkworthy.desk.members import Roll
from checkworthy.serving.api.replies import encode
from checkworthy.serving.desk import metrics
from checkworthy.serving.problems import Problem

if TYPE_CHECKING:
    from checkworthy.serving.desk.worker import DeskWorker

POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 10
"""Proxies close a connection that stays quiet."""
_KEPT_BATCHES = 16


@dataclass(frozen=True, slots=True)
class _Batch:
    """Events as they are sent, each with the only member who may have it; and the members as they were just after."""

    frames: list[tuple[str | None, str]]
    through: int
    roll: Roll


class Broadcast:
    """It polls only while a stream is open."""

    def __init__(self, worker: "DeskWorker") -> None:
        self._worker, self._streams = worker, 0
        self._seen: tuple[Roll, int] | None = None
        self._batches: dict[int, asyncio.Task[_Batch]] = {}
        self._changed, self._written = asyncio.Event(), asyncio.Event()
        self._polling: asyncio.Task[None] | None = None

    def look_now(self) -> None:
        """This worker has just written, so its streams need not wait for the next poll."""
        self._written.set()

    async def stream(self, key: str | None, member: str | None, after: int) -> AsyncGenerator[str]:
        """Until the key is revoked, the service stops, the database fails or the request's time is nearly up."""
        ends = time.monotonic() + 0.9 * self._worker.settings.timeout_seconds
        self._streams += 1
        metrics.STREAMS.inc()
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            yield f"retry: 1000\nid: {after}\n\n"
            while not self._worker.drain.stopping and (left := ends - time.monotonic()) > 0:
                changed = self._changed
                batch = await asyncio.shield(self._batch(after))
                if batch.roll.holder(key or "") != member or (member is None and batch.roll.ever):
                    return
                if text := "".join(frame for only, frame in batch.frames if only in (None, member)):
                    yield text
                if batch.through != after:
                    after = batch.through
                    continue
                try:
                    await asyncio.wait_for(changed.wait(), min(HEARTBEAT_SECONDS, left))
                except TimeoutError:
                    yield ": still here\n\n"
        except Problem:
            return  # The client asks again, and is told why.
        finally:
            self._streams -= 1
            metrics.STREAMS.dec()

    def _batch(self, after: int) -> asyncio.Task[_Batch]:
        def read() -> _Batch:
            events, through = self._worker.desk.events(after)
            frames = [(one.member, f"id: {one.id}\nevent: {one.kind}\ndata: {encode(one.data)}\n\n") for one in events]
            return _Batch(frames, through, self._worker.desk.roll()[0])

        if after not in self._batches:
            if len(self._batches) >= _KEPT_BATCHES:
                del self._batches[next(iter(self._batches))]
            self._batches[after] = asyncio.create_task(self._worker.run("read", read))
        return self._batches[after]

    async def _poll(self) -> None:
        while self._streams:
            self._written.clear()
            seen = None
            with suppress(Problem):
                seen = await self._worker.run("read", self._worker.desk.roll)
            failed = any(batch.done() and batch.exception() for batch in self._batches.values())
            if seen is None or seen != self._seen or failed or self._worker.drain.stopping:
                self._seen, self._batches = seen, {}
                self._changed.set()
                self._changed = asyncio.Event()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._written.wait(), POLL_SECONDS)
        self._seen, self._batches = None, {}
