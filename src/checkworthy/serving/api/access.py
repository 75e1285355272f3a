"""The middleware that says who may make the service work."""

import hashlib
import hmac
import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from checkworthy.serving.api.exchange import OPEN_ROUTES, Exchange
from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import NEEDS_KEYS, Settings, is_loopback


class Access:
    """Requires a key. With no keys, it keeps out other machines, and the web pages that a user has open."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        # Digests are all of one length, so comparing them does not reveal a key's length either.
        self._digests = [hashlib.sha256(key.encode()).digest() for key in settings.api_keys]
        self._origins = {origin.rstrip("/") for origin in settings.cors_origins}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers, works = Headers(scope=scope), Exchange.of(scope).route not in OPEN_ROUTES
            if not self._digests and not self._settings.allow_no_keys:
                _require_loopback(scope, headers, works)
            if works:
                (self._require_key if self._digests else self._require_known_origin)(headers)
        await self._app(scope, receive, send)

    def _require_key(self, headers: Headers) -> None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        offered = (headers.get("x-api-key", ""), token if scheme.lower() == "bearer" else "")
        digests = [hashlib.sha256(key.encode("latin-1").strip()).digest() for key in offered]
        if not sum(hmac.compare_digest(given, known) for given in digests for known in self._digests):
            message = "Send a valid API key as `x-api-key` or `Authorization: Bearer`."
            raise Problem("unauthorized", message, {"www-authenticate": "Bearer"})

    def _require_known_origin(self, headers: Headers) -> None:
        """Browsers say where a request comes from. Other clients send neither header."""
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        if site:
            own = site in ("same-origin", "none")
        else:
            own = origin is None or origin.partition("://")[2] == headers.get("host")
        if not own and not self._origins & {origin, "*"}:
            raise Problem("forbidden", "Another site's page may not use this service. See CHECKWORTHY_CORS_ORIGINS.")


def _require_loopback(scope: Scope, headers: Headers, works: bool) -> None:
    # The start-up check cannot see every way of binding a port; the connection's own address can.
    address, port = scope.get("server") or ("", None)
    if works and port is not None and not is_loopback(address):
        raise Problem("forbidden", NEEDS_KEYS)
    # A web page can point its own domain at 127.0.0.1 (DNS rebinding), but cannot change the name that it asks for.
    name = re.sub(r":\d+$", "", headers.get("host", "localhost")).strip("[]").lower().removesuffix(".")
    if name.rpartition(".")[2] != "localhost" and not is_loopback(name):
        raise Problem("forbidden", f"Without keys, the service answers only as localhost. {NEEDS_KEYS}")
