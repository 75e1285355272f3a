"""Files to sentences, with who said each and when. docs/transcripts.md describes the formats."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from checkworthy.errors import InputError
from checkworthy.sentence import Sentence
from checkworthy.transcripts import limits
from checkworthy.transcripts.formats import office
from checkworthy.transcripts.formats.decoding import lines_of
from checkworthy.transcripts.formats.detection import SUFFIXES, plain_text, read_pieces
from checkworthy.transcripts.formats.refusals import refuse_media
from checkworthy.transcripts.limits import MAX_FILE_BYTES, MAX_SENTENCES
from checkworthy.transcripts.live import follow_transcript
from checkworthy.transcripts.sentences.segments import assemble
from checkworthy.transcripts.sentences.splitter import split_sentences

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_SENTENCES",
    "SUFFIXES",
    "follow_transcript",
    "parse_transcript",
    "read_transcript",
    "refuse_media",
    "split_sentences",
]


def read_transcript(
    path: str | Path, *, lines: bool = False, split: bool = True, text_column: str | None = None
) -> list[Sentence]:
    """The sentences of a file, in spoken order. The options are those of `parse_transcript`."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(f"{path}: No such file. It does not exist, or the path is mistyped.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: Cannot be read: {getattr(error, 'strerror', error)}.") from error
    return parse_transcript(data, filename=str(path), lines=lines, split=split, text_column=text_column)


def parse_transcript(
    data: bytes | str,
    *,
    filename: str | None = None,
    lines: bool = False,
    split: bool = True,
    text_column: str | None = None,
    max_sentences: int = MAX_SENTENCES,
) -> list[Sentence]:
    """The sentences of a file's content, in spoken order. Raises `InputError` if there are none.

    `lines` takes each line as one text, blank ones too. `split=False` takes each row, record or line as one post,
    as it is written. `text_column` is the name or number of a table's text column. Reading stops with a `LimitError`
    at the first sentence past `max_sentences`.
    """
    try:
        if isinstance(data, bytes):
            refuse_media(data, filename)
        limits.check(len(data), MAX_FILE_BYTES, "bytes")
        suffix = Path(filename or "").suffix.lower()
        with limits.at_most(min(max_sentences, MAX_SENTENCES)) as most:
            sentences = list(islice(_sentences(data, suffix, lines, split, text_column or None), most + 1))
            limits.check_sentences(len(sentences))
        if not sentences:
            raise InputError("There is no speech in it: it is empty but for headings, times or notes like (APPLAUSE).")
    except InputError as error:
        if filename:
            raise type(error)(f"{filename}: {error}") from error
        raise
    return sentences


def _sentences(data: bytes | str, suffix: str, lines: bool, split: bool, text_column: str | None) -> Iterator[Sentence]:
    if lines and not text_column and not (isinstance(data, bytes) and office.is_office(data)):
        return (Sentence(index, line) for index, line in enumerate(lines_of(plain_text(data))))
    pieces = read_pieces(data, suffix, split=split and not lines, text_column=text_column)
    if split and not lines:
        return assemble(pieces)
    return (Sentence(index, p.text, p.speaker, p.start, p.end, p.columns) for index, p in enumerate(pieces))
