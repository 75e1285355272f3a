"""The middleware that says who may open the desk. It runs before a request's body is read."""

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from checkworthy.desk.members import KEY_PREFIX
from checkworthy.serving.api.access import Access
from checkworthy.serving.api.exchange import OPEN_ROUTES, Exchange
from checkworthy.serving.desk.worker import DeskWorker
from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import Settings, is_loopback

ROUTES = "/v1/desk/"
_THROUGH_A_PROXY = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"}


class DeskAccess:
    """A member's key opens every route. Without one, the scoring routes follow their own rules."""

    def __init__(self, app: ASGIApp, settings: Settings, worker: DeskWorker) -> None:
        self._app, self._settings, self._worker = app, settings, worker
        self._scoring = Access(app, settings)
        self._own_pages = Access(app, settings.model_copy(update={"allow_no_keys": False, "cors_origins": ()}))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        passage = await self._passage(Request(scope)) if scope["type"] == "http" else self._app
        await passage(scope, receive, send)

    async def _passage(self, request: Request) -> ASGIApp:
        route, key = Exchange.of(request.scope).route, key_of(request)
        for_desk = route.startswith(ROUTES)
        if for_desk or (key and key.startswith(KEY_PREFIX) and route not in OPEN_ROUTES):
            roll, _ = await self._worker.run("read", self._worker.desk.roll)
            request.scope.update(desk=self._worker, member=roll.holder(key or ""))
            if member_of(request):
                return self._app
            if for_desk and (roll.ever or key):
                raise _unauthorized("The desk takes a member's key, as `x-api-key`. A scoring key does not open it.")
            if for_desk and (self._settings.api_keys or not _is_local(request)):
                raise _unauthorized("The desk has no members yet. Make a key with: checkworthy desk invite NAME")
            if for_desk:
                return self._own_pages
        if self._settings.api_keys or self._settings.allow_no_keys or _is_local(request):
            return self._scoring
        if route in OPEN_ROUTES:
            return self._app
        raise _unauthorized("Send a member's key as `x-api-key`.")


def key_of(request: Request) -> str | None:
    """The key that a request offers."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return request.headers.get("x-api-key", "").strip() or (token.strip() if scheme.lower() == "bearer" else None)


def member_of(request: Request) -> str | None:
    """Whose key it is. None on a desk with no members."""
    return request.scope["member"]


def _is_local(request: Request) -> bool:
    """Both ends are this machine, by address and by name, with no proxy between them that says so."""
    ends = [(request.scope.get(end) or ("",))[0] for end in ("client", "server")]
    name = request.headers.get("host", "").lower()
    name = (name.rpartition("]")[0][1:] or name.partition(":")[0]).removesuffix(".")
    named = name.rpartition(".")[2] == "localhost" or is_loopback(name)
    return named and all(map(is_loopback, ends)) and _THROUGH_A_PROXY.isdisjoint(request.headers.keys())


def _unauthorized(message: str) -> Problem:
    return Problem("unauthorized", message, {"www-authenticate": "Bearer"})
