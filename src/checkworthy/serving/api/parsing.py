"""Bodies to schemas. FastAPI's and BentoML's own parsers have no bound on their work, and spool uploads to disk."""

import asyncio
import re
from collections.abc import AsyncGenerator
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from checkworthy.serving.problems import Problem, past_limit

JSON, MULTIPART = "application/json", "multipart/form-data"
MAX_FIELDS = 200
MAX_FILES = 100
SchemaT = TypeVar("SchemaT", bound=BaseModel)
Probability = Annotated[float, Field(ge=0, le=1)]
ModelName = Annotated[str, Field(max_length=200)]

_FORM_STEP = 1 << 15
_UNION_MEMBERS = ("str", "constrained-str", "int", "Said")
_NESTING = 6
"""How deep the objects of any body go."""
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'"[]{}:,'))


class Strict(BaseModel):
    """A misspelt field is refused: ignoring `treshold` would give a plausible wrong answer."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


def media_type(request: Request) -> str:
    """The declared type of the body, without its parameters."""
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def json_body(request: Request) -> bytes:
    """The body, taken for JSON whatever its declared type: `curl -d` and `fetch` mislabel JSON by default."""
    if "pickle" in media_type(request) or media_type(request) == MULTIPART:
        raise Problem("unsupported_media_type", "This route takes a JSON body.")
    return (await request.body()).removeprefix(b"\xef\xbb\xbf")


def from_json(
    schema: type[SchemaT], body: bytes, max_texts: int, values_each: int = 4, max_fields: int = MAX_FIELDS
) -> SchemaT:
    """Validate a body that may hold `max_texts` texts of `values_each` JSON values, and `max_fields` in an object."""
    # Parsing builds every value, and validating an error for every unknown field, so both are counted first.
    most = max_texts * values_each + max_fields
    if body.count(b":") > max_fields or sum(map(body.count, (b",", b"[", b"{"))) > most:
        marks = _punctuation(body, most)
        if _has_an_object_of(max_fields + 1, marks[: 4 * most]):
            raise Problem("invalid", f"The body has unknown fields. It takes: {', '.join(schema.model_fields)}.")
        if sum(map(marks.count, (b",", b"[", b"{"))) > most:
            raise past_limit("The request has too many texts or other values", max_texts, "max_texts")
    try:
        return schema.model_validate_json(body, strict=True)
    except ValidationError as error:
        raise _invalid(error) from None


def _punctuation(body: bytes, most_values: int) -> bytes:
    """The brackets, colons and commas that stand outside strings. After `most_values`, those inside count too."""
    marks = body.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_PUNCTUATION).replace(b'""', b"")
    return b"".join(marks.split(b'"', 4 * most_values)[::2])


def _has_an_object_of(fields: int, marks: bytes) -> bool:
    marks = marks.translate(None, b"[],")
    for _ in range(_NESTING):
        if b":" * fields in marks:
            return True
        marks = re.sub(rb"\{:*+\}", b"", marks)  # The innermost objects.
    return False


def from_fields(schema: type[SchemaT], fields: dict[str, Any]) -> SchemaT:
    """Validate the strings of a form or a query."""
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        raise _invalid(error) from None


class _InMemoryParser(MultiPartParser):
    spool_max_size = 0  # Starlette would move a large upload to a temporary file; 0 means never.
    complete = False

    def on_end(self) -> None:
        self.complete = True


async def form(request: Request) -> tuple[list[tuple[str, str | bytes]], list[tuple[str, bytes]]]:
    """A multipart body's fields, files as bytes, and each file's name and content. Empty fields count as absent."""

    async def steps() -> AsyncGenerator[bytes]:
        async for chunk in request.stream():
            for start in range(0, len(chunk), _FORM_STEP):
                yield chunk[start : start + _FORM_STEP]
                await asyncio.sleep(0)  # The parser is slow on some bodies, and other requests must get a turn.

    parser = _InMemoryParser(
        request.headers, steps(), max_files=MAX_FILES, max_fields=MAX_FIELDS, max_part_size=1 << 62
    )
    try:
        parts = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise Problem("malformed", f"The multipart body cannot be read: {error}") from None
    fields: list[tuple[str, str | bytes]] = []
    files = []
    for name, value in parts.multi_items():
        if not isinstance(value, UploadFile):
            fields += [(name, value)] if value else []
        elif value.filename or value.size:
            fields.append((name, content := await value.read()))
            files += [(value.filename or "", content)] * (name == "file")
    await parts.close()
    if not parser.complete:
        raise Problem("malformed", "The multipart body ends early: the upload was cut short.")
    return fields, files


def _invalid(error: ValidationError) -> Problem:
    faults = error.errors(include_input=False, include_url=False)[:5]
    # An object among the texts is also tried as a string, which is not what is wrong with it.
    objects = {fault["loc"][:2] for fault in faults if fault["loc"][2:3] == ("Said",) and fault["loc"][3:]}
    faults = [fault for fault in faults if not (fault["loc"][:2] in objects and fault["loc"][2:] == ("str",))]
    if faults[0]["type"] == "json_invalid":
        hint = " A lone surrogate is not valid Unicode." if "hex escape" in faults[0]["msg"] else ""
        return Problem("malformed", f"The body must be JSON in UTF-8. {faults[0]['msg']}.{hint}")
    return Problem("invalid", "; ".join(f"{_place(fault['loc'])}: {fault['msg']}" for fault in faults))


def _place(steps: tuple[int | str, ...]) -> str:
    """Where in the body a fault is, without the names that pydantic gives to a union's members."""
    return ".".join(str(step) for step in steps if step not in _UNION_MEMBERS)[:100] or "body"
