"""The routes that list claims and decide on them."""

from fastapi import APIRouter, Request, Response

from checkworthy.desk import Claim, sheets
from checkworthy.desk.entries import REPEATS_IN_A_LIST
from checkworthy.desk.records import Trend
from checkworthy.reports import MEDIA_TYPES
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.replies import file_reply, json_reply, results_reply
from checkworthy.serving.api.schemas import read
from checkworthy.serving.desk import metrics, schemas
from checkworthy.serving.desk.access import member_of
from checkworthy.serving.desk.worker import DeskWorker

router = APIRouter(prefix="/v1/desk")


@router.get("/me")
async def me(request: Request) -> Response:
    """Whose key this is, who the members are, and what the filters can offer."""
    worker = DeskWorker.of(request)
    roll, _ = await worker.run("read", worker.desk.roll)
    overview = await worker.run("read", worker.desk.overview)
    return json_reply({"member": member_of(request), "members": roll.names} | overview)


@router.get("/claims", openapi_extra=schemas.asks(schemas.ClaimsQuery))
async def list_claims(request: Request) -> Response:
    """The best claims across all transcripts, in pages or as a file."""
    worker, asked = DeskWorker.of(request), schemas.query(request, schemas.ClaimsQuery)
    wanted = asked.model_dump(exclude={"format"}) | {"member": member_of(request)}
    if asked.format:
        page = await worker.run("slow", worker.desk.claims, **wanted)
        file = await worker.run("slow", sheets.render, page, asked.format, sheets.note_on(page))
        return file_reply(file, f"claims.{asked.format}", MEDIA_TYPES[asked.format])
    page = await worker.run("read", worker.desk.claims, most_repeats=REPEATS_IN_A_LIST, **wanted)
    return results_reply({"next": page.next, "last_event_id": page.last_event_id}, results=map(Claim.to_dict, page))


@router.post("/claims", openapi_extra=takes(schemas.Place))
async def make_claim(request: Request) -> Response:
    """The claim of any sentence, which is made if it had none."""
    worker, place = DeskWorker.of(request), await read(request, schemas.Place)
    return _reply(await worker.run("write", worker.desk.make_claim, place.transcript_id, place.index))


@router.get("/claims/{id}")
async def claim(request: Request, id: str) -> Response:
    """A claim's history: every time that it was said, and every change to its decision."""
    worker = DeskWorker.of(request)
    return _reply(await worker.run("read", worker.desk.claim, id))


@router.patch("/claims/{id}", openapi_extra=takes(schemas.Edit))
async def decide(request: Request, id: str) -> Response:
    """Set a claim's decision, status, assignee, note, rating or link."""
    worker, edit = DeskWorker.of(request), await read(request, schemas.Edit)
    fields = {name: value or "" for name, value in edit.model_dump(exclude_unset=True, exclude={"expected"}).items()}
    expected = edit.expected.model_dump(exclude_unset=True)
    decided = await worker.run("write", worker.desk.decide, id, expected=expected, member=member_of(request), **fields)
    metrics.EDITS.inc()
    return _reply(decided)


@router.post("/claims/{id}/split", openapi_extra=takes(schemas.Place))
async def split(request: Request, id: str) -> Response:
    """Take a sentence out of a claim that it does not repeat. Gives its new claim."""
    worker, place = DeskWorker.of(request), await read(request, schemas.Place)
    return _reply(await worker.run("write", worker.desk.split, id, place.transcript_id, place.index))


@router.post("/claims/{id}/join", openapi_extra=takes(schemas.Join))
async def join(request: Request, id: str) -> Response:
    """Make another claim part of this one."""
    worker, other = DeskWorker.of(request), await read(request, schemas.Join)
    return _reply(await worker.run("write", worker.desk.join, id, other.claim_id))


@router.get("/trends", openapi_extra=schemas.asks(schemas.Days))
async def trends(request: Request) -> Response:
    """What was said most in the desk's latest seven days, or in others, and what is rising."""
    worker = DeskWorker.of(request)
    found = await worker.run("read", worker.desk.trends, **schemas.query(request, schemas.Days).model_dump())
    lists = {"most_said": map(Trend.to_dict, found.most_said), "rising": map(Trend.to_dict, found.rising)}
    return results_reply({"since": found.since, "until": found.until}, **lists)


@router.get("/labels", response_class=Response)
async def labels(request: Request) -> Response:
    """The decisions, as a file for `checkworthy train`."""
    worker = DeskWorker.of(request)
    return file_reply(await worker.run("slow", worker.desk.labels), "labels.jsonl", MEDIA_TYPES["jsonl"])


def _reply(found: Claim) -> Response:
    return json_reply(found.to_dict())
