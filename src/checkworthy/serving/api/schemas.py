"""The bodies of requests and replies. They validate input and make up the OpenAPI document."""

from typing import Annotated

import bentoml
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field
from starlette.requests import Request

from checkworthy.results import Result
from checkworthy.serving.api.exchange import current_engine
from checkworthy.serving.api.parsing import ModelName, Probability, SchemaT, Strict, from_json, json_body
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.selection import Sort

MOST_ENTRIES = 1_000
File = Annotated[bytes, Field(json_schema_extra={"contentMediaType": "application/octet-stream"})]
Names = Annotated[
    list[Annotated[str, Field(max_length=200)]],
    Field(max_length=50, fail_fast=True),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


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
    fact_checks: bool = True
    """Add likely earlier fact-checks to flagged results and entries, if the service has an index."""


class Texts(Strict):
    """A base of its own, as BentoML's client fills a call's positional arguments in the order of the fields."""

    texts: list[str] = Field(fail_fast=True)


class TextsRequest(Options, Texts, bentoml.IODescriptor):
    """Texts, each of which is scored whole."""


class ReadingOptions(Options):
    """How to read a transcript, and which of its sentences are wanted."""

    explain: bool = False
    """Attribute and reduce the flagged sentences, or the entries, that are returned."""
    lines: bool = False
    """Take each line as one text, unsplit."""
    text_column: str | None = None
    """The column of a table that holds the text."""
    keep_speakers: bool = False
    """Read a conversation as a transcript even for a model of posts."""
    flagged: bool = False
    """Return only flagged sentences."""
    speaker: Names = Field([], validation_alias=AliasChoices("speaker", "speakers"))
    """Return only what these speakers said."""
    without_speaker: Names = Field([], validation_alias=AliasChoices("without_speaker", "without_speakers"))
    """Leave out what these speakers said."""


class TranscriptOptions(ReadingOptions):
    """What /v1/transcripts takes."""

    top: Annotated[int, Field(ge=1)] | None = None
    """Rank by score and return this many."""
    context: bool = False
    """Add what was said around each sentence, which an HTML export shows."""


class ShortlistOptions(ReadingOptions):
    """What /v1/shortlist takes."""

    top: int = Field(ENTRIES, ge=1, le=MOST_ENTRIES)
    """The most entries to return."""
    kind: Names = Field([], validation_alias=AliasChoices("kind", "kinds"))
    """Return only these kinds of claim: quantity, record, cause, rule, prediction, personal or other."""
    sort: Sort = "priority"
    """`repeats` puts the claims that were said most often first."""
    transcript: bool = False
    """Add every sentence's result, and `post_starts`."""


class TranscriptText(TranscriptOptions):
    """A transcript as text."""

    text: str


class TranscriptUpload(TranscriptOptions):
    """A transcript, captions or a table as a file."""

    file: File


class ShortlistText(ShortlistOptions):
    """A transcript as text."""

    text: str


class ShortlistUpload(ShortlistOptions):
    """A transcript, captions or a table as a file."""

    file: File


class ResultsReply(bentoml.IODescriptor):
    """The results, with the model and the threshold that gave them."""

    model: str
    threshold: float
    results: list[Result]


class TranscriptReply(ResultsReply):
    """A transcript's results."""

    notice: str | None = None
    """Present if some sentences have no speaker because a change of speaker could not be settled."""


class ShortlistReply(TranscriptReply):
    """A shortlist's entries, best first."""

    transcript: list[Result] | None = None
    """If asked for: every sentence in spoken order, with its priority and kind."""
    post_starts: list[int] | None = None
    """With `transcript`: the indexes of sentences that have nothing to do with the one before."""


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
    fact_checks: bool
    """Whether the service has an index of fact-checks."""
    explanations: bool
    """Whether it attributes and reduces."""
    max_upload_bytes: int
