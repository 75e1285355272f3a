"""One worker's desk: its threads, and what it does between requests."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeVar

from starlette.requests import Request

from checkworthy.desk import ConflictError, DatabaseError, Desk, NotFoundError, webhook
from checkworthy.detector import Detector
from checkworthy.errors import CheckworthyError
from checkworthy.serving.desk import metrics
from checkworthy.serving.desk.broadcast import Broadcast
from checkworthy.serving.drain import Drain
from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers.engine import Engine
from checkworthy.transcripts.live import LONG_SILENCE, SHORT_SILENCE

T = TypeVar("T")
Lane = Literal["read", "write", "slow", "webhook"]

_THREADS: dict[Lane, int] = {"read": 6, "write": 8, "slow": 2, "webhook": 1}
"""Apart, so that writers who wait for the desk's lock hold up no reader, and long work holds up neither."""
_WEBHOOK_SECONDS = 0.5
logger = logging.getLogger("checkworthy.desk")


def check(settings: Settings) -> None:
    """Make or upgrade the database, or raise the error that would keep every worker from starting."""
    if settings.desk_webhook:
        webhook.check(settings.desk_webhook)
    Desk(settings.desk or "").close()


class DeskWorker:
    """Runs the desk's calls off the event loop."""

    desk: Desk
    engine: Engine

    def __init__(self, settings: Settings, drain: Drain) -> None:
        self.settings, self.drain = settings, drain
        self.broadcast = Broadcast(self)
        self._threads = {lane: ThreadPoolExecutor(count, f"desk-{lane}") for lane, count in _THREADS.items()}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @staticmethod
    def of(request: Request) -> "DeskWorker":
        """The one that admitted the request."""
        worker: DeskWorker = request.scope["desk"]
        return worker

    def start(self, engine: Engine) -> None:
        """Call on the event loop."""
        self.engine, self.desk = engine, Desk(self.settings.desk or "", fact_checks=engine.fact_checks)
        for feed in self.desk.transcripts(live=True):
            self.mind_silences(feed.id, (feed.next_piece or 0) - 1)
        self._begin("warming", self._warm())
        if self.settings.desk_webhook:
            self._begin("webhook", self._send_alerts(webhook.Webhook(self.desk.database, self.settings.desk_webhook)))

    def stop(self) -> None:
        """Call when the last request has been answered."""
        for task in list(self._tasks.values()):
            task.cancel()
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
        self.desk.close()

    async def run(self, lane: Lane, work: Callable[..., T], *arguments: Any, **options: Any) -> T:
        """What the work gives, with the desk's errors as HTTP has them."""
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads[lane], partial(work, *arguments, **options)
            )
        except NotFoundError as error:
            raise Problem("not_found", str(error)) from None
        except ConflictError as error:
            metrics.CONFLICTS.inc()
            raise Problem("conflict", str(error)) from None
        except DatabaseError as error:
            metrics.DATABASE_ERRORS.inc()
            logger.error("%s", error)
            raise Problem("desk_unavailable", str(error)) from None
        finally:
            if lane in ("write", "slow"):
                self.broadcast.look_now()

    def detector_of(self, feed: str) -> Detector:
        """That of a live transcript. It reads the database, so call it in a lane."""
        model = self.desk.live_model(feed)
        return self.engine.by_language if model is None else self.engine.detector(model)

    def mind_silences(self, feed: str, after: int) -> None:
        """Unless another piece comes, to this replica or another, have the feed give up the sentence that it holds."""

        def silence(count: int) -> None:
            self.desk.feeds.silence(feed, self.detector_of(feed), after, count)

        async def wait() -> None:
            for count, seconds in enumerate((SHORT_SILENCE, LONG_SILENCE), 1):
                await asyncio.sleep(seconds)
                await self.run("write", silence, count)

        self._begin(feed, wait())

    def _begin(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """In place of any earlier task of that name."""

        def ended(task: asyncio.Task[None]) -> None:
            if self._tasks.get(name) is task:
                del self._tasks[name]
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, CheckworthyError):
                logger.error("The desk's background work failed", exc_info=error)

        if name in self._tasks:
            self._tasks[name].cancel()
        self._tasks[name] = asyncio.create_task(work)
        self._tasks[name].add_done_callback(ended)

    async def _warm(self) -> None:
        """So that the first live claim waits for neither the judge nor the vectors."""
        await self.run("slow", self.desk.memory.table, True)

    async def _send_alerts(self, sender: webhook.Webhook) -> None:
        while True:
            delivered = None
            with suppress(Problem):  # The database will be back.
                if (delivered := await self.run("webhook", sender.send_next)) is not None:
                    metrics.ALERTS.labels("delivered" if delivered else "failed").inc()
                if delivered is False:
                    logger.warning("The webhook did not take an alert. It will be tried again.")
                metrics.ALERTS_WAITING.set(await self.run("webhook", sender.waiting))
            if not delivered:
                await asyncio.sleep(_WEBHOOK_SECONDS)
