"""How long a connection may stay idle, or take over a request's headers. Uvicorn has no timeout for the second."""

import asyncio

import uvicorn.config
from uvicorn.protocols.http.h11_impl import H11Protocol

from checkworthy.serving.settings import Settings


def set_timeouts(settings: Settings) -> None:
    """Call before uvicorn starts. BentoML leaves the choice of protocol at "auto", so this one takes that name."""
    header_seconds = min(settings.header_timeout_seconds, settings.body_timeout_seconds)

    class Protocol(H11Protocol):
        _timer: asyncio.TimerHandle | None = None
        _idle = False

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self.timeout_keep_alive = settings.keep_alive_seconds
            self._check_in(header_seconds)

        def data_received(self, data: bytes) -> None:
            if self._idle:
                self._idle = False
                self._check_in(header_seconds)
            super().data_received(data)

        def on_response_complete(self) -> None:
            # A browser reads a refusal only after it has sent the whole of its upload.
            self._idle = not self.cycle.more_body
            self._check_in(settings.keep_alive_seconds if self._idle else settings.body_timeout_seconds)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            if self._timer:
                self._timer.cancel()

        def _check_in(self, seconds: float) -> None:
            if self._timer:
                self._timer.cancel()
            self._timer = self.loop.call_later(seconds, self._check)

        def _check(self) -> None:
            if self.cycle and not self.cycle.response_complete and not self.transport.is_closing():
                self._check_in(header_seconds)
            else:
                self.transport.abort()

    uvicorn.config.HTTP_PROTOCOLS["auto"] = Protocol  # type: ignore[assignment]
