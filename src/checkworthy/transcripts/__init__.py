"""Files to sentences, with speaker and time."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import sentencex

from checkworthy.errors import InputError
from checkworthy.sentence import Sentence
from checkworthy.transcripts.grid import read_grid

SUFFIXES = frozenset({".txt", ".md", ".csv", ".tsv", ".xlsx", ".docx", ".srt", ".vtt", ".json", ".jsonl", ".ndjson"})
MAX_FILE_BYTES = 50 * 2**20


def split_sentences(text: str) -> list[str]:
    return [part.strip() for part in sentencex.segment("en", text) if part.strip()]


def follow_transcript(lines: Iterable[str], *, split: bool = True) -> Iterator[Sentence]:
    speaker, index = None, 0
    for line in lines:
        if label := re.match(r"([A-Z][A-Z .,'()-]*):\s", line):
            speaker, line = label[1], line[label.end() :]
        for text in split_sentences(line) if split else [line.strip()]:
            yield Sentence(index, text, speaker)
            index += 1


def parse_transcript(
    data: bytes | str,
    *,
    filename: str | None = None,
    lines: bool = False,
    split: bool = True,
    text_column: str | None = None,
) -> list[Sentence]:
    raw = data.encode("utf-8", "replace") if isinstance(data, str) else data
    if not raw.strip():
        raise InputError(f"{filename or 'The input'} is empty.")
    text = raw.decode("utf-8-sig", "replace")
    if lines:
        return [Sentence(index, line) for index, line in enumerate(text.splitlines())]
    if not (filename or "").endswith((".csv", ".tsv", ".xlsx")):
        return list(follow_transcript(text.splitlines(), split=split))
    rows = read_grid(raw, filename)
    names = [name.lower() for name in rows[0]]
    column = next((names.index(name) for name in (text_column, "text", "tweet_text", "claim") if name in names), None)
    if column is None:
        return [Sentence(index, row[-1], row[-2]) for index, row in enumerate(rows)]
    return [Sentence(index, row[column]) for index, row in enumerate(rows[1:])]


def read_transcript(
    path: str | Path, *, lines: bool = False, split: bool = True, text_column: str | None = None
) -> list[Sentence]:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return parse_transcript(data, filename=Path(path).name, lines=lines, split=split, text_column=text_column)
