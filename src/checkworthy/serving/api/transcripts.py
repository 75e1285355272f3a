"""The routes that take or give files, and the list of models."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from checkworthy import reports
from checkworthy.errors import InputError
from checkworthy.plan import Items, Plan, Progress
from checkworthy.results import Assessment, Result, breaks
from checkworthy.serving.api import exports, parsing, replies, schemas, uploads
from checkworthy.serving.api.analysis import Analysis
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.exchange import Exchange, current_engine
from checkworthy.serving.api.outline import outline
from checkworthy.serving.api.reading import Reading
from checkworthy.shortlist.priority import prioritised

router = APIRouter()


@router.post(
    "/v1/read", response_model=schemas.ReadReply, openapi_extra=takes(schemas.ReadText, upload=schemas.ReadUpload)
)
async def read(request: Request) -> Response:
    """A transcript's sentences as they were understood, and what was left out. No model runs."""
    asked, files = await uploads.receive(request, schemas.ReadText, schemas.ReadUpload)
    engine, found = current_engine(), await uploads.read(files, asked)
    transcript = found.sentences
    Exchange.of(request.scope).texts = len(transcript)
    await engine.off_loop_if(True, lambda: engine.limit_reply(transcript))
    about = {"language": transcript.language, **found.notices()}
    sentences, pieces = map(asdict, transcript), map(asdict, transcript.left_out)
    return replies.results_reply(about, sentences=sentences, left_out_pieces=pieces)


@router.post(
    "/v1/transcripts",
    response_model=schemas.TranscriptReply,
    openapi_extra=takes(schemas.TranscriptText, upload=schemas.TranscriptUpload),
)
async def transcripts(request: Request) -> Response:
    """Score each sentence of one transcript, or of several."""
    asked, files = await uploads.receive(request, schemas.TranscriptText, schemas.TranscriptUpload)
    analysis, found = await _read(request, asked, files)
    wanted = _wanted(asked, found) | {"context": asked.context, "explained": "flagged" if asked.explain else "none"}
    return await analysis.reply(found.transcripts, analysis.detector.plan, **wanted)


@router.post(
    "/v1/shortlist",
    response_model=schemas.ShortlistReply,
    openapi_extra=takes(schemas.ShortlistText, upload=schemas.ShortlistUpload),
)
async def shortlist(request: Request) -> Response:
    """The claims of one transcript, or of several, that a desk should assign, best first."""
    asked, files = await uploads.receive(request, schemas.ShortlistText, schemas.ShortlistUpload)
    if asked.outline and not (asked.transcript and len(files) == 1):
        raise InputError("`outline` needs `transcript`, and takes one file.")
    analysis, found = await _read(request, asked, files)
    wanted = _wanted(asked, found) | {"kinds": asked.kind, "sort": asked.sort, "explain": asked.explain}
    if not asked.transcript:
        return await analysis.reply(found.transcripts, analysis.detector.plan_shortlist, **wanted)
    beside: dict[str, Any] = {}

    def keeping_everything(items: Items, **options: Any) -> Plan:
        plan = analysis.detector.plan_shortlist(items, **options)

        def select(results: list[Result], assessments: Sequence[Assessment], progress: Progress | None) -> list[Result]:
            analysis.engine.limit_reply(results)
            entries = plan.select(results, assessments, progress) if plan.select else results
            everything, apart = prioritised(results, assessments), breaks(results)
            starts = [at for at, one in enumerate(results) if found.posts or (one.file, one.index) in apart]
            beside.update(transcript=map(Result.to_dict, everything), post_starts=starts)
            if asked.outline:
                beside.update(outline(entries, everything, found.posts, progress))
            return entries

        return replace(plan, select=select)

    entries = await analysis.results(found.transcripts, keeping_everything, **wanted)
    return replies.results_reply(analysis.about, results=map(Result.to_dict, entries), **beside)


@router.post(
    "/v1/export",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in reports.MEDIA_TYPES.values()}}},
    openapi_extra=takes(exports.ExportRequest),
)
async def export(request: Request) -> Response:
    """Write results to a file."""
    engine, body = current_engine(), await parsing.json_body(request)
    write = partial(exports.export, body, engine.settings.max_texts, engine.settings.max_reply_bytes)
    content, suffix, Exchange.of(request.scope).texts = await engine.files.run(len(body), write)
    return replies.file_reply(content, f"claims.{suffix}", reports.MEDIA_TYPES[suffix])


@router.get("/v1/models")
async def models() -> schemas.ModelsReply:
    """List the enabled models."""
    engine = current_engine()
    entries = [asdict(detector.info) | {"name": name} for name, detector in engine.detectors.items()]
    return schemas.ModelsReply(
        default=engine.by_language.name,
        models=[schemas.ModelEntry.model_validate(entry) for entry in entries],
        fact_checks=engine.fact_checks is not None,
        explanations=engine.settings.explanations,
        desk=bool(engine.settings.desk),
        max_upload_bytes=engine.settings.max_upload_bytes,
    )


async def _read(request: Request, asked: schemas.ReadingOptions, files: uploads.Files) -> tuple[Analysis, Reading]:
    analysis = Analysis(request, asked, attribute=asked.explain, reduce=asked.explain)
    found = await uploads.read(files, asked, posts=analysis.detector.reads_posts)
    analysis.about |= found.notices()
    return analysis, found


def _wanted(asked: schemas.TranscriptOptions | schemas.ShortlistOptions, found: Reading) -> dict[str, Any]:
    names = {"speakers": asked.speaker, "without_speakers": asked.without_speaker}
    return names | {"top": asked.top, "flagged": asked.flagged, "posts": found.posts}
