"""What a desk gives back. `to_dict` is the JSON form, which the command line and the service share."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Generic, Literal, Self, TypeVar

from sqlalchemy import Row

from checkworthy.results import Result

Decision = Literal["kept", "dismissed"]
Status = Literal["open", "checking", "checked"]
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class StoredTranscript:
    """A transcript on the desk. `date` is the day that it was said, and `source` the name of its file."""

    id: str
    title: str
    date: str
    source: str | None
    model: str
    threshold: float
    language: str | None
    posts: bool
    notice: str | None
    live: bool
    next_piece: int | None
    """Of a feed."""
    sentence_count: int
    added_by: str | None
    added_at: str

    @classmethod
    def of(cls, row: Row) -> Self:
        """From its row."""
        return cls(*(getattr(row, field.name) for field in fields(cls)))

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Added:
    """The outcome of adding. `added` is false if the desk had the transcript, or the piece of a feed, already."""

    transcript: StoredTranscript
    added: bool
    disagreements: int = 0
    """Marks of a review file that differ from what the desk had."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return self.transcript.to_dict() | {"added": self.added, "disagreements": self.disagreements}


@dataclass(frozen=True, slots=True)
class Repeat:
    """Another time that a claim was said."""

    transcript_id: str
    title: str
    date: str
    index: int
    speaker: str | None
    start_time: float | None
    text: str


@dataclass(frozen=True, slots=True)
class Similar:
    """Another claim that is like this one, but has another figure, denies it, or says more or less."""

    id: str
    text: str
    speaker: str | None
    date: str
    decision: Decision | None
    status: Status
    rating: str | None
    link: str | None


@dataclass(frozen=True, slots=True)
class Change:
    """A value that a member, or a review file, gave to one of a claim's fields."""

    field: str
    value: str | None
    member: str | None
    at: str


@dataclass(frozen=True, slots=True)
class Claim:
    """A claim, worded by one of the times that it was said, with the desk's decision on them all."""

    id: str
    entry: Result
    """That sentence as a shortlist's entry, with its quote and context."""
    transcript_id: str
    title: str
    date: str
    model: str
    threshold: float
    first_said: str
    last_said: str
    times_said: int
    new: bool
    repeats: Sequence[Repeat]
    """The other times, newest first."""
    decision: Decision | None
    status: Status
    assignee: str | None
    note: str | None
    rating: str | None
    link: str | None
    decided_by: str | None
    decided_at: str | None
    version: int
    disagreements: Sequence[Change]
    """Values that lost to another without their author's knowing. Editing the field with `expected` settles them."""
    similar: Sequence[Similar]
    changes: Sequence[Change] | None = None
    """Oldest first. Lists leave them out."""

    def to_dict(self) -> dict[str, Any]:
        """The entry's JSON, with the desk's fields beside its own."""
        own = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "entry"}
        for name in ("repeats", "disagreements", "similar", "changes"):
            if (listed := own.pop(name)) is not None:
                own[name] = [{field: getattr(one, field) for field in one.__slots__} for one in listed]
        return {"id": self.id} | self.entry.to_dict() | own


class Page(list[_Item], Generic[_Item]):
    """A part of a list. Give `next` as the `cursor` of the same call for the part after it."""

    def __init__(self, items: Sequence[_Item], next: str | None, last_event_id: int) -> None:
        super().__init__(items)
        self.next = next
        self.last_event_id = last_event_id
        """Events after this one are not yet in it."""


@dataclass(frozen=True, slots=True)
class Contents:
    """All of one transcript. A sentence's `id` is that of its claim, if it makes one."""

    transcript: StoredTranscript
    sentences: list[Result]
    claims: list[Claim]
    last_event_id: int


@dataclass(frozen=True, slots=True)
class Trend:
    """How often a claim or a `similar` one was said in some days, and in as many days just before them."""

    claim: Claim
    count: int
    before: int
    reworded: int
    """How many of `count` were the similar ones."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return self.claim.to_dict() | {"count": self.count, "before": self.before, "reworded": self.reworded}


@dataclass(frozen=True, slots=True)
class Trends:
    """What was said most between two days, and what rose most."""

    since: str
    until: str
    most_said: list[Trend]
    rising: list[Trend]


@dataclass(frozen=True, slots=True)
class Watch:
    """A member's saved search. `new_hits` counts the claims that it has found since they last looked."""

    id: str
    name: str
    search: str | None
    speaker: list[str]
    kind: list[str]
    new_hits: int


@dataclass(frozen=True, slots=True)
class Event:
    """Something that changed. One with a `member` is for that member alone."""

    id: int
    kind: str
    data: dict[str, Any]
    member: str | None = None


def sentence_record(sentence: Result) -> dict[str, Any]:
    """The JSON form of one of a transcript's sentences."""
    record = sentence.to_dict()
    return record | {"claim_id": record.pop("id", None)}
