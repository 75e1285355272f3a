"""Reading request bodies within a limit for each and a limit for all together."""

import asyncio

from checkworthy.serving.exchange import Exchange
from checkworthy.serving.problems import Problem, past_limit
from checkworthy.serving.settings import Settings


class BodyReader:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._room = max(settings.max_held_bytes, settings.max_upload_bytes, settings.max_body_bytes)

    async def read(self, exchange: Exchange, setting: str) -> bytes:
        """Bytes count as held from their arrival to the end of the exchange, so a stalled sender reserves nothing."""
        limit = getattr(self._settings, setting)
        chunks: list[bytes] = []
        held = 0

        def allow(more: int) -> None:
            if held + more > limit:
                raise past_limit("The body has too many bytes", limit, setting)
            if more > self._room:
                raise Problem("overloaded", "The service holds too many uploads. Try again shortly.")

        def release() -> None:
            self._room += held

        allow(int(exchange.request.headers.get("content-length", 0)))
        exchange.cleanup.callback(release)
        try:
            async with asyncio.timeout(self._settings.body_timeout_seconds):
                async for chunk in exchange.request.stream():
                    allow(len(chunk))
                    held += len(chunk)
                    self._room -= len(chunk)
                    chunks.append(chunk)
        except TimeoutError:
            message = f"The body did not arrive within {self._settings.body_timeout_seconds:g} seconds."
            raise Problem("body_timeout", message, {"connection": "close"}) from None
        return b"".join(chunks)
