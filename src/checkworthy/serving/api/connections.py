"""Closing connections that never finish a request's headers. Uvicorn has no timeout for them."""

import asyncio

import uvicorn.config
from uvicorn.protocols.http.h11_impl import H11Protocol


def close_when_stalled(header_seconds: float, body_seconds: float) -> None:
    """Call before uvicorn starts. BentoML leaves the choice of protocol at "auto", so this one takes that name."""
    header_seconds = min(header_seconds, body_seconds)

    class Protocol(H11Protocol):
        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._check_in(header_seconds)

        def on_response_complete(self) -> None:
            # A browser reads a refusal only after it has sent the whole of its upload.
            self._check_in(body_seconds if self.cycle.more_body else header_seconds)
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
