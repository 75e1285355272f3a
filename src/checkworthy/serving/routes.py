"""The routes that do work. The gateway dispatches from this table and the OpenAPI document is made from it."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass, field
from functools import partial

from pydantic import BaseModel
from starlette.responses import Response

from checkworthy import reports
from checkworthy.errors import InputError
from checkworthy.sentence import Sentence
from checkworthy.serving import claimbuster, schemas
from checkworthy.serving.engine import Job
from checkworthy.serving.exchange import JSON, MULTIPART, Exchange, from_fields, json_reply
from checkworthy.transcripts import parse_transcript


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    summary: str
    handle: Callable[[Exchange], Awaitable[Response]]
    reply: type[BaseModel] | None
    """None if the reply is a file."""
    bodies: dict[str, type[BaseModel]] = field(default_factory=dict)
    limit: str = "max_body_bytes"
    """The setting that bounds the body."""


async def score_texts(exchange: Exchange, *, attribute: bool = False, reduce: bool = False) -> Response:
    request = exchange.parse(schemas.TextsRequest)
    task = exchange.task(request, attribute=attribute, reduce=reduce)
    exchange.engine.limit_texts(len(request.texts))
    sentences = [Sentence(index, text) for index, text in enumerate(request.texts)]
    return await exchange.reply(Job(sentences, task, request.any_language, stream=exchange.wants_stream))


async def score_transcript(exchange: Exchange) -> Response:
    if exchange.media_type == MULTIPART:
        fields, filename = await exchange.form()
    else:
        fields, filename = exchange.parse(schemas.TranscriptText).model_dump(exclude_unset=True), None
    fields = exchange.query() | fields
    if ("file" in fields) == ("text" in fields):
        raise InputError("Send either a `file` or a `text`.")
    if isinstance(fields.get("file"), str):
        raise InputError("`file` must be an upload with a file name. A path or a URL is never opened.")
    request: schemas.TranscriptUpload | schemas.TranscriptText
    if "file" in fields:
        request = from_fields(schemas.TranscriptUpload, fields)
        content: bytes | str = request.file
    else:
        request = from_fields(schemas.TranscriptText, fields)
        content = request.text

    task = exchange.task(request, attribute=request.explain, reduce=request.explain)
    split = exchange.engine.detector(task.model).info.unit != "post"
    sentences = await exchange.engine.on_file_thread(
        len(content),
        lambda: parse_transcript(
            content, filename=filename, lines=request.lines, split=split, text_column=request.text_column
        ),
    )
    job = Job(sentences, task, request.any_language, flagged_only=True, top=request.top, stream=exchange.wants_stream)
    return await exchange.reply(job)


async def list_models(exchange: Exchange) -> Response:
    engine = exchange.engine
    models = [asdict(detector.info) | {"name": name} for name, detector in engine.detectors.items()]
    reply = schemas.ModelsReply.model_validate({"default": engine.default_model, "models": models})
    return json_reply(reply.model_dump())


async def export(exchange: Exchange) -> Response:
    def render() -> Response:
        request = exchange.parse(schemas.ExportRequest)
        exchange.texts = len(request.results)
        exchange.engine.limit_texts(len(request.results))
        content = reports.render(
            request.results, request.format, title=request.title, model=request.model, threshold=request.threshold
        )
        headers = {"content-disposition": f'attachment; filename="claims.{request.format}"'}
        return Response(content, headers=headers, media_type=reports.MEDIA_TYPES[request.format])

    return await exchange.engine.on_file_thread(len(exchange.body), render)


def _texts_route(name: str, summary: str, *, attribute: bool = False, reduce: bool = False) -> Route:
    handle = partial(score_texts, attribute=attribute, reduce=reduce)
    return Route("POST", f"/v1/{name}", summary, handle, schemas.ResultsReply, {JSON: schemas.TextsRequest})


def _claimbuster_routes(prefix: str, summary: str, reply: type[BaseModel]) -> list[Route]:
    handle = partial(claimbuster.score, prefix=prefix)
    body: dict[str, type[BaseModel]] = {JSON: schemas.ClaimBusterRequest}
    return [
        Route("GET", prefix + "/{text}", summary, handle, reply),
        Route("POST", prefix, summary, handle, reply, body),
    ]


ROUTES = [
    _texts_route("score", "Score texts"),
    _texts_route("attribute", "Score texts and weigh each word", attribute=True),
    _texts_route("reduce", "Score texts and reduce each to the words that keep its label", reduce=True),
    _texts_route("explain", "Score, attribute and reduce texts", attribute=True, reduce=True),
    Route(
        "POST",
        "/v1/transcripts",
        "Score each sentence of a transcript",
        score_transcript,
        schemas.ResultsReply,
        {JSON: schemas.TranscriptText, MULTIPART: schemas.TranscriptUpload},
        "max_upload_bytes",
    ),
    Route(
        "POST", "/v1/export", "Write results to a file", export, None, {JSON: schemas.ExportRequest}, "max_upload_bytes"
    ),
    Route("GET", "/v1/models", "List the enabled models", list_models, schemas.ModelsReply),
    *_claimbuster_routes(claimbuster.SENTENCES, "ClaimBuster: score each sentence", schemas.ClaimBusterSentencesReply),
    *_claimbuster_routes(claimbuster.TEXT, "ClaimBuster: score a text as one claim", schemas.ClaimBusterTextReply),
]
