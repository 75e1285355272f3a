"""The outermost middleware: a request's id, its line in the log, its metrics, and the reply if it fails."""

import asyncio
import logging
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from checkworthy.serving import metrics
from checkworthy.serving.api.exchange import PROBES, Exchange
from checkworthy.serving.api.replies import NDJSON, encode, json_reply
from checkworthy.serving.drain import Drain
from checkworthy.serving.problems import Problem, as_problem

CLIENT_LEFT = 499
NO_ROUTE = "There is no such route. /docs lists them."
_REQUEST_ID = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_fixed_routes: set[tuple[str, str]] = set()
"""The methods and paths of the routes without parameters that have been found so far."""
logger = logging.getLogger("checkworthy.requests")


@dataclass
class RequestLog:
    """Keeps no URL and no message of an exception, as either can hold users' text."""

    app: ASGIApp
    drain: Drain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        given_id = Headers(scope=scope).get("x-request-id", "")
        exchange = scope["exchange"] = Exchange(given_id if _REQUEST_ID.fullmatch(given_id) else secrets.token_hex(8))
        started, problem, in_lines = time.monotonic(), None, False

        async def stamped(message: Message) -> None:
            nonlocal in_lines
            if message["type"] == "http.response.start":
                exchange.status, in_lines = message["status"], (b"content-type", NDJSON.encode()) in message["headers"]
                closing = [(b"connection", b"close")] if self.drain.stopping else []
                message["headers"] = [*message["headers"], (b"x-request-id", exchange.id.encode()), *_ALWAYS, *closing]
            await send(message)

        try:
            _find_route(scope, exchange)
            async with exchange.cleanup:
                await self.app(scope, receive, stamped)
        except ClientDisconnect:
            exchange.status = CLIENT_LEFT
        except Exception as error:
            problem = Problem("not_found", NO_ROUTE) if isinstance(error, HTTPException) else as_problem(error)
            if problem.code == "internal":
                logger.error("A request failed", exc_info=error, extra={"fields": {"request_id": exchange.id}})
            body = problem.body(exchange.id)
            if not exchange.status:
                headers = problem.headers | ({"retry-after": "1"} if problem.status == 503 else {})
                await json_reply(body, problem.status, headers)(scope, receive, stamped)
            elif in_lines:
                # The last line says why a stream ends, unless its client has stopped reading. Leaving the reply
                # unfinished makes HTTP clients raise.
                line = {"type": "http.response.body", "body": f"{encode(body)}\n".encode(), "more_body": True}
                with suppress(TimeoutError):
                    await asyncio.wait_for(send(line), 1)
            exchange.status = problem.status
        if exchange.route not in PROBES:
            _record(exchange, problem, time.monotonic() - started)


def _find_route(scope: Scope, exchange: Exchange) -> None:
    """Ask the framework's routes which of them will answer, as keys and limits depend on it."""
    # Route on the path as it was sent: once decoded, a text in a ClaimBuster URL could change the route.
    path = scope["raw_path"].decode("latin-1")
    scope["path"] = (path.rstrip("/") or "/") if scope["method"] == "POST" or path.startswith("/v1/") else path
    asked = (scope["method"], scope["path"])
    if asked in _fixed_routes:
        exchange.route = scope["path"]
        return
    other_method = None
    for outer in scope["app"].routes:
        for route in getattr(outer, "routes", None) or [outer]:
            match, _ = route.matches(scope)
            if match is Match.FULL:
                exchange.route = route.path_format
                if "{" not in exchange.route:
                    _fixed_routes.add((scope["method"], exchange.route))
                return
            other_method = other_method or (route if match is Match.PARTIAL else None)
    if other_method is None:
        raise Problem("not_found", NO_ROUTE)
    exchange.route, allowed = other_method.path_format, sorted(other_method.methods)
    raise Problem("method_not_allowed", f"This route takes {allowed[0]}.", {"allow": ", ".join(allowed)})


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
