"""The ASGI application: what happens around every request.

It stands in front of BentoML's application and passes on only the lifespan and the probes. BentoML's middleware
labels metrics and logs with the URL, which holds users' text on ClaimBuster's routes, and its API routes fetch URLs
given in place of files.
"""

import asyncio
import logging
import re
import secrets
import time
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import StreamingResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from checkworthy.serving import claimbuster, metrics
from checkworthy.serving.access import Access
from checkworthy.serving.bodies import BodyReader
from checkworthy.serving.drain import Drain
from checkworthy.serving.engine import Engine
from checkworthy.serving.exchange import Exchange, encode, json_reply
from checkworthy.serving.openapi import PROBES
from checkworthy.serving.problems import Problem, as_problem
from checkworthy.serving.routes import ROUTES, Route
from checkworthy.serving.settings import Settings
from checkworthy.serving.static import static_replies

CLIENT_LEFT = 499
_BENTOML_PATHS = {*PROBES, "/healthz"}
_REQUEST_ID = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
logger = logging.getLogger("checkworthy.requests")


class Gateway:
    engine: Engine
    """Set by the service once the models are warm. Uvicorn accepts no connection before then."""

    def __init__(self, settings: Settings, bentoml_app: ASGIApp) -> None:
        self.drain = Drain(settings.drain_seconds)
        self._timeout = settings.timeout_seconds
        self._bentoml_app = bentoml_app
        self._access = Access(settings)
        self._bodies = BodyReader(settings)
        self._static = static_replies()
        self._routes = {route.path: route for route in ROUTES}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._bentoml_app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        request = Request(scope, receive)
        given_id = request.headers.get("x-request-id", "")
        exchange = Exchange(request, self.engine, given_id if _REQUEST_ID.fullmatch(given_id) else secrets.token_hex(8))

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                exchange.status = message["status"]
                closing = [(b"connection", b"close")] if self.drain.stopping else []
                message["headers"] = [*message["headers"], (b"x-request-id", exchange.id.encode()), *_ALWAYS, *closing]
            await send(message)

        started, problem = time.monotonic(), None
        try:
            async with exchange.cleanup:
                await self._dispatch(exchange, stamped)
        except ClientDisconnect:
            exchange.status = CLIENT_LEFT
        except Exception as error:
            problem = await _report(error, exchange, stamped)
        if exchange.route not in _BENTOML_PATHS:
            _record(exchange, problem, time.monotonic() - started)

    async def _dispatch(self, exchange: Exchange, send: Send) -> None:
        scope, receive = exchange.request.scope, exchange.request.receive
        method, path = scope["method"], scope["path"]
        if open_app := (self._bentoml_app if path in _BENTOML_PATHS else self._static.get(path)):
            exchange.route = path
            _require_method(method, "GET", "HEAD")
            if path == "/readyz" and self.drain.stopping:
                raise Problem("shutting_down", "The service is stopping.")
            return await open_app(scope, receive, send)

        route = self._routes.get(claimbuster.route_of(method, scope["raw_path"].decode("latin-1")) or path.rstrip("/"))
        if route is None:
            raise Problem("not_found", "There is no such route. /docs.json lists them.")
        exchange.route = route.path
        _require_method(method, route.method)
        self._access.require(exchange.request)
        if self.drain.refusing:
            raise Problem("shutting_down", "The service is stopping. Try again shortly.")
        exchange.cleanup.enter_context(self.drain.request())
        exchange.body = await self._bodies.read(exchange, route.limit)
        await self._answer(route, exchange, send)

    async def _answer(self, route: Route, exchange: Exchange, send: Send) -> None:
        """Run the route until it is done, its time is up or its client has gone."""
        deadline = asyncio.timeout(self._timeout)

        async def watch_client() -> None:
            while (await exchange.request.receive())["type"] != "http.disconnect":
                pass
            exchange.client_left = True
            if not deadline.expired():
                deadline.reschedule(0)

        watching = asyncio.create_task(watch_client())
        try:
            async with deadline:
                response = await route.handle(exchange)
                if isinstance(response, StreamingResponse):
                    await response.stream_response(send)
                else:
                    await response(exchange.request.scope, exchange.request.receive, send)
        except TimeoutError:
            if exchange.client_left:
                raise ClientDisconnect from None
            message = f"The work took over {self._timeout:g} seconds (CHECKWORTHY_TIMEOUT_SECONDS)."
            raise Problem("timeout", message) from None
        finally:
            watching.cancel()


def _require_method(method: str, *allowed: str) -> None:
    if method not in allowed:
        raise Problem("method_not_allowed", f"This route takes {allowed[0]}.", {"allow": ", ".join(allowed)})


async def _report(error: Exception, exchange: Exchange, send: Send) -> Problem:
    problem = as_problem(error)
    if problem.code == "internal":
        logger.error("A request failed", exc_info=error, extra={"fields": {"request_id": exchange.id}})
    body = problem.body(exchange.id)
    if exchange.status:
        # A stream has begun. Its last line says why it ends, and leaving it unfinished makes HTTP clients raise.
        # A client that has stopped reading gets no line.
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await send({"type": "http.response.body", "body": f"{encode(body)}\n".encode(), "more_body": True})
        exchange.status = problem.status
    else:
        headers = (problem.headers or {}) | ({"retry-after": "1"} if problem.status == 503 else {})
        await json_reply(body, problem.status, headers)(exchange.request.scope, exchange.request.receive, send)
    return problem


def _record(exchange: Exchange, problem: Problem | None, seconds: float) -> None:
    metrics.REQUESTS.labels(exchange.route, exchange.status).inc()
    metrics.REQUEST_DURATION.labels(exchange.route).observe(seconds)
    if problem and problem.code in metrics.REFUSAL_REASONS:
        metrics.REFUSALS.labels(exchange.model, problem.code).inc()
    fields = {
        "request_id": exchange.id,
        "route": exchange.route,
        "status": exchange.status,
        "error": problem and problem.code,
        "model": exchange.model,
        "texts": exchange.texts,
        "seconds": round(seconds, 4),
    }
    logger.info("request", extra={"fields": fields})
