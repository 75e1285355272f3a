"""Every way that a request can fail, and the one JSON shape that reports it."""

from dataclasses import dataclass
from typing import Any

from checkworthy.errors import InputError, LanguageError, LimitError

STATUS_OF = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "body_timeout": 408,
    "limit": 413,
    "unsupported_media_type": 415,
    "invalid": 422,
    "language": 422,
    "unknown_model": 422,
    "internal": 500,
    "overloaded": 503,
    "shutting_down": 503,
    "timeout": 503,
}


@dataclass
class Problem(Exception):
    code: str
    message: str
    headers: dict[str, str] | None = None

    @property
    def status(self) -> int:
        return STATUS_OF[self.code]

    def body(self, request_id: str) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, "request_id": request_id}}


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case LimitError():
            return Problem("limit", str(error))
        case LanguageError():
            return Problem("language", str(error))
        case InputError():
            return Problem("invalid", str(error))
    return Problem("internal", "The service failed. Its log has the details under this request id.")


def past_limit(what: str, limit: int, setting: str) -> LimitError:
    return LimitError(f"{what}; the limit is {limit:,} (CHECKWORTHY_{setting.upper()}).")
