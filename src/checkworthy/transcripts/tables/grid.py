"""The cells of a CSV, TSV or XLSX file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from checkworthy.transcripts import limits
from checkworthy.transcripts.formats.decoding import decode, lines_of, unfenced
from checkworthy.transcripts.formats.office import is_office, read_sheets

Grid = list[list[str]]

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.I)


def read_grid(data: bytes, filename: str | None) -> Grid:
    """The rows as they stand, empty ones too, with cells stripped. Of a workbook, the sheet with the most text."""
    limits.check(len(data), limits.MAX_FILE_BYTES, "bytes")
    if is_office(data):
        return max(read_sheets(data), key=text_size)
    text = unfenced(decode(data))
    return parse_grid(text, find_separator(text, declared=True))


def text_size(grid: Grid) -> int:
    """The characters in all its cells."""
    return sum(len(cell) for row in grid for cell in row)


def find_separator(text: str, *, declared: bool) -> str | None:
    """None for one column. Unless the file is `declared` a table by its name, it must be plainly one."""
    if stated := _DECLARED.match(text):
        return stated[1]
    lines = [line for line in text[:200_000].split("\n", 300)[:300] if line.strip()]
    scores = {separator: _fit(lines, separator, declared) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def parse_grid(text: str, separator: str | None) -> Grid:
    """The stripped cells of each row. With no separator, each line is one cell."""
    lines = lines_of(text)[bool(_DECLARED.match(text)) :]
    if separator:
        limits.check(text.count(separator), limits.MAX_CELLS, "cells")
    shared: dict[str, str] = {}
    return [[shared.setdefault(cell, cell) for cell in map(str.strip, row)] for row in _rows(lines, separator or "\0")]


def _rows(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    """Quotes are CSV quoting where they are well formed, and part of the text where they are not."""
    position = 0
    while position < len(lines):
        first = position
        source = (lines[number] + "\n" for number in range(first, len(lines)))
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                taken = lines[position : first + reader.line_num]
                if (
                    len(taken) > 1
                    and len(row) > 1
                    and separator != ","
                    and all(line.count(separator) == len(row) - 1 for line in taken)
                ):
                    break  # A bare quote paired up with another some rows below.
                position += len(taken)
                yield row
        except csv.Error:
            pass
        if position < len(lines):
            yield _literal_row(lines[position], separator)
            position += 1


def _literal_row(line: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    cells = re.findall(rf'{mark}(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))', separator + line)
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]


def _fit(lines: Sequence[str], separator: str, declared: bool) -> float:
    """How well the separator makes a table of the lines, or 0 if it does not."""
    rows = list(islice(_rows(lines, separator), 200))
    wide = [row for row in rows if len(row) > 1]
    if not wide or (len(wide) < 0.5 * len(rows) and len(wide) < 3):
        return 0.0
    width, regular = Counter(map(len, wide)).most_common(1)[0]
    top = next(number for number, row in enumerate(rows) if len(row) == width)
    share = regular / (len(rows) - top)
    if not declared and (regular < 2 or share < 0.9 or top > 5):
        return 0.0
    # In prose a comma has a space after it, or lies inside a number.
    tight = re.compile(
        rf'{re.escape(separator)}(?!\s|\d{{3}}\b|["”’]\s|$)|{re.escape(separator)} "' if separator != "\t" else "\t"
    )
    if sum(bool(tight.search(line)) for line in lines) >= 0.6 * len(wide):
        return 1.0 + len(wide) / len(rows) + share
    longest = 3 if separator == "," else 5
    named = all(len(cell.split()) <= longest and not cell.endswith((".", "?", "!")) for cell in wide[0])
    keyed = declared and share > 0.6 and all(row[0].isupper() or row[0][:1].isdigit() for row in wide)
    return len(wide) / len(rows) + share if (named and len(wide) > 1 and len(wide) >= 0.5 * len(rows)) or keyed else 0.0
