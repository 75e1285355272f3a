"""CSV that a spreadsheet opens as it was meant."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence

from checkworthy.reports.report import Report
from checkworthy.reports.sheet import Cell, Sheet

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def render(report: Report) -> bytes:
    """The header, and a row for each result."""
    sheet = Sheet.of(report)
    return opening(sheet) + lines(sheet.rows(report.assigned()))


def opening(sheet: Sheet) -> bytes:
    """The header, after the byte-order mark without which Excel does not read UTF-8."""
    return codecs.BOM_UTF8 + lines([sheet.header()])


def lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Rows in which no text can be taken for a formula."""
    out = io.StringIO()
    # All text is quoted, because an import dialog may also split at semicolons and tabs.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return out.getvalue().encode()


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
