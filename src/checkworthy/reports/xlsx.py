"""An Excel workbook: the sentences, ready to sort and filter, and a sheet that says what the scores are."""

import io
from collections.abc import Sequence

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from checkworthy.errors import LimitError
from checkworthy.reports.report import MEANING, Report
from checkworthy.reports.sheet import Cell, Sheet
from checkworthy.reports.wording import PRIORITY, RATINGS, direction, machine_transcribed

MAX_ROWS = 1_048_576
MAX_CELL_CHARS = 32_767

_WIDTHS = {"file": 24, "speaker": 24, "assignee": 18, "text": 80, "key_words": 40, "reduced": 32, "note": 32}
_WIDTHS |= dict.fromkeys(("quote", "context_before", "context_after", "repeats", "fact_checks"), 56)
_WIDTHS["closest_fact_checks"] = 56
_WIDTHS |= dict.fromkeys(("rank", "index", "time", "score"), 9)
_NUMBER_FORMATS = {"score": "0.000", "priority": "0.000"}
_RIGHT_TO_LEFT = 2
_CUT = "\n… (The cell is full. The csv and jsonl formats list every one.)"


def render(report: Report) -> bytes:
    """The workbook. A sentence too long for a cell is refused, never cut."""
    if len(report.results) >= MAX_ROWS:
        raise LimitError(f"A worksheet holds at most {MAX_ROWS:,} rows. Use the csv or jsonl format.")
    sheet = Sheet.of(report)
    header = sheet.header()
    out = io.BytesIO()
    # In memory, so that no transcript passes through a temporary file.
    book = Workbook(out, {"in_memory": True})
    # With the quote prefix, text stays text even after someone edits its cell.
    plain = {"valign": "top", "text_wrap": True, "quote_prefix": True}
    text = book.add_format(plain)
    styles = {"ltr": text, "rtl": book.add_format(plain | {"reading_order": _RIGHT_TO_LEFT, "align": "right"})}
    directions = list(map(direction, report.results))
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F5", "quote_prefix": True})
    numbers = [
        book.add_format({"valign": "top", "num_format": _NUMBER_FORMATS.get(name, "General")}) for name in header
    ]

    page = book.add_worksheet("Assignments" if report.assignments else "Shortlist" if report.shortlist else "Sentences")
    if 2 * directions.count("rtl") > len(directions):
        page.right_to_left()
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, len(report.results), len(header) - 1)
    for column, name in enumerate(header):
        page.set_column(column, column, _WIDTHS.get(name, 14 if name in sheet.own else 22))
    _write_row(page, 0, header, heading, numbers)
    for row, cells in enumerate(sheet.rows(report.assigned()), start=1):
        if "repeats" in sheet.own:  # A post may have been copied thousands of times.
            column = sheet.own.index("repeats")
            cells[column] = _fitted(str(cells[column]))
        _write_row(page, row, cells, styles[directions[row - 1]], numbers)

    about = book.add_worksheet("About")
    about.set_column(0, 0, 14)
    about.set_column(1, 1, 80)
    facts: dict[str, Cell] = {
        "Source": report.title[:MAX_CELL_CHARS],
        "Model": report.model,
        "Threshold": f"{report.threshold:g}",
        "Scores": MEANING,
        "Times": "From the start of the recording. start_time and end_time are in seconds.",
    }
    if report.note:
        facts["Note"] = report.note[:MAX_CELL_CHARS]
    if transcribed := machine_transcribed(report.results):
        facts["Transcript"] = transcribed[:MAX_CELL_CHARS]
    if "priority" in sheet.own:
        facts["Priority"] = PRIORITY
    if "fact_checks" in sheet.own:
        facts["Fact-checks"] = RATINGS
    for row, fact in enumerate(facts.items()):
        _write_row(about, row, fact, text, numbers)
    book.close()
    return out.getvalue()


def _fitted(lines: str) -> str:
    return lines if len(lines) <= MAX_CELL_CHARS else lines[: MAX_CELL_CHARS - len(_CUT)].rsplit("\n", 1)[0] + _CUT


def _write_row(page: Worksheet, row: int, cells: Sequence[Cell], text: Format, numbers: Sequence[Format]) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, str):
            _write_text(page, row, column, cell, text)
        elif cell is not None:
            page.write(row, column, cell, numbers[column])


def _write_text(page: Worksheet, row: int, column: int, text: str, style: Format) -> None:
    if len(text) > MAX_CELL_CHARS:
        raise LimitError(
            f"A text of {len(text):,} characters does not fit an Excel cell, which holds {MAX_CELL_CHARS:,}. "
            "Use the csv or jsonl format."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own XML and writes it raw; as fragments it is escaped.
        page.write_rich_string(row, column, text[0], text[1], text[2:], style)
    elif text:
        page.write_string(row, column, text, style)
