"""One request as a route sees it: its body as a schema, and its results as a reply."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.datastructures import QueryParams, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from checkworthy.results import Result
from checkworthy.serving import metrics
from checkworthy.serving.batching import size_of
from checkworthy.serving.engine import Engine, Job, aside
from checkworthy.serving.model_process import ExplainTask
from checkworthy.serving.problems import Problem
from checkworthy.serving.schemas import Options

JSON, NDJSON, MULTIPART = "application/json", "application/x-ndjson", "multipart/form-data"
SchemaT = TypeVar("SchemaT", bound=BaseModel)

encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class _InMemoryParser(MultiPartParser):
    spool_max_size = 0  # Starlette would move a large upload to a temporary file; 0 means never.
    complete = False

    def on_end(self) -> None:
        self.complete = True


@dataclass(slots=True)
class Exchange:
    request: Request
    engine: Engine
    id: str
    body: bytes = b""
    cleanup: AsyncExitStack = field(default_factory=AsyncExitStack)
    # For the log and the metrics.
    route: str = "other"
    model: str = metrics.NO_MODEL
    texts: int = 0
    status: int = 0
    client_left: bool = False

    @property
    def media_type(self) -> str:
        return self.request.headers.get("content-type", "").partition(";")[0].strip().lower()

    def parse(self, schema: type[SchemaT]) -> SchemaT:
        """The body as JSON, whatever its declared type: `curl -d` and `fetch` mislabel JSON by default."""
        if "pickle" in self.media_type or self.media_type == MULTIPART:
            raise Problem("unsupported_media_type", "This route takes a JSON body.")
        try:
            return schema.model_validate_json(self.body.removeprefix(b"\xef\xbb\xbf"), strict=True)
        except ValidationError as error:
            raise _invalid(error) from None

    async def form(self) -> tuple[dict[str, Any], str | None]:
        """A multipart body's fields, files as bytes, and the name of its file. Empty fields count as absent."""

        async def chunks() -> AsyncGenerator[bytes]:
            yield self.body

        parser = _InMemoryParser(self.request.headers, chunks(), max_files=1, max_fields=20, max_part_size=1 << 62)
        try:
            form = await parser.parse()
        except (MultiPartException, ValueError) as error:
            raise Problem("malformed", f"The multipart body cannot be read: {error}") from None
        self.cleanup.push_async_callback(form.close)
        if not parser.complete:
            raise Problem("malformed", "The multipart body ends early: the upload was cut short.")
        fields: dict[str, Any] = {}
        filename = None
        for name, value in form.multi_items():
            if not isinstance(value, UploadFile):
                fields |= {name: value} if value else {}
            elif value.filename or value.size:
                fields[name], filename = await value.read(), value.filename
        return fields, filename

    def query(self) -> dict[str, str]:
        return dict(QueryParams(self.request.scope["query_string"]))

    def task(self, options: Options, *, attribute: bool = False, reduce: bool = False) -> ExplainTask:
        """Settle the names and the threshold that the caller asked for."""
        model = self.engine.default_model if options.model is None else options.model
        detector = self.engine.detector(model)
        self.model = model
        if options.reducer is not None:
            self.engine.detector(options.reducer)
        threshold = detector.threshold_for(options.threshold, options.recall)
        return ExplainTask(model, threshold, attribute, reduce, options.reducer if reduce else None)

    @property
    def wants_stream(self) -> bool:
        return NDJSON in self.request.headers.get("accept", "")

    async def results(self, job: Job) -> list[Result]:
        return [result async for part in await self._parts(job) for result in part]

    async def reply(self, job: Job) -> Response:
        task = job.task
        if not job.stream:
            head = f'{{"model":{encode(task.model)},"threshold":{encode(task.threshold)},"results":['
            return Response(head + ",".join(await _records(await self.results(job))) + "]}", media_type=JSON)

        parts = await self._parts(job)
        first: list[Result] = await anext(parts, [])  # A refusal must come before the status line.

        async def lines() -> AsyncIterator[str]:
            part: list[Result] | None = first
            while part is not None:
                if part:
                    yield "\n".join(await _records(part)) + "\n"
                part = await anext(parts, None)

        about = encode({"model": task.model, "threshold": task.threshold})
        return StreamingResponse(lines(), media_type=NDJSON, headers={"x-checkworthy": about})

    async def _parts(self, job: Job) -> AsyncGenerator[list[Result]]:
        self.texts = len(job.sentences)
        return await self.cleanup.enter_async_context(aclosing(self.engine.run(job)))


def from_fields(schema: type[SchemaT], fields: dict[str, Any]) -> SchemaT:
    """Validate the strings of a form or a query."""
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        raise _invalid(error) from None


def json_reply(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(encode(content), status, headers, JSON)


async def _records(results: list[Result]) -> list[str]:
    size = size_of(result.text for result in results)
    return await aside(size, lambda: [encode(result.to_dict()) for result in results])


def _invalid(error: ValidationError) -> Problem:
    faults = error.errors(include_input=False, include_url=False)[:5]
    if faults[0]["type"] == "json_invalid":
        hint = " A lone surrogate is not valid Unicode." if "hex escape" in faults[0]["msg"] else ""
        return Problem("malformed", f"The body must be JSON in UTF-8. {faults[0]['msg']}.{hint}")
    described = (f"{'.'.join(map(str, fault['loc']))[:100] or 'body'}: {fault['msg']}" for fault in faults)
    return Problem("invalid", "; ".join(described))
