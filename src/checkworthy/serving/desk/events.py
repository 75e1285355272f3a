"""The route of server-sent events."""

import re
from contextlib import aclosing

from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse

from checkworthy.errors import InputError
from checkworthy.serving.api.exchange import Exchange
from checkworthy.serving.desk.access import key_of, member_of
from checkworthy.serving.desk.worker import DeskWorker

EVENT_STREAM = "text/event-stream"

router = APIRouter(prefix="/v1/desk")


@router.get("/events", response_class=Response, responses={200: {"content": {EVENT_STREAM: {}}}})
async def events(request: Request) -> Response:
    """What changes from now on, or after `Last-Event-ID`. The stream ends now and then: ask again with the last id."""
    worker, given = DeskWorker.of(request), request.headers.get("last-event-id", "").strip()
    if given and not re.fullmatch(r"[0-9]{1,18}", given):
        raise InputError("Last-Event-ID must be the id of an event, or a reply's `last_event_id`.")
    after = int(given) if given else (await worker.run("read", worker.desk.roll))[1]
    stream = aclosing(worker.broadcast.stream(key_of(request), member_of(request), after))
    frames = await Exchange.of(request.scope).cleanup.enter_async_context(stream)
    return StreamingResponse(frames, media_type=EVENT_STREAM, headers={"x-accel-buffering": "no"})
