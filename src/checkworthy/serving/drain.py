"""Stopping without losing a request."""

import asyncio
import logging
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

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

    @property
    def stopping(self) -> bool:
        return self._signalled_at is not None

    @property
    def refusing(self) -> bool:
        return self._signalled_at is not None and time.monotonic() - self._signalled_at >= self._grace_seconds

    @contextmanager
    def request(self) -> Iterator[None]:
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1

    async def watch(self) -> None:
        """Run on uvicorn's loop once its signal handlers are in place."""
        stop_server = signal.signal(signal.SIGTERM, self._on_signal)
        supervisor = os.getppid()
        # A worker has its own session, so nothing else would stop it if its supervisor were killed.
        while not self.stopping and os.getppid() == supervisor:
            await asyncio.sleep(0.1)
        self._on_signal()
        logger.info("Stopping", extra={"fields": {"requests": self._requests}})
        while self._requests or not self.refusing:
            await asyncio.sleep(0.05)
        signal.signal(signal.SIGTERM, stop_server)
        signal.raise_signal(signal.SIGTERM)

    def _on_signal(self, *_: object) -> None:
        self._signalled_at = self._signalled_at or time.monotonic()
