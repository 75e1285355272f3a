"""The routes for a captioning system."""

from fastapi import APIRouter, Request, Response

from checkworthy.desk import Added
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.replies import json_reply
from checkworthy.serving.api.schemas import read
from checkworthy.serving.desk import metrics, schemas
from checkworthy.serving.desk.access import member_of
from checkworthy.serving.desk.worker import DeskWorker

router = APIRouter(prefix="/v1/desk/live")


@router.post("", openapi_extra=takes(schemas.OpenLive))
async def open_live(request: Request) -> Response:
    """Begin a live transcript, or find where a named feed is to go on."""
    worker = DeskWorker.of(request)
    asked = await read(request, schemas.OpenLive) if await request.body() else schemas.OpenLive()
    detector = worker.engine.by_language if asked.model is None else worker.engine.detector(asked.model)
    opened = await worker.run("write", worker.desk.open_live, detector, member=member_of(request), **asked.model_dump())
    metrics.TRANSCRIPTS.inc(opened.added)
    return json_reply(opened.to_dict())


@router.post("/{id}", openapi_extra=takes(schemas.Piece))
async def append(request: Request, id: str) -> Response:
    """Append a numbered piece of the feed. Sending one again adds nothing."""
    worker, piece = DeskWorker.of(request), await read(request, schemas.Piece)
    text = piece.text if piece.partial or piece.text.endswith(("\n", "\r")) else f"{piece.text}\n"

    def push() -> Added:
        detector = worker.detector_of(id)
        pushed = worker.desk.feeds.push(id, detector, piece.number, text)
        return Added(worker.desk.feeds.end(id, detector).transcript, pushed.added) if piece.final else pushed

    pushed = await worker.run("write", push)
    metrics.PIECES.inc(pushed.added)
    if pushed.transcript.live:
        worker.mind_silences(id, (pushed.transcript.next_piece or 0) - 1)
    return json_reply(pushed.to_dict())
