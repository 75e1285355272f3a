"""Who may make the service work."""

import hashlib
import hmac

from starlette.requests import Request

from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import NEEDS_KEYS, Settings


class Access:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # Digests are all of one length, so comparing them does not reveal a key's length either.
        self._digests = [hashlib.sha256(key.encode()).digest() for key in settings.api_keys]

    def require(self, request: Request) -> None:
        if not self._digests:
            # The start-up check cannot see every way of binding a port; the connection's own address can.
            address, port = request.scope.get("server") or ("", None)
            if port is not None and not self._settings.may_listen_on(address):
                raise Problem("forbidden", NEEDS_KEYS)
            return
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        offered = (request.headers.get("x-api-key", ""), token if scheme.lower() == "bearer" else "")
        digests = [hashlib.sha256(key.encode("latin-1").strip()).digest() for key in offered]
        if not sum(hmac.compare_digest(given, known) for given in digests for known in self._digests):
            message = "Send a valid API key as `x-api-key` or `Authorization: Bearer`."
            raise Problem("unauthorized", message, {"www-authenticate": "Bearer"})
