"""Replies that never change and need no key: the review page and the OpenAPI document."""

from pathlib import Path

from starlette.responses import Response

from checkworthy.serving import openapi
from checkworthy.serving.exchange import json_reply

PAGE = Path(__file__).parent / "page"
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PAGE_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def static_replies() -> dict[str, Response]:
    """By path. The files are read now, so no request opens one."""
    replies = {"/docs.json": json_reply(openapi.document())}
    headers = {"content-security-policy": PAGE_POLICY, "referrer-policy": "no-referrer"}
    for file in PAGE.glob("*"):
        if file.suffix in _PAGE_TYPES:
            path = "/" if file.name == "index.html" else f"/page/{file.name}"
            replies[path] = Response(file.read_bytes(), headers=headers, media_type=_PAGE_TYPES[file.suffix])
    return replies
