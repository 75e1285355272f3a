"""Stopping without losing a request, and without outliving the supervisor."""

import asyncio
import logging
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

SUPERVISOR = "CHECKWORTHY_SUPERVISOR_PID"
"""The supervisor sets this for its workers: one that starts after its death would take its new parent for it."""
logger = logging.getLogger("checkworthy.drain")


class Drain:
    """Holds SIGTERM back from uvicorn until the accepted requests are answered.

    Uvicorn alone would finish them too, but it drops idle connections that a request is about to arrive on, and
    BentoML's supervisor keeps the port open, so new callers would hang where they should be refused.
    """

    def __init__(self, grace_seconds: float) -> None:
        self._grace_seconds = grace_seconds
        self._signalled_at: float | None = None
        self._requests = 0
        self._serving = False

    @property
    def stopping(self) -> bool:
        """Whether the signal has come."""
        return self._signalled_at is not None

    @property
    def refusing(self) -> bool:
        """Whether the time for new requests is over too."""
        return self._signalled_at is not None and time.monotonic() - self._signalled_at >= self._grace_seconds

    @contextmanager
    def request(self) -> Iterator[None]:
        """Count an accepted request until it is answered."""
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1

    def follow_supervisor(self) -> None:
        """Stop when the supervisor dies. A worker has its own session, so nothing else would free the port."""
        supervisor = int(os.environ.get(SUPERVISOR, os.getppid()))

        def follow() -> None:
            while os.getppid() == supervisor:
                time.sleep(0.1)
            if not self._serving:
                os._exit(1)
            self._on_signal()

        Thread(target=follow, name="supervisor-watch", daemon=True).start()

    async def watch(self) -> None:
        """Run on uvicorn's loop once its signal handlers are in place."""
        stop_server = signal.signal(signal.SIGTERM, self._on_signal)
        self._serving = True
        while not self.stopping:
            await asyncio.sleep(0.1)
        logger.info("Stopping", extra={"fields": {"requests": self._requests}})
        while self._requests or not self.refusing:
            await asyncio.sleep(0.05)
        signal.signal(signal.SIGTERM, stop_server)
        signal.raise_signal(signal.SIGTERM)

    def _on_signal(self, *_: object) -> None:
        self._signalled_at = self._signalled_at or time.monotonic()
