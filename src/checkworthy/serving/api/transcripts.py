"""The routes that take or give files, and the list of models."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from checkworthy import reports
from checkworthy.errors import InputError
from checkworthy.plan import Plan
from checkworthy.results import Assessment, Result
from checkworthy.sentence import Sentence, unsettled_notice
from checkworthy.serving.api import exports, parsing, reading, replies, schemas
from checkworthy.serving.api.analysis import Analysis
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.api.exchange import Exchange, current_engine
from checkworthy.shortlist.priority import prioritised

router = APIRouter()


@router.post(
    "/v1/transcripts",
    response_model=schemas.TranscriptReply,
    openapi_extra=takes(schemas.TranscriptText, upload=schemas.TranscriptUpload),
)
async def transcripts(request: Request) -> Response:
    """Score each sentence of a transcript."""
    asked, analysis, found = await _read(request, schemas.TranscriptText, schemas.TranscriptUpload)
    wanted = _wanted(asked, found) | {"context": asked.context, "explained": "flagged" if asked.explain else "none"}
    return await analysis.reply(found.sentences, analysis.detector.plan, **wanted)


@router.post(
    "/v1/shortlist",
    response_model=schemas.ShortlistReply,
    openapi_extra=takes(schemas.ShortlistText, upload=schemas.ShortlistUpload),
)
async def shortlist(request: Request) -> Response:
    """The claims of a transcript that a desk should assign, best first."""
    asked, analysis, found = await _read(request, schemas.ShortlistText, schemas.ShortlistUpload)
    wanted = _wanted(asked, found) | {"kinds": asked.kind, "sort": asked.sort, "explain": asked.explain}
    if not asked.transcript:
        return await analysis.reply(found.sentences, analysis.detector.plan_shortlist, **wanted)
    everything: list[Result] = []

    def keeping_everything(sentences: list[Sentence], **options: Any) -> Plan:
        plan = analysis.detector.plan_shortlist(sentences, **options)

        def select(results: list[Result], assessments: Sequence[Assessment]) -> list[Result]:
            analysis.engine.limit_reply(results)
            everything.extend(prioritised(results, assessments))
            return plan.select(results, assessments) if plan.select else results

        return replace(plan, select=select)

    entries = await analysis.results(found.sentences, keeping_everything, **wanted)
    lists = {"results": map(Result.to_dict, entries), "transcript": map(Result.to_dict, everything)}
    return replies.results_reply(analysis.about, **lists, post_starts=found.post_starts)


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
        default=engine.default_model,
        models=[schemas.ModelEntry.model_validate(entry) for entry in entries],
        fact_checks=engine.fact_checks is not None,
        explanations=engine.settings.explanations,
        max_upload_bytes=engine.settings.max_upload_bytes,
    )


async def _read(
    request: Request, as_text: type[schemas.ReadingOptions], as_upload: type[schemas.ReadingOptions]
) -> tuple[Any, Analysis, reading.Reading]:
    """The options, from the query and the body together, and the sentences of the `text` or the `file`."""
    if parsing.media_type(request) == parsing.MULTIPART:
        pairs, filename = await parsing.form(request)
        fields = _gathered(pairs)
    else:
        fields, filename = (await schemas.read(request, as_text)).model_dump(exclude_unset=True), None
    fields = _gathered(request.query_params.multi_items()) | fields
    if ("file" in fields) == ("text" in fields):
        raise InputError("Send either a `file` or a `text`.")
    if isinstance(fields.get("file"), str):
        raise InputError("`file` must be an upload with a file name. A path or a URL is never opened.")
    asked = parsing.from_fields(as_upload if "file" in fields else as_text, fields)
    content = getattr(asked, "file" if "file" in fields else "text")

    analysis = Analysis(request, asked, attribute=asked.explain, reduce=asked.explain)
    read = partial(
        reading.read,
        content,
        filename=filename,
        posts=analysis.detector.reads_posts,
        max_sentences=analysis.engine.settings.max_texts,
        **asked.model_dump(include={"lines", "text_column", "keep_speakers"}),
    )
    found = await analysis.engine.files.run(len(content), read)
    if notice := unsettled_notice(found.sentences):
        analysis.about["notice"] = notice
    return asked, analysis, found


def _gathered(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A field that may be repeated becomes a list. Of any other, the last counts."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name.removesuffix("s") in ("speaker", "without_speaker", "kind"):
            fields.setdefault(name.removesuffix("s"), []).append(value)
        else:
            fields[name] = value
    return fields


def _wanted(asked: schemas.TranscriptOptions | schemas.ShortlistOptions, found: reading.Reading) -> dict[str, Any]:
    names = {"speakers": asked.speaker, "without_speakers": asked.without_speaker}
    return names | {"top": asked.top, "flagged": asked.flagged, "posts": found.posts}
