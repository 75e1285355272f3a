"""Files to sentences, with who said each and when. docs/transcripts.md describes the formats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from checkworthy.errors import InputError
from checkworthy.languages import detect_each
from checkworthy.sentence import Sentence, Transcript
from checkworthy.transcripts import account, limits, options
from checkworthy.transcripts.formats import office
from checkworthy.transcripts.formats.decoding import lines_of
from checkworthy.transcripts.formats.detection import SUFFIXES, plain_text, read_pieces
from checkworthy.transcripts.formats.refusals import refuse_media
from checkworthy.transcripts.limits import MAX_FILE_BYTES, MAX_SENTENCES
from checkworthy.transcripts.live import FeedReader, follow_transcript
from checkworthy.transcripts.recordings import Transcriber, is_recording
from checkworthy.transcripts.sentences.segments import Piece, assemble
from checkworthy.transcripts.sentences.splitter import split_sentences
from checkworthy.transcripts.speakers.names import parse_name

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_SENTENCES",
    "SUFFIXES",
    "FeedReader",
    "file_content",
    "follow_transcript",
    "parse_transcript",
    "read_transcript",
    "refuse_media",
    "split_sentences",
]

_OPENING = 2_000


def read_transcript(
    path: str | Path,
    *,
    lines: bool = False,
    split: bool = True,
    text_column: str | None = None,
    said_by: str | None = None,
    language: str | None = None,
    speech_model: str | None = None,
    save_captions: str | Path | None = None,
) -> Transcript:
    """The sentences of a file, in spoken order.

    A recording is transcribed with `speech_model`, and its captions are kept in the file or folder `save_captions`.
    The other options are those of `parse_transcript`.
    """
    parse = partial(parse_transcript, filename=str(path), split=split, said_by=said_by, language=language)
    if is_recording(path):
        return parse(Transcriber(speech_model, language=language, save_captions=save_captions).captions(path))
    return parse(file_content(path), lines=lines, text_column=text_column)


def file_content(path: str | Path) -> bytes:
    """A file's bytes, or one more of them than a file may have."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(f"{path}: No such file. It does not exist, or the path is mistyped.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: Cannot be read: {getattr(error, 'strerror', error)}.") from error


def parse_transcript(
    data: bytes | str,
    *,
    filename: str | None = None,
    lines: bool = False,
    split: bool = True,
    text_column: str | None = None,
    said_by: str | None = None,
    language: str | None = None,
    max_sentences: int = MAX_SENTENCES,
) -> Transcript:
    """The sentences of a file's content, in spoken order. Raises `InputError` if there are none.

    `lines` takes each line as one text, blank ones too. `split=False` takes each row, record or line as one post,
    as it is written. `text_column` is the name or number of a table's text column. `said_by` is the speaker of a
    file that names none. `language` (ISO 639-1) overrules detection. Reading stops with a `LimitError` at the first
    sentence past `max_sentences`.
    """
    try:
        if isinstance(data, bytes):
            refuse_media(data, filename)
        limits.check(len(data), MAX_FILE_BYTES, "bytes")
        suffix = Path(filename or "").suffix.lower()
        given = replace(options.Options.of(language, said_by), max_sentences=max_sentences)
        with options.in_force(given), account.opened() as books:
            sentences = limits.listed(_sentences(data, suffix, lines, split, text_column or None))
            if given.said_by:
                sentences = _said_by(sentences, given.said_by)
        if not sentences:
            raise InputError("There is no speech in it: it is empty but for headings, times or notes like (APPLAUSE).")
    except InputError as error:
        if filename:
            raise type(error)(f"{filename}: {error}") from error
        raise
    return Transcript(sentences, books.close(sentence.text for sentence in sentences), books.warnings, given.language)


def _said_by(sentences: list[Sentence], name: str) -> list[Sentence]:
    """A file with one voice names nobody, even if a recogniser calls it `Speaker 1`."""
    speakers = {sentence.speaker for sentence in sentences}
    if len(speakers) == 1 and (
        (only := next(iter(speakers))) is None or (only[-1].isdigit() and (label := parse_name(only)) and label.generic)
    ):
        return [replace(sentence, speaker=name) for sentence in sentences]
    if name not in speakers:
        account.warn(f"The file has speakers of its own, so nothing was given to {name}.")
    elif None in speakers:
        account.warn(f"What follows a clip or a change of speaker was not given to {name}.")
    return sentences


def _sentences(data: bytes | str, suffix: str, lines: bool, split: bool, text_column: str | None) -> Iterator[Sentence]:
    if lines and not text_column and not (isinstance(data, bytes) and office.is_office(data)):
        return _posts(map(Piece, lines_of(plain_text(data))))
    pieces = iter(read_pieces(data, suffix, split=split and not lines, text_column=text_column))
    if lines or not split:
        return _posts(pieces)
    opening = list(islice(pieces, _OPENING))  # By now most readers have settled the language.
    options.settle([piece.text for piece in opening])
    return assemble(chain(opening, pieces), language=options.current().language)


def _posts(pieces: Iterable[Piece]) -> Iterator[Sentence]:
    """Each has its own language where that is sure, and else the file's."""
    posts = limits.listed(pieces)
    texts, given = [post.text for post in posts], options.current().language
    options.settle(texts)
    codes = [given] * len(posts) if given else detect_each(texts, options.current().language)
    for index, (post, code) in enumerate(zip(posts, codes, strict=True)):
        yield Sentence(index, post.text, post.speaker, post.start, post.end, post.columns, language=code)
