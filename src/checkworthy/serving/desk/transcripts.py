"""The routes that add, open, correct and forget transcripts."""

import hashlib
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from checkworthy.desk import Added, Claim, Origin, Scored, StoredTranscript, export
from checkworthy.desk.desk import notice_on, with_priorities
from checkworthy.desk.records import sentence_record
from checkworthy.desk.review_files import is_review, parse_review
from checkworthy.errors import InputError
from checkworthy.results import breaks
from checkworthy.serving.api import uploads
from checkworthy.serving.api.analysis import Analysis
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.outline import contexts
from checkworthy.serving.api.parsing import from_json, json_body
from checkworthy.serving.api.replies import json_reply, results_reply
from checkworthy.serving.api.schemas import Options
from checkworthy.serving.desk import metrics, schemas
from checkworthy.serving.desk.access import member_of
from checkworthy.serving.desk.worker import DeskWorker

router = APIRouter(prefix="/v1/desk/transcripts")


@router.get("", openapi_extra=schemas.asks(schemas.TranscriptsQuery))
async def list_transcripts(request: Request) -> Response:
    """The transcripts, newest day first."""
    worker, asked = DeskWorker.of(request), schemas.query(request, schemas.TranscriptsQuery)
    page = await worker.run("read", worker.desk.transcripts, **asked.model_dump())
    about = {"next": page.next, "last_event_id": page.last_event_id}
    return results_reply(about, results=map(StoredTranscript.to_dict, page))


@router.post("", openapi_extra=takes(schemas.AddText, upload=schemas.AddUpload))
async def add_transcript(request: Request) -> Response:
    """Score and store a transcript, unless the desk has it; or merge a review file."""
    worker = DeskWorker.of(request)
    asked, files = await uploads.receive(request, schemas.AddText, schemas.AddUpload)
    if len(files) > 1:
        raise InputError("Send one transcript at a time to this route.")
    ((name, content),) = files.items()
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if export.is_export(data[:200]):
        raise InputError("That is a whole desk, with its members. Its operator adds it with: checkworthy desk add FILE")
    if is_review(name, data):
        review = await worker.engine.files.run(len(data), partial(parse_review, data, name or "The review"))
        worker.engine.limit("max_texts", len(review.results), "The review has {:,} sentences")
        author = " from ".join(filter(None, (name or "a review", member_of(request))))
        added = await worker.run(
            "slow", worker.desk.add_review, review, author=author, title=asked.title, date=asked.date
        )
    else:
        origin = Origin(asked.title, asked.date, name or None, hashlib.sha256(data).hexdigest(), member_of(request))
        added = await _add(request, asked, files, origin)
    metrics.TRANSCRIPTS.inc(added.added)
    return json_reply(added.to_dict())


@router.get("/{id}")
async def open_transcript(request: Request, id: str) -> Response:
    """A transcript's sentences and claims."""
    worker = DeskWorker.of(request)

    def reply() -> Response:
        found = worker.desk.transcript(id)
        said, posts = found.sentences, found.transcript.posts
        apart = breaks(said)
        return results_reply(
            found.transcript.to_dict() | {"last_event_id": found.last_event_id},
            sentences=map(sentence_record, said),
            claims=map(Claim.to_dict, found.claims),
            contexts=contexts(said, posts),
            post_starts=[one.index for one in said if posts or (None, one.index) in apart],
        )

    return await worker.run("read", reply)


@router.patch("/{id}", openapi_extra=takes(schemas.Correction))
async def correct_transcript(request: Request, id: str) -> Response:
    """Change a transcript's title, day or speakers, or end its feed."""
    worker = DeskWorker.of(request)
    most = worker.settings.max_texts
    asked = from_json(schemas.Correction, await json_body(request), most, max_fields=most)
    speakers = {int(index): name for index, name in asked.speakers.items()}

    def correct() -> StoredTranscript:
        corrected = worker.desk.correct(id, title=asked.title, date=asked.date, speakers=speakers)
        ends = asked.live is False and corrected.live
        return worker.desk.feeds.end(id, worker.detector_of(id)).transcript if ends else corrected

    return json_reply((await worker.run("write", correct)).to_dict())


@router.delete("/{id}")
async def forget_transcript(request: Request, id: str) -> Response:
    """Delete a transcript, and rewrite the database's files without it."""
    worker = DeskWorker.of(request)
    await worker.run("slow", worker.desk.forget, id)
    return json_reply({"id": id})


async def _add(request: Request, asked: schemas.Addition, files: uploads.Files, origin: Origin) -> Added:
    worker, given = DeskWorker.of(request), asked.model_dump(include=set(Options.model_fields))
    origin.row()  # A bad date is refused before the work.
    analysis = Analysis(request, Options(**given, fact_checks=False))
    found = await uploads.read(files, asked, posts=analysis.detector.reads_posts)
    if known := await worker.run("read", worker.desk.has, origin, found.sentences):
        return known

    def planner(items: Any, **options: Any) -> Any:
        return with_priorities(analysis.detector.plan(items, **options))

    results = await analysis.results(found.sentences, planner)
    notice = await worker.run("slow", notice_on, found.sentences.notice, results, analysis.detector, asked.any_language)
    scored = Scored(results, analysis.about["model"], analysis.about["threshold"], found.posts, notice)
    return await worker.run("slow", worker.desk.add_scored, scored, origin)
