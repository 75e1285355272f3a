"""The bodies of requests and replies. They validate input and make up the OpenAPI document."""

from typing import Annotated, Any

import bentoml
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field
from starlette.requests import Request

from checkworthy.results import Result
from checkworthy.sentence import LeftOut, Sentence
from checkworthy.serving.api.exchange import current_engine
from checkworthy.serving.api.parsing import MAX_FILES, ModelName, Probability, SchemaT, Strict, from_json, json_body
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.selection import Sort

MOST_ENTRIES = 1_000
File = Annotated[bytes, Field(json_schema_extra={"contentMediaType": "application/octet-stream"})]
Name = Annotated[str, Field(max_length=200)]
Names = Annotated[
    list[Name],
    Field(max_length=50, fail_fast=True),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


async def read(request: Request, schema: type[SchemaT]) -> SchemaT:
    """The request's JSON body."""
    return from_json(schema, await json_body(request), current_engine().settings.max_texts)


class InALanguage(Strict):
    """What reading and scoring share."""

    language: Name | None = None
    """A code such as `es`, which overrules detection."""


class Options(InALanguage):
    """What any analysis takes."""

    model: ModelName | None = None
    """One of the names in /v1/models. Without it, the first that knows the language."""
    threshold: Probability | None = None
    """Flag at or above this score, in place of the model's own threshold."""
    recall: Probability | None = None
    """Use the threshold that reached this recall on the model's held-out data."""
    reducer: ModelName | None = None
    """The model that chooses the words of a reduction, if not `model`."""
    any_language: bool = False
    """Score texts even if they are plainly not in one of the model's languages."""
    fact_checks: bool = True
    """Add earlier fact-checks to flagged results and entries, if the service has an index."""
    checked_before: Name | None = None
    """A date such as 2024-05-02. Fact-checks of that day or later are left out."""


class Said(Strict):
    """A text with the caller's own id and its speaker, which its result gives back."""

    text: str
    id: Annotated[str, Field(max_length=2000)] | int | None = None
    speaker: Name | None = None


class Texts(Strict):
    """A base of its own, as BentoML's client fills a call's positional arguments in the order of the fields."""

    texts: list[str | Said] = Field(fail_fast=True)


class TextsRequest(Options, Texts, bentoml.IODescriptor):
    """Texts, each of which is scored whole."""


class ExplainRequest(TextsRequest):
    """What /v1/explain takes."""

    shading: bool = False
    """Add `shading`: for each result, its words' levels and its reduced text with the gaps shown."""


class HowToRead(InALanguage):
    """What any route that reads a transcript takes."""

    lines: bool = False
    """Take each line as one text, unsplit."""
    text_column: str | None = None
    """The column of a table that holds the text."""
    said_by: Name | None = None
    """The speaker of a transcript that names none."""


class ReadingOptions(Options, HowToRead):
    """How to read a transcript, and which of its sentences are wanted."""

    explain: bool = False
    """Attribute and reduce the flagged sentences, or the entries, that are returned."""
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
    outline: bool = False
    """With `transcript`: add `contexts` and `more_claims`, which the review page draws."""


class Pasted(Strict):
    """One transcript as text, or several."""

    text: str | None = None
    texts: Annotated[dict[Name, str], Field(min_length=1, max_length=MAX_FILES)] | None = None
    """In place of `text`: several transcripts, each under its name."""


class Uploaded(Strict):
    """A transcript, captions or a table as a file."""

    file: File
    """Repeat the field for several."""


class ReadText(HowToRead):
    """A transcript to read, as text."""

    text: str


class ReadUpload(HowToRead):
    """A transcript to read, as a file."""

    file: File


class TranscriptText(TranscriptOptions, Pasted):
    """Transcripts to score, as text."""


class TranscriptUpload(TranscriptOptions, Uploaded):
    """Transcripts to score, as files."""


class ShortlistText(ShortlistOptions, Pasted):
    """Transcripts to shortlist, as text."""


class ShortlistUpload(ShortlistOptions, Uploaded):
    """Transcripts to shortlist, as files."""


class ResultsReply(bentoml.IODescriptor):
    """The results, with the model and the threshold that gave them."""

    model: str
    threshold: float
    results: list[Result]


class ExplainReply(ResultsReply):
    """Explained results."""

    shading: list[dict[str, Any]] | None = None
    """If asked for: each result's `levels`, from -1 to 3 for each word, and `excerpt`."""


class Notices(BaseModel):
    """What to show the user about the reading."""

    notice: str | None = None
    """Present if pages could not be read, an option had no effect, or a change of speaker could not be settled."""
    left_out: str | None = None
    """Present if any words are in no sentence: how many, and why."""


class ReadReply(Notices):
    """A transcript as it was understood."""

    language: str | None
    sentences: list[Sentence]
    left_out_pieces: list[LeftOut]


class TranscriptReply(ResultsReply, Notices):
    """A transcript's results."""


class ShortlistReply(TranscriptReply):
    """A shortlist's entries, best first."""

    transcript: list[Result] | None = None
    """If asked for: every sentence in spoken order, with its priority and kind."""
    post_starts: list[int] | None = None
    """With `transcript`: the places in it of sentences that have nothing to do with the one before."""
    contexts: list[tuple[list[int], list[int]]] | None = None
    """With `outline`: for each sentence, the indexes of those to show before it and after it."""
    more_claims: list[list[int]] | None = None
    """With `outline`: the flagged claims after the entries, best first, each as its index and those of its repeats."""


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
    desk: bool
    """Whether it has a desk, under /v1/desk."""
    max_upload_bytes: int
