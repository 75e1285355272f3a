"""The bodies of requests and replies. They validate input and make up the OpenAPI document."""

from typing import Annotated, Any, Self

import bentoml
from pydantic import BaseModel, Field
from starlette.requests import Request

from checkworthy.results import Result
from checkworthy.serving.api.exchange import current_engine
from checkworthy.serving.api.parsing import ModelName, Probability, SchemaT, Strict, from_json, json_body


async def read(request: Request, schema: type[SchemaT]) -> SchemaT:
    """The request's JSON body."""
    return from_json(schema, await json_body(request), current_engine().settings.max_texts)


class Options(Strict):
    """What any analysis takes."""

    model: ModelName | None = None
    """One of the names in /v1/models."""
    threshold: Probability | None = None
    """Flag at or above this score, in place of the model's own threshold."""
    recall: Probability | None = None
    """Use the threshold that reached this recall on the model's held-out data."""
    reducer: ModelName | None = None
    """The model that chooses the words of a reduction, if not `model`."""
    any_language: bool = False
    """Score texts even if they are plainly not in one of the model's languages."""


class Texts(Strict):
    """A base of its own, as BentoML's client fills a call's positional arguments in the order of the fields."""

    texts: list[str] = Field(fail_fast=True)


class TextsRequest(Options, Texts, bentoml.IODescriptor):
    """Texts, each of which is scored whole."""

    @classmethod
    async def from_http_request(cls, request: Request, serde: Any) -> Self:
        """BentoML calls this to read the body."""
        return await read(request, cls)


class TranscriptOptions(Options):
    """How to read a transcript, and what to return of it."""

    explain: bool = False
    """Attribute and reduce the flagged sentences that are returned."""
    top: Annotated[int, Field(ge=1)] | None = None
    """Rank by score and return this many."""
    lines: bool = False
    """Take each line as one text, unsplit."""
    text_column: str | None = None
    """The column of a table that holds the text."""


class TranscriptText(TranscriptOptions):
    """A transcript as text."""

    text: str


class TranscriptUpload(TranscriptOptions):
    """A transcript, captions or a table as a file."""

    file: bytes = Field(json_schema_extra={"contentMediaType": "application/octet-stream"})


class ResultsReply(bentoml.IODescriptor):
    """The results, with the model and the threshold that gave them."""

    model: str
    threshold: float
    results: list[Result]


class TranscriptReply(ResultsReply):
    """A transcript's results."""

    notice: str | None = None
    """Present if some sentences have no speaker because a change of speaker could not be settled."""


class ModelEntry(BaseModel):
    """An enabled model."""

    name: str
    version: str
    task: str
    threshold: float
    languages: list[str]
    unit: str
    description: str


class ModelsReply(BaseModel):
    """The enabled models, and the name of the one that answers requests that name none."""

    default: str
    models: list[ModelEntry]
