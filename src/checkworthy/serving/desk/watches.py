"""The routes for a member's saved searches."""

from dataclasses import asdict

from fastapi import APIRouter, Request, Response

from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.replies import json_reply
from checkworthy.serving.api.schemas import read
from checkworthy.serving.desk import schemas
from checkworthy.serving.desk.access import member_of
from checkworthy.serving.desk.worker import DeskWorker

router = APIRouter(prefix="/v1/desk/watches")


@router.get("")
async def list_watches(request: Request) -> Response:
    """The member's watches, each with its count of new hits."""
    worker = DeskWorker.of(request)
    return json_reply({"results": list(map(asdict, await worker.run("read", worker.desk.watches, member_of(request))))})


@router.post("", openapi_extra=takes(schemas.NewWatch))
async def watch(request: Request) -> Response:
    """Save a search."""
    worker, asked = DeskWorker.of(request), await read(request, schemas.NewWatch)
    wanted = {"speakers": asked.speaker, "kinds": asked.kind, "name": asked.name, "member": member_of(request)}
    return json_reply(asdict(await worker.run("write", worker.desk.watch, asked.search, **wanted)))


@router.post("/{id}/seen")
async def mark_seen(request: Request, id: str) -> Response:
    """The member has looked at the new hits."""
    worker = DeskWorker.of(request)
    await worker.run("write", worker.desk.mark_seen, id, member_of(request))
    return json_reply({"id": id})


@router.delete("/{id}")
async def unwatch(request: Request, id: str) -> Response:
    """Delete a watch."""
    worker = DeskWorker.of(request)
    await worker.run("write", worker.desk.unwatch, id, member_of(request))
    return json_reply({"id": id})
