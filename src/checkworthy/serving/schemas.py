"""The bodies of requests and replies. They validate input and make up the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from checkworthy.results import Result

Probability = Annotated[float, Field(ge=0, le=1)]
ModelName = Annotated[str, Field(max_length=200)]
EXAMPLE = "Rents rose 40 percent since 2019."


class Strict(BaseModel):
    """A misspelt field is refused: ignoring `treshold` would give a plausible wrong answer."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Options(Strict):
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


class TextsRequest(Options):
    texts: list[str] = Field(fail_fast=True, examples=[[EXAMPLE, "Thank you."]])


class TranscriptOptions(Options):
    explain: bool = False
    """Attribute and reduce the flagged sentences that are returned."""
    top: Annotated[int, Field(ge=1)] | None = None
    """Rank by score and return this many."""
    lines: bool = False
    """Take each line as one text, unsplit."""
    text_column: str | None = None
    """The column of a table that holds the text."""


class TranscriptText(TranscriptOptions):
    text: str = Field(examples=[f"MORENO: Thank you. {EXAMPLE}"])


class TranscriptUpload(TranscriptOptions):
    file: bytes = Field(json_schema_extra={"contentMediaType": "application/octet-stream"})


class ResultsReply(BaseModel):
    model: str
    threshold: float
    results: list[Result]


def _consistent(result: Result) -> Result:
    spans = [(word.start, word.end) for word in result.attributions or ()]
    spans += result.reduced.spans if result.reduced else []
    if not all(0 <= start <= end <= len(result.text) for start, end in spans):
        raise ValueError("an offset lies outside the text")
    if not 0 <= result.score <= 1:
        raise ValueError("the score is not between 0 and 1")
    if not all(0 <= number < 1e12 for number in (result.index, result.start_time or 0, result.end_time or 0)):
        raise ValueError("the index or a time is out of range")
    return result


class ExportRequest(Strict):
    results: list[Annotated[Result, AfterValidator(_consistent)]] = Field(fail_fast=True)
    format: Literal["jsonl", "csv", "xlsx", "html"]
    title: str = Field("Claims", max_length=1000)
    model: ModelName
    threshold: Probability


class ModelEntry(BaseModel):
    name: str
    version: str
    task: str
    threshold: float
    languages: list[str]
    unit: str
    description: str


class ModelsReply(BaseModel):
    default: str
    models: list[ModelEntry]


class ClaimBusterRequest(BaseModel):
    input_text: str = Field(examples=[EXAMPLE])
    any_language: bool = False


class ClaimBusterResult(BaseModel):
    text: str
    index: int
    score: float


class ClaimBusterTextReply(BaseModel):
    version: str
    claim: str
    results: list[ClaimBusterResult]


class ClaimBusterSentencesReply(BaseModel):
    version: str
    sentences: str
    results: list[ClaimBusterResult]


class ErrorDetail(BaseModel):
    code: str
    message: str
    request_id: str


class ErrorReply(BaseModel):
    error: ErrorDetail
