"""Labelled texts from a CSV, TSV, XLSX, JSON or JSON Lines file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from checkworthy.errors import InputError, LimitError
from checkworthy.evaluation.label_columns import find_layout, label_value, name_key
from checkworthy.transcripts import MAX_FILE_BYTES, limits
from checkworthy.transcripts.formats.decoding import decode, unfenced
from checkworthy.transcripts.tables.grid import read_grid

_FAULTS_SHOWN = 5
_MOST_KEYS = 200


@dataclass(frozen=True, slots=True)
class Example:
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
        numbered = _json_rows(data)
    else:
        numbered = dict(enumerate(read_grid(data, path.name), 1))
    return {number: [cell.strip() for cell in row] for number, row in numbered.items() if any(map(str.strip, row))}


def _examples(rows: dict[int, list[str]], text_column: str | None, label_column: str | None) -> list[Example]:
    layout = find_layout(rows, text_column, label_column)
    width = max(layout.text, layout.label) + 1
    body = {n: row + [""] * (width - len(row)) for n, row in rows.items() if n >= layout.start and row != layout.header}
    # Beside 0, a -1 often means "not labelled". In ClaimBuster's Verdict it means "not factual", a kind of no.
    minus_is_no = name_key(layout.name(layout.label)) == "verdict" or all(
        label_value(row[layout.label]) != 0 for row in body.values()
    )
    examples, faults = [], []
    for number, row in body.items():
        text, cell = row[layout.text], row[layout.label]
        label = label_value(cell)
        if layout.header and any(row[len(layout.header) :]):
            faults.append(
                f"row {number} has more cells than the header (put a text that holds the separator in quotes)"
            )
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
            f"{'; '.join(faults[:_FAULTS_SHOWN])}{more}. Each row needs a text in column {layout.name(layout.text)} "
            f"and 1/0, yes/no or true/false in column {layout.name(layout.label)}."
        )
    if not examples:
        raise InputError("there are no labelled rows.")
    return examples


def _json_rows(data: bytes) -> dict[int, list[str]]:
    try:
        records = _json_records(unfenced(decode(data)))
    except RecursionError:
        raise InputError("the JSON is nested too deeply.") from None
    if all(isinstance(record, list) for record in records.values()):
        return {number: [_cell(value) for value in record] for number, record in records.items()}
    for number, record in records.items():
        if not isinstance(record, dict):
            raise InputError(f'row {number} is not a record like {{"text": "...", "label": 1}}.')
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    if len(keys) > _MOST_KEYS:
        raise LimitError(f"the records have more than {_MOST_KEYS} different keys.")
    return {0: keys} | {number: [_cell(record.get(key)) for key in keys] for number, record in records.items()}


def _json_records(text: str) -> dict[int, Any]:
    try:
        document = json.loads(text)
    except ValueError as error:
        if "Extra data" not in str(error):
            raise InputError(f"this is not valid JSON: {error}.") from None
        return {number: _json_line(line, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    if isinstance(document, dict):
        document = _unwrapped(document)
    return dict(enumerate(document if isinstance(document, list) else [document], 1))


def _json_line(line: str, number: int) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        raise InputError(f"line {number} is not valid JSON.") from None


def _unwrapped(document: dict[str, Any]) -> list[Any]:
    """The records of {"data": [...]}, or of one list or mapping for each column, as pandas writes by default."""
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


def _cell(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
