"""Labelled texts from a CSV, TSV, XLSX, JSON or JSON Lines file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from checkworthy.errors import InputError
from checkworthy.evaluation.label_columns import choose, find_header, label_value
from checkworthy.transcripts import MAX_FILE_BYTES, limits
from checkworthy.transcripts.formats.decoding import decode, lines_of, unfenced
from checkworthy.transcripts.formats.records import cell_of, parse_json
from checkworthy.transcripts.tables.columns import describe
from checkworthy.transcripts.tables.grid import read_grid

_FAULTS_SHOWN = 5
_HEADER_ROWS = 100


@dataclass(frozen=True, slots=True)
class Example:
    """A text, and its label: 1 for yes and 0 for no."""

    text: str
    label: int
    row: int
    """Counted from 1: the row that a spreadsheet shows, the record of a JSON file, or the line of JSON Lines."""


def read_labels(path: str | Path, *, text_column: str | None = None, label_column: str | None = None) -> list[Example]:
    """Every labelled row, in order and unsplit. A column is given by its name, or by its number from 1.

    No row with a text or a label is dropped: one that cannot be used is an InputError that names it.
    """
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        limits.check(len(data), MAX_FILE_BYTES, "bytes")
        return _examples(_rows(data, Path(path)), text_column, label_column)
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def _rows(data: bytes, path: Path) -> dict[int, list[str]]:
    """The rows that are not empty, by their number. The keys of JSON records stand as row 0."""
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson") or (not suffix and data.lstrip().startswith((b"[", b"{"))):
        numbered = _json_rows(unfenced(decode(data)))
    else:
        numbered = dict(enumerate(read_grid(data, path.name), 1))
    return {number: [cell.strip() for cell in row] for number, row in numbered.items() if any(map(str.strip, row))}


def _examples(rows: dict[int, list[str]], text_column: str | None, label_column: str | None) -> list[Example]:
    wide = [number for number, row in rows.items() if sum(map(bool, row)) > 1][:_HEADER_ROWS]
    if not wide:
        raise InputError("it needs a column of texts and a column of labels." if rows else "the file is empty.")
    limits.check(len(rows) * max(map(len, rows.values())), limits.MAX_CELLS, "cells")
    top = 0 if wide[0] == 0 else find_header([rows[number] for number in wide], text_column, label_column)
    header = [] if top is None else rows[wide[top]]
    body = {number: row for number, row in rows.items() if number >= wide[top or 0] and row != header}
    if not body:
        raise InputError("there are no labelled rows.")
    texts, labels = choose(describe(header, list(body.values())), header, text_column, label_column)
    body = {n: row + [""] * (max(texts.position, labels.position) + 1 - len(row)) for n, row in body.items()}
    # Beside 0, a -1 often means "not labelled". In ClaimBuster's Verdict it means "not factual", a kind of no.
    minus_is_no = labels.key == "verdict" or all(label_value(row[labels.position]) != 0 for row in body.values())
    examples, faults = [], []
    for number, row in body.items():
        text, cell = row[texts.position], row[labels.position]
        label = label_value(cell)
        if header and any(row[len(header) :]):
            faults.append(f"row {number} has more cells than the header (put a text with the separator in quotes)")
        elif not text and not cell:
            continue
        elif not text or not cell:
            faults.append(f"row {number} has no {'label' if text else 'text'}")
        elif label is None or (label < 0 and not minus_is_no):
            faults.append(f"row {number} has the unknown label {cell[:40]!r}")
        else:
            examples.append(Example(text, max(label, 0), number))
    if faults:
        more = f"; and {len(faults) - _FAULTS_SHOWN:,} more" if len(faults) > _FAULTS_SHOWN else ""
        raise InputError(
            f"{'; '.join(faults[:_FAULTS_SHOWN])}{more}. Each row needs a text in column {texts.name[:40]!r} "
            f"and 1/0, yes/no or true/false in column {labels.name[:40]!r}."
        )
    if not examples:
        raise InputError("there are no labelled rows.")
    return examples


def _json_rows(text: str) -> dict[int, list[str]]:
    documents = parse_json(text)
    if len(documents) > 1:
        numbers = [number for number, line in enumerate(lines_of(text), 1) if line.strip()]
        records = dict(zip(numbers, documents, strict=True))
    else:
        records = dict(enumerate(_unwrapped(documents[0]), 1))
    if all(isinstance(record, list) for record in records.values()):
        return {number: list(map(cell_of, record)) for number, record in records.items()}
    for number, record in records.items():
        if not isinstance(record, dict):
            raise InputError(f'row {number} is not a record like {{"text": "...", "label": 1}}.')
    names = list(dict.fromkeys(name for record in records.values() for name in record))
    limits.check(len(names) * len(records), limits.MAX_CELLS, "cells")
    return {0: names} | {number: [cell_of(record.get(name)) for name in names] for number, record in records.items()}


def _unwrapped(document: Any) -> list[Any]:
    """The records of a list, of {"data": [...]}, or of one list or mapping for each column, as pandas writes."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    tables = [
        key for key, value in document.items() if value and isinstance(value, list) and isinstance(value[0], dict)
    ]
    if len(tables) > 1:
        raise InputError(f"it holds several lists of records ({', '.join(tables)}). Save one to a file.")
    if tables:
        return document[tables[0]]
    if values and all(isinstance(value, list | dict) for value in values):
        columns = [value if isinstance(value, dict) else dict(enumerate(value)) for value in values]
        if any(column.keys() != columns[0].keys() for column in columns):
            raise InputError(f"its columns ({', '.join(document)[:200]}) do not have the same rows.")
        return [{key: column[at] for key, column in zip(document, columns, strict=True)} for at in columns[0]]
    return [document]
