"""The middleware that bounds a request's body and time, and stops its work when its client leaves."""

import asyncio
from collections import deque

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from checkworthy.serving.api.exchange import OPEN_ROUTES, Exchange
from checkworthy.serving.drain import Drain
from checkworthy.serving.problems import Problem, past_limit
from checkworthy.serving.settings import Settings

UPLOAD_ROUTES = {"/v1/read", "/v1/transcripts", "/v1/shortlist", "/v1/export", "/v1/desk/transcripts"}


class Limits:
    """Takes in the whole body before the route runs, within a limit for each and a limit for all together."""

    def __init__(self, app: ASGIApp, settings: Settings, drain: Drain) -> None:
        self._app, self._settings, self._drain = app, settings, drain
        self._room = max(settings.max_held_bytes, settings.max_upload_bytes, settings.max_body_bytes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if Exchange.of(scope).route in OPEN_ROUTES:
            try:
                async with asyncio.timeout(self._settings.body_timeout_seconds):
                    return await self._app(scope, receive, send)
            except TimeoutError:  # These replies are ready at once, so the client has stopped reading.
                raise ClientDisconnect from None
        if self._drain.refusing:
            raise Problem("shutting_down", "The service is stopping. Try again shortly.")
        with self._drain.request():
            await self._answer(scope, await self._read(scope, receive), receive, send)

    async def _read(self, scope: Scope, receive: Receive) -> deque[Message]:
        """Bytes count as held from their arrival to the end of the exchange, so a stalled sender reserves nothing."""
        exchange, held, body = Exchange.of(scope), 0, deque[Message]()
        setting = "max_upload_bytes" if exchange.route in UPLOAD_ROUTES else "max_body_bytes"
        limit = getattr(self._settings, setting)

        def allow(more: int) -> None:
            if held + more > limit:
                raise past_limit("The body has too many bytes", limit, setting)
            if more > self._room:
                raise Problem("overloaded", "The service holds too many uploads. Try again shortly.")

        def release() -> None:
            self._room += held

        allow(int(Headers(scope=scope).get("content-length", 0)))
        exchange.cleanup.callback(release)
        try:
            async with asyncio.timeout(self._settings.body_timeout_seconds):
                while not body or body[-1].get("more_body"):
                    body.append(await receive())
                    if body[-1]["type"] == "http.disconnect":
                        raise ClientDisconnect
                    allow(size := len(body[-1].get("body", b"")))
                    held += size
                    self._room -= size
        except TimeoutError:
            message = f"The body did not arrive within {self._settings.body_timeout_seconds:g} seconds."
            raise Problem("body_timeout", message, {"connection": "close"}) from None
        return body

    async def _answer(self, scope: Scope, body: deque[Message], receive: Receive, send: Send) -> None:
        """Run the route until it is done, its time is up or its client has gone."""
        deadline = asyncio.timeout(seconds := self._settings.timeout_seconds)

        async def watch_client() -> None:
            await receive()  # After the body, the only message is the one that says that the client has left.
            if not deadline.expired():
                deadline.reschedule(0)

        async def replay() -> Message:
            return body.popleft() if body else await asyncio.Future[Message]()

        async def forward(message: Message) -> None:
            await send(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                watching.cancel()

        watching = asyncio.create_task(watch_client())
        try:
            async with deadline:
                await self._app(scope, replay, forward)
        except TimeoutError:
            if watching.done():
                raise ClientDisconnect from None
            raise Problem("timeout", f"The work took over {seconds:g} seconds (CHECKWORTHY_TIMEOUT_SECONDS).") from None
        finally:
            watching.cancel()
