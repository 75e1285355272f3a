"""A review that the page saved as a file. What it holds is not trusted. The service reads it in a child process."""

import binascii
import hashlib
import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from checkworthy.errors import InputError, LimitError
from checkworthy.results import Kind, Result
from checkworthy.transcripts import MAX_SENTENCES

VERSION = 1
MOST_BYTES = 256 << 20
SUFFIX = ".checkworthy.json"

_Share = Annotated[float, Field(ge=0, le=1)]
_Seconds = Annotated[float, Field(ge=0, le=1e11)] | None


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Sentence(_Part):
    index: int
    text: str = Field(max_length=200_000)
    score: _Share
    flagged: bool
    speaker: str | None = None
    start_time: _Seconds = None
    end_time: _Seconds = None
    columns: dict[str, str] | None = None
    priority: float | None = None
    kind: Kind | None = None
    needs_context: bool | None = None
    language: str | None = Field(None, pattern="^[a-z]{2,3}$")


class _Scoring(_Part):
    model: str = Field(max_length=200)
    threshold: _Share
    notice: str | None = Field(None, max_length=2_000)
    sentences: list[_Sentence] = Field(min_length=1, fail_fast=True)
    post_starts: list[int] = Field([], fail_fast=True)


class _Source(_Part):
    name: str = Field(max_length=1_000)
    base64: str
    title: str | None = Field(None, max_length=1_000)


class _Answer(_Part):
    value: str


class _Disagreement(_Part):
    """Left by a merge in the browser, in place of a mark."""

    field: str
    index: int
    answers: list[_Answer] = Field(fail_fast=True)


class _Version(_Part):
    format: Literal["checkworthy-review"]
    version: int


class _File(_Version):
    source: _Source
    scoring: _Scoring
    marks: list[Annotated[list[Any], Field(min_length=3)]] = Field(fail_fast=True)
    disagreements: list[_Disagreement] = Field([], fail_fast=True)


@dataclass(frozen=True, slots=True)
class Review:
    """A scored transcript, and one person's marks on it."""

    source: str
    file_digest: str | None
    results: list[Result]
    model: str
    threshold: float
    notice: str | None
    posts: bool
    marks: list[tuple[str, int, str]]
    """Each is a field (decision, assignee, note or speaker), a sentence's index, and the value."""
    disputed: list[tuple[str, int, str]]
    """The same, for each side of what earlier reviews disagreed on."""
    title: str | None


def is_review(name: str | None, opening: bytes) -> bool:
    """By its name or its first bytes, as mail programs and browsers rename files."""
    return (name or "").lower().endswith(SUFFIX) or bool(
        re.search(rb'"format"\s*:\s*"checkworthy-review"', opening[:200])
    )


def parse_review(data: bytes, name: str = "The review") -> Review:
    """Raises an `InputError` if it is damaged or too new."""
    if len(data) > MOST_BYTES:
        raise LimitError(f"{name}: A review file has at most {MOST_BYTES:,} bytes.")
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        if _Version.model_validate_json(data).version > VERSION:
            raise InputError(f"{name} was saved by a newer checkworthy. Upgrade this one.")
        file = _File.model_validate_json(data)
    except ValidationError as error:
        raise _damaged(name, ".".join(map(str, error.errors()[0]["loc"]))) from None
    try:
        source = binascii.a2b_base64(file.source.base64, strict_mode=True)
    except ValueError:
        raise _damaged(name, "source.base64") from None
    scoring = file.scoring
    if len(scoring.sentences) > MAX_SENTENCES:
        raise LimitError(f"{name} has {len(scoring.sentences):,} sentences; the limit is {MAX_SENTENCES:,}.")
    if any(sentence.index != place for place, sentence in enumerate(scoring.sentences)):
        raise _damaged(name, "scoring.sentences")

    def mark(field: Any, index: Any, value: Any, *_: Any) -> tuple[str, int, str]:
        known = value in ("kept", "dismissed") if field == "verdict" else field in ("assignee", "note", "speaker")
        if not (known and isinstance(value, str) and type(index) is int and 0 <= index < len(scoring.sentences)):
            raise _damaged(name, "marks")
        return "decision" if field == "verdict" else field, index, value

    marks = [mark(*given) for given in file.marks]
    disputed = [mark(one.field, one.index, answer.value) for one in file.disagreements for answer in one.answers]
    results = [replace(Result(**vars(sentence)), columns=sentence.columns or {}) for sentence in scoring.sentences]
    digest = hashlib.sha256(source).hexdigest() if source else None
    posts = len(scoring.post_starts) >= len(results)
    return Review(
        file.source.name,
        digest,
        results,
        scoring.model,
        scoring.threshold,
        scoring.notice,
        posts,
        marks,
        disputed,
        file.source.title,
    )


def _damaged(name: str, place: str) -> InputError:
    fault = f"at {place[:100]}" if place else "or cut short"
    return InputError(f"{name} cannot be opened: it is damaged {fault}. Ask for it to be saved again.")
