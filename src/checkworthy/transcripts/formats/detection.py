"""Tells a file's format by its content, with its name as a hint, and hands it to that format's reader."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from checkworthy.errors import InputError
from checkworthy.transcripts import limits
from checkworthy.transcripts.formats import office
from checkworthy.transcripts.formats.captions import read_captions
from checkworthy.transcripts.formats.cues import TIMING, read_cues, read_other_cues
from checkworthy.transcripts.formats.decoding import decode, lines_of, unfenced
from checkworthy.transcripts.formats.plain_text import read_script
from checkworthy.transcripts.formats.records import parse_records, read_records, record_rows
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.speakers.header import spoken_lines
from checkworthy.transcripts.speakers.turns import survey_label
from checkworthy.transcripts.tables.columns import named_header
from checkworthy.transcripts.tables.grid import Grid, find_separator, parse_grid, text_size
from checkworthy.transcripts.tables.rows import read_table, spoken

_TABLES = (".csv", ".tsv", ".tab")
_JSON = (".json", ".jsonl", ".ndjson")
_CAPTIONS = (".srt", ".vtt", ".sbv", ".ass", ".ssa", ".ttml", ".dfxp")
_OFFICE = (".xlsx", ".docx")
SUFFIXES = frozenset((".txt", ".md", *_TABLES, *_JSON, *_CAPTIONS, *_OFFICE))

_UNREAD = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Word or Excel file",
}
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*(?:\]\s*$|"(?:[^"\\]|\\.)*+"\s*(?:,|\]\s*$))')
_SENTENCE_END = re.compile(r"[a-z]{3}(?<!Mrs)[.?!]\s")


def read_pieces(data: bytes | str, suffix: str, *, split: bool, text_column: str | None) -> Iterable[Piece]:
    """Speech to be made into sentences or, without `split`, posts as they are written."""
    if isinstance(data, bytes) and office.is_office(data):
        if office.is_document(data):
            return _document(office.read_blocks(data), split, text_column)
        return _workbook(office.read_sheets(data), split, text_column)
    text = unfenced(plain_text(data))
    if suffix in _OFFICE:
        raise InputError(f"This is not a real {suffix[1:].upper()} file. If it is text, rename it.")
    head = text[:4000].lstrip()
    if suffix in _JSON or _JSON_START.match(head):
        records = parse_records(text)
        return read_records(records, text_column) if split else record_rows(records, text_column)
    if head.startswith("[Script Info]") or (head.startswith("<") and "www.w3.org/ns/ttml" in head):
        return read_captions(read_other_cues(text, "ttml" if head[0] == "<" else "ass"))
    if not _is_captions(head) or suffix in _TABLES:
        declared = suffix in _TABLES or text_column is not None
        separator = find_separator(text, declared=declared)
        if declared or (separator and _is_table(text, separator)):
            return _table(parse_grid(text, separator), split, text_column)
    return _text(text, split)


def plain_text(data: bytes | str) -> str:
    for signature, kind in _UNREAD.items():
        if isinstance(data, bytes) and data.startswith(signature):
            raise InputError(f"This is {kind}, which cannot be read. Save it as text, DOCX or XLSX.")
    return decode(data)


def _is_captions(head: str) -> bool:
    return head.startswith("WEBVTT") or any(map(TIMING.match, [line for line in head.split("\n") if line.strip()][:8]))


def _is_table(text: str, separator: str) -> bool:
    """Without a name to go by: a known header, or regular rows that are not `MORENO:<tab>...` or prose."""
    lines = [line for line in text.split("\n", 30)[:30] if line.strip()]
    rows = parse_grid("\n".join(lines), separator)
    if (top := named_header(rows)) is not None and len(rows[top]) > 1:
        return True
    if any(label and label.form != "alone" for label in map(survey_label, lines[:1] + lines[-2:-1])):
        return False
    tight = all(re.search(rf"{re.escape(separator)}\S", line) for line in lines[-2:])
    keys = [row[0] for row in rows if row[0].count(" ") < 4 and not re.search(r"[a-z][.?!]$| \d{4}$|^$", row[0])]
    return tight and len(keys) > 0.8 * len(rows)


def _text(text: str, split: bool) -> Iterable[Piece]:
    limits.check(len(text), limits.MAX_TEXT_CHARS, "characters of text")
    captions = _is_captions(text[:4000].lstrip())
    if not split and not captions:
        return [Piece(line) for line in lines_of(text) if line.strip()]
    if not captions:  # Counting stops is far quicker than splitting. Rolling captions repeat theirs.
        stops = sum(1 for _ in islice(_SENTENCE_END.finditer(text), 4 * limits.most_sentences()))
        limits.check_sentences(stops // 2)
    return read_captions(list(read_cues(lines_of(text)))) if captions else read_script(lines_of(text))


def _table(grid: Grid, split: bool, text_column: str | None) -> Iterable[Piece]:
    rows = read_table(grid, text_column)
    return spoken(rows) if split else rows


def _workbook(sheets: list[Grid], split: bool, text_column: str | None) -> Iterable[Piece]:
    """Every sheet that names a text column or, if none does, the one with the most text."""
    named = [
        sheet for sheet in sheets if named_header([row for row in sheet if any(row)][:-1], text_column) is not None
    ]
    return chain.from_iterable(_table(sheet, split, text_column) for sheet in named or [max(sheets, key=text_size)])


def _document(blocks: list[str | Grid], split: bool, text_column: str | None) -> Iterator[Piece]:
    """A transcript laid out as a table is read as one. A table among the paragraphs is read as lines."""
    tabular = sum(text_size(block) if isinstance(block, list) else -len(block) for block in blocks) > 0
    for is_table, run in groupby(
        blocks, lambda block: tabular and isinstance(block, list) and max(map(len, block), default=0) > 1
    ):
        if is_table:
            yield from _table([row for block in run if isinstance(block, list) for row in block], split, text_column)
            continue
        lines = [line for block in run for line in ([block] if isinstance(block, str) else map(_row_line, block))]
        titled = tabular and any(isinstance(block, list) and any(len(row) > 1 for row in block) for block in blocks)
        yield from _text("\n\n".join(spoken_lines(lines) if titled else lines), split)


def _row_line(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    return (": " if len(filled) == 2 and filled[0].count(" ") < 5 and filled[0][-1] != ":" else " ").join(filled)
