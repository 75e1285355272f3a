"""What the desk's routes take."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field
from starlette.requests import Request

from checkworthy.desk.records import Decision, Status
from checkworthy.serving.api import parsing, schemas
from checkworthy.serving.api.parsing import ModelName, Probability, SchemaT, Strict
from checkworthy.serving.api.schemas import MOST_ENTRIES, File, Name, Names
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.selection import Sort

Top = Annotated[int, Field(ge=1, le=MOST_ENTRIES)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
_REPEATED = ("speaker", "kind", "decision", "status")


def query(request: Request, schema: type[SchemaT]) -> SchemaT:
    """The request's query. An empty parameter counts as absent."""
    fields: dict[str, Any] = {}
    for name, value in request.query_params.multi_items():
        if value:
            fields[name] = [*fields.get(name, ()), value] if name in _REPEATED else value
    return parsing.from_fields(schema, fields)


def asks(schema: type[Strict]) -> dict[str, Any]:
    """The `openapi_extra` of a route that reads its own query."""
    fields = schema.model_json_schema()["properties"]
    return {"parameters": [{"name": name, "in": "query", "schema": field} for name, field in fields.items()]}


class Days(Strict):
    """A span of days, such as 2026-05-01, and how many claims to give."""

    since: Name | None = None
    until: Name | None = None
    top: Top = ENTRIES


class ClaimsQuery(Days):
    """Which claims to list."""

    new: bool = False
    """Only those never said before `since`, or before the desk's latest day."""
    search: str | None = None
    """Every one of these words. Quotation marks make a phrase."""
    meaning: bool = False
    """Take `search` for a subject, and give the nearest claims first."""
    speakers: Names = Field([], alias="speaker")
    kinds: Names = Field([], alias="kind")
    decisions: Names = Field([], alias="decision")
    """kept, dismissed or none."""
    statuses: Names = Field([], alias="status")
    """open, checking or checked."""
    assignee: Name | None = None
    transcript: Name | None = None
    watch: Name | None = None
    unseen: bool = False
    """Only the watch's new hits."""
    sort: Sort = "priority"
    cursor: Name | None = None
    """The `next` of the page before."""
    format: Literal["jsonl", "csv", "xlsx", "html"] | None = None
    """Give the list as a file."""


class TranscriptsQuery(Strict):
    """Which transcripts to list."""

    live: bool = False
    top: Top = 100
    cursor: Name | None = None


class Fields(Strict):
    """What members say of a claim. Null clears a field."""

    decision: Decision | Literal[""] | None = None
    status: Status | Literal[""] | None = None
    assignee: str | None = None
    note: str | None = None
    rating: str | None = None
    link: str | None = None


class Edit(Fields):
    """The fields to set."""

    expected: Fields = Fields()
    """What the caller last saw in them. If one has changed since, the answer is 409."""


class Place(Strict):
    """One sentence."""

    transcript_id: Name
    index: Index


class Join(Strict):
    """The claim to take in."""

    claim_id: Name


class Correction(Strict):
    """What to change of a transcript."""

    title: str | None = None
    date: Name | None = None
    speakers: dict[Annotated[str, Field(pattern=r"^[0-9]{1,9}$")], Name | None] = Field({})
    """By a sentence's index."""
    live: Literal[False] | None = None
    """Ends a feed."""


class Scoring(schemas.InALanguage):
    """How a transcript is named and scored."""

    title: str | None = None
    date: Name | None = None
    """The day that it was said. By default the one in the file's name, or else today."""
    model: ModelName | None = None
    threshold: Probability | None = None
    recall: Probability | None = None
    any_language: bool = False


class Addition(Scoring, schemas.HowToRead):
    """How a transcript is read."""

    keep_speakers: bool = False


class AddText(Addition):
    """A transcript as text."""

    text: str


class AddUpload(Addition):
    """A transcript, or a review that the page saved, as a file."""

    file: File


class OpenLive(Scoring):
    """A live transcript to begin."""

    feed: Name | None = None
    """The sender's own name for it. Opening that name again, before it has ended, resumes it."""
    lines: bool = False
    said_by: Name | None = None


class Piece(Strict):
    """The next part of a feed: text, SubRip, WebVTT or JSON Lines."""

    number: Index
    """1, 2, 3 and so on. A number that has been taken adds nothing."""
    text: str = ""
    """One or more whole lines."""
    partial: bool = False
    """The text ends in the middle of a line, which the next piece goes on with."""
    final: bool = False
    """The feed ends here."""


class NewWatch(Strict):
    """A search to save."""

    name: Name | None = None
    search: str | None = None
    speaker: Names = Field([], validation_alias=AliasChoices("speaker", "speakers"))
    kind: Names = Field([], validation_alias=AliasChoices("kind", "kinds"))
