"""Rows to speech, with the user's other columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby

from checkworthy.errors import InputError
from checkworthy.languages import word_count
from checkworthy.transcripts import account, limits, options
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import dangles, is_stopped
from checkworthy.transcripts.speakers.directions import without_directions
from checkworthy.transcripts.speakers.labels import find_label
from checkworthy.transcripts.speakers.name_resolution import Roster
from checkworthy.transcripts.speakers.names import parse_name
from checkworthy.transcripts.tables.columns import Column, describe, find_header, speaker_of, text_of, times_of

_SLOWEST_WORD = 20.0
_REPOST = re.compile(r"RT @(\w{1,50}):")


def read_table(grid: Sequence[list[str]], text_column: str | None) -> list[Piece]:
    """One piece for each row that has text, as it is written."""
    rows = [row for row in grid if any(row)]
    if not rows:
        raise InputError("The table is empty.")
    top = find_header(rows, text_column)
    filled = [sum(map(bool, row)) for row in rows[:30]]
    body = (n for n, row in enumerate(rows[:30]) if filled[n] == max(filled) or any(map(is_stopped, row)))
    titles = next(body, 0) if top is None else top
    account.leave_out(" ".join(cell for row in rows[:titles] for cell in row), account.HEADER)
    if top is not None:
        return read_rows(rows[top], [row for row in rows[top + 1 :] if row != rows[top]], text_column)
    return read_rows(None, rows[titles:], text_column)


def read_rows(header: list[str] | None, rows: list[list[str]], text_column: str | None) -> list[Piece]:
    """One piece for each row under the header that has text."""
    if not rows:
        raise InputError("The table has a header and no rows.")
    limits.check(len(rows), limits.MAX_SENTENCES, "rows or sentences")
    width = len(header) if header else _usual_width(rows)
    limits.check(len(rows) * width, limits.MAX_CELLS, "cells")
    columns = describe(header or [""] * width, rows)
    text = text_of(columns, text_column)
    beside = {column.position for column in columns}
    columns = _same_table(columns, text)
    beside -= {column.position for column in columns}
    speaker = speaker_of(columns, text, headed=bool(header))
    start, end = times_of([column for column in columns if column is not text], headed=bool(header))
    used = [text, start, end, *speaker[: len(speaker) == 1 and not speaker[0].is_account]]
    others = [column for column in columns if not any(column is taken for taken in used)]
    pieces = []
    for row in rows:
        row = _fitted(row, width, text.position)
        if beside:
            account.leave_out(" ".join(row[position] for position in sorted(beside)), "a second table")
        if not row[text.position]:
            cells = (row[column.position] for column in others if " " in row[column.position])
            account.leave_out(" ".join(cells), "rows with no text")
        else:
            name = " ".join(" ".join(row[column.position] for column in speaker).split()).removesuffix(":")
            name = reposted[1] if name and (reposted := _REPOST.match(row[text.position])) else name
            times = [seconds(row[column.position]) if column else None for column in (start, end)]
            timed = zip((start, end), times, strict=True)
            unread = [column for column, time in timed if column and time is None and row[column.position]]
            kept = {column.name: row[column.position] for column in others + unread}
            who = unicodedata.normalize("NFC", name) if name.strip("?") else None
            pieces.append(Piece(row[text.position], who, times[0], times[1], True, kept))
    limits.check(sum(len(piece.text) for piece in pieces), limits.MAX_TEXT_CHARS, "characters of text")
    return _in_seconds(pieces, milliseconds=bool(start and start.key.endswith(("ms", "milliseconds"))))


def _in_seconds(pieces: list[Piece], *, milliseconds: bool = False) -> list[Piece]:
    """Whisper's TSV and some services count in milliseconds without saying so. Nobody speaks that slowly."""
    timed = [
        (piece.start, piece.end, piece.text) for piece in pieces if piece.start is not None and piece.end is not None
    ]
    slow = sum(
        start % 1 == 0 and end - start > _SLOWEST_WORD * word_count(text) and end - start > 100
        for start, end, text in timed
    )
    if not milliseconds and slow <= 0.8 * len(timed):
        return pieces
    return [
        replace(piece, start=piece.start and piece.start / 1000, end=piece.end and piece.end / 1000) for piece in pieces
    ]


def spoken(rows: Sequence[Piece]) -> Iterator[Piece]:
    """Without directions, and with one name for each person. Rows with a start and an end may share a sentence."""
    options.settle([row.text for row in rows])
    if not any(row.speaker for row in rows):
        rows = _with_labels_taken(rows)
    turns = [parse_name(speaker) for speaker, _ in groupby(row.speaker for row in rows) if speaker]
    roster = Roster([name for name in turns if name], " ".join(row.text for row in rows))
    names = [row.speaker and roster.speaker(row.speaker) for row in rows]
    spellings = Counter(name for name, _ in {(name, row.speaker) for name, row in zip(names, rows, strict=True)})
    before = ""
    for row, name in zip(rows, names, strict=True):
        if text := without_directions(row.text):
            flows = row.end is not None and (dangles(before) or not options.language().opens_sentence(text))
            yield Piece(text, name if spellings[name] > 1 else row.speaker, row.start, row.end, not flows, row.columns)
            before = text


def _with_labels_taken(rows: Sequence[Piece]) -> Sequence[Piece]:
    """`MORENO: ...` in the text itself, where at least half of the rows have such a label."""
    labels = [find_label(row.text) if ":" in row.text[:160] else None for row in rows]
    labels = [
        label if label and label.name.case != "lower" and not label.name.topical and label.kind == "colon" else None
        for label in labels
    ]
    if sum(map(bool, labels)) < 0.5 * len(rows):
        return rows
    return [
        replace(row, text=row.text[label.size :], speaker=label.name.written) if label else row
        for row, label in zip(rows, labels, strict=True)
    ]


def _same_table(columns: list[Column], text: Column) -> list[Column]:
    """Of two tables side by side, with an empty column between and the same names, the one with the text."""
    blocks: dict[int, list[Column]] = {}
    for number, column in enumerate(columns):
        blocks.setdefault(column.position - number, []).append(column)
    names = {column.name for column in columns}
    twice = f"{text.name}_2" in names or re.sub(r"_\d+$", "", text.name) in names - {text.name}
    return next(block for block in blocks.values() if text in block) if twice else columns


def _usual_width(rows: Sequence[list[str]]) -> int:
    """Where every row ends in a sentence, the wider ones have commas in it."""
    widths = Counter(map(len, rows))
    if min(widths) > 1 and sum(is_stopped(row[-1]) for row in rows) > 0.8 * len(rows):
        return min(widths)
    return widths.most_common(1)[0][0]


def _fitted(row: list[str], width: int, text: int) -> list[str]:
    """A row typed by hand may be short, or have commas in its text and no quotes."""
    while len(row) > width and not row[-1]:
        row = row[:-1]
    if len(row) <= width:
        return row + [""] * (width - len(row))
    stop = text + len(row) - width + 1
    return [*row[:text], reduce(_rejoin, row[text:stop]), *row[stop:]]


def _rejoin(left: str, right: str) -> str:
    return f"{left},{right}" if left[-1:].isdigit() and re.match(r"\d{3}\b", right) else f"{left}, {right}"
