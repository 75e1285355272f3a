"""Every way that a request can fail, and the one JSON shape that reports it."""

from typing import Any

from checkworthy.errors import CheckworthyError, InputError, LanguageError, LimitError
from checkworthy.runtimes.hardware import GpuMemoryError

STATUS_OF = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "body_timeout": 408,
    "conflict": 409,
    "limit": 413,
    "unsupported_media_type": 415,
    "invalid": 422,
    "language": 422,
    "unknown_model": 422,
    "no_fact_checks": 422,
    "no_explanations": 422,
    "internal": 500,
    "overloaded": 503,
    "not_ready": 503,
    "gpu_memory": 503,
    "shutting_down": 503,
    "timeout": 503,
    "desk_unavailable": 503,
}


class Problem(CheckworthyError):
    """A refusal or failure, with one of the codes in `STATUS_OF` and a message for the caller."""

    def __init__(self, code: str, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(code, message)
        self.code, self.message, self.headers, self.status = code, message, headers or {}, STATUS_OF[code]

    def body(self, request_id: str) -> dict[str, Any]:
        """The JSON of the reply."""
        return {"error": {"code": self.code, "message": self.message, "request_id": request_id}}


def as_problem(error: Exception) -> Problem:
    """What to tell the caller. An unforeseen error's own message could quote another caller's text."""
    match error:
        case Problem():
            return error
        case LimitError():
            return Problem("limit", str(error))
        case LanguageError():
            return Problem("language", str(error))
        case GpuMemoryError():
            return Problem("gpu_memory", str(error))
        case InputError():
            return Problem("invalid", str(error))
    return Problem("internal", "The service failed. Its log has the details under this request id.")


def past_limit(what: str, limit: int, setting: str) -> LimitError:
    """The error for a request that is past the limit of this setting."""
    return LimitError(f"{what}; the limit is {limit:,} (CHECKWORTHY_{setting.upper()}).")
