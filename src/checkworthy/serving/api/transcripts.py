"""The routes that take or give files, and the list of models."""

from dataclasses import asdict
from functools import partial

from fastapi import APIRouter, Request, Response

from checkworthy import reports
from checkworthy.errors import InputError
from checkworthy.sentence import unsettled_notice
from checkworthy.serving.api import exports, parsing, replies, schemas
from checkworthy.serving.api.analysis import Analysis
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.exchange import Exchange, current_engine
from checkworthy.transcripts import parse_transcript

router = APIRouter()


@router.post(
    "/v1/transcripts",
    response_model=schemas.TranscriptReply,
    openapi_extra=takes(schemas.TranscriptText, upload=schemas.TranscriptUpload),
)
async def transcripts(request: Request) -> Response:
    """Score each sentence of a transcript."""
    if parsing.media_type(request) == parsing.MULTIPART:
        pairs, filename = await parsing.form(request)
        fields = dict(pairs)
    else:
        fields, filename = (await schemas.read(request, schemas.TranscriptText)).model_dump(exclude_unset=True), None
    fields = dict(request.query_params) | fields
    if ("file" in fields) == ("text" in fields):
        raise InputError("Send either a `file` or a `text`.")
    if isinstance(fields.get("file"), str):
        raise InputError("`file` must be an upload with a file name. A path or a URL is never opened.")
    asked = parsing.from_fields(schemas.TranscriptUpload if "file" in fields else schemas.TranscriptText, fields)
    content = asked.file if "file" in fields else asked.text

    analysis = Analysis(request, asked, attribute=asked.explain, reduce=asked.explain)
    read = partial(
        parse_transcript,
        content,
        filename=filename,
        lines=asked.lines,
        split=not analysis.detector.reads_posts,
        text_column=asked.text_column,
        max_sentences=analysis.engine.settings.max_texts,
    )
    sentences = await analysis.engine.files.run(content, read)
    if notice := unsettled_notice(sentences):
        analysis.about["notice"] = notice
    return await analysis.reply(sentences, top=asked.top, explained="flagged" if asked.explain else "none")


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
    content, suffix, Exchange.of(request.scope).texts = await engine.files.run(body, write)
    return replies.file_reply(content, f"claims.{suffix}", reports.MEDIA_TYPES[suffix])


@router.get("/v1/models")
async def models() -> schemas.ModelsReply:
    """List the enabled models."""
    engine = current_engine()
    entries = [asdict(detector.info) | {"name": name} for name, detector in engine.detectors.items()]
    return schemas.ModelsReply.model_validate({"default": engine.default_model, "models": entries})
