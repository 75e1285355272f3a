"""Results as replies. A long one is written as its client reads it, so it is never whole in memory."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import chain
from typing import Any

from starlette.responses import Response, StreamingResponse

from checkworthy.results import Result
from checkworthy.serving.api.parsing import JSON

NDJSON = "application/x-ndjson"
CHUNK = 1 << 17

encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def json_reply(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """A short reply."""
    return Response(encode(content), status, headers, JSON)


def results_reply(about: dict[str, Any], **lists: Iterable[Any]) -> Response:
    """One JSON object, with the fields of `about` and then each list of records."""

    def pieces() -> Iterator[str]:
        yield encode(about)[:-1]
        for name, records in lists.items():
            yield f',"{name}":['
            yield from (f"{',' if place else ''}{encode(record)}" for place, record in enumerate(records))
            yield "]"
        yield "}"

    chunks = _joined(pieces())
    if len(first := next(chunks)) < CHUNK:
        return Response(first, media_type=JSON)
    return StreamingResponse(_in_turns(chain([first], chunks)), media_type=JSON)


async def stream_reply(about: dict[str, Any], parts: AsyncIterator[list[Result]]) -> Response:
    """One result to a line, as they are ready."""
    first: list[Result] = await anext(parts, [])  # A refusal must come before the status line.

    async def lines() -> AsyncIterator[str | bytes]:
        part: list[Result] | None = first
        while part is not None:
            async for chunk in _in_turns(_joined(f"{encode(result.to_dict())}\n" for result in part)):
                yield chunk
            part = await anext(parts, None)

    return StreamingResponse(lines(), media_type=NDJSON, headers={"x-checkworthy": encode(about)})


def file_reply(content: bytes, name: str, kind: str) -> Response:
    """A file to save."""
    headers = {"content-disposition": f'attachment; filename="{name}"', "content-length": str(len(content))}
    return StreamingResponse(_in_turns([content]), headers=headers, media_type=kind)


def _joined(pieces: Iterable[str]) -> Iterator[str]:
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        if (size := size + len(piece)) >= CHUNK:
            yield "".join(held)
            held, size = [], 0
    yield "".join(held)


async def _in_turns(chunks: Iterable[str | bytes]) -> AsyncIterator[str | bytes]:
    for chunk in chunks:
        for start in range(0, len(chunk), 2 * CHUNK):
            yield chunk[start : start + 2 * CHUNK]
            await asyncio.sleep(0)
