"""A request that brings transcripts, as a form or as JSON."""

from collections.abc import Iterable
from functools import partial
from itertools import count
from typing import Any

from starlette.requests import Request

from checkworthy.errors import InputError
from checkworthy.serving.api import parsing, reading, schemas
from checkworthy.serving.api.exchange import current_engine

Files = dict[str, bytes | str]
"""Each transcript's content under its name, which is empty for a `text`."""


async def receive(
    request: Request, as_text: type[parsing.Strict], as_upload: type[parsing.Strict]
) -> tuple[Any, Files]:
    """The options, from the query and the body together, and each `file`, or the `text` or `texts`."""
    uploads: list[tuple[str, bytes]] = []
    if parsing.media_type(request) == parsing.MULTIPART:
        pairs, uploads = await parsing.form(request)
        fields = _gathered(pairs)
    else:
        fields = (await schemas.read(request, as_text)).model_dump(exclude_unset=True, exclude_none=True)
    fields = _gathered(request.query_params.multi_items()) | fields
    if sum(name in fields for name in ("file", "text", "texts")) != 1:
        raise InputError("Send either a `file` or a `text`.")
    if isinstance(fields.get("file"), str):
        raise InputError("`file` must be an upload with a file name. A path or a URL is never opened.")
    asked: Any = parsing.from_fields(as_upload if "file" in fields else as_text, fields)
    if "file" in fields:
        return asked, _named_apart(uploads)
    return asked, {"": asked.text} if "text" in fields else asked.texts


async def read(files: Files, asked: schemas.HowToRead, *, posts: bool = False) -> reading.Reading:
    """The files' sentences. `posts` says that the model takes each row or line whole."""
    engine = current_engine()
    options = asked.model_dump(include={*schemas.HowToRead.model_fields, "keep_speakers"})
    work = partial(reading.read, files, posts=posts, max_sentences=engine.settings.max_texts, **options)
    return await engine.files.run(sum(map(len, files.values())), work)


def _named_apart(uploads: Iterable[tuple[str, bytes]]) -> Files:
    """Files from different folders can have one name. The suffix stays last, as it helps to tell the format."""
    files: Files = {}
    for name, content in uploads:
        names = (f"({number}) {name}" if number > 1 else name for number in count(1))
        files[next(free for free in names if free not in files)] = content
    return files


def _gathered(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A field that may be repeated becomes a list. Of any other, the last counts."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name.removesuffix("s") in ("speaker", "without_speaker", "kind"):
            fields.setdefault(name.removesuffix("s"), []).append(value)
        else:
            fields[name] = value
    return fields
