"""XLSX, DOCX and WhatsApp's exports, which are zip archives and are measured before they are unpacked."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice, pairwise
from typing import Any

from checkworthy.errors import InputError
from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats.decoding import printable

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_UNSHOWN = (f"{_W}moveFrom", f"{_W}del", f"{_W}pPr", f"{_W}txbxContent")
_STRING = re.compile(rb"<(?:\w{1,20}:)?si[\s/>]")
_STRING_USE = re.compile(rb"""\bt=["']s["'][^<>]{0,200}>\s{0,200}<(?:\w{1,20}:)?v>(\d{1,10})""")
_CELL = re.compile(rb"""[<:]c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]{0,200}>""")
_ROW = re.compile(rb"<(?:\w{1,20}:)?row[\s/>]")
_ANY_CELL = re.compile(rb"<(?:\w{1,20}:)?c[\s/>]")
_UNPLACED_CELL = re.compile(rb"<(?:\w{1,20}:)?c(?=[\s>])(?![^<>]{0,200}\br=)")
_MARGIN_PART = re.compile(r"word/(?:header\d*|footer\d*|footnotes|endnotes|comments)\.xml")
_CHAT_PART = re.compile(r"(?!__MACOSX).*(?:_chat|WhatsApp.*)\.txt")
_TAG = re.compile(rb"<[^<>]*>")
_COUNTED = (
    (_ROW, 2 * limits.MAX_LINES, "rows"),
    (_STRING, 2 * limits.MAX_LINES, "different texts"),
    (re.compile(rb"<(?:\w{1,20}:)?mergeCell\s"), limits.MAX_SENTENCES, "merged ranges"),
)


def is_office(data: bytes) -> bool:
    """Whether it is a zip archive, as XLSX and DOCX are."""
    return data.startswith(b"PK\x03\x04")


def is_document(data: bytes) -> bool:
    """DOCX rather than XLSX."""
    with _opened(data) as archive:
        return any(name.startswith("word/") for name in archive.namelist())


def read_sheets(data: bytes) -> list[list[list[str]]]:
    """The cells of each visible sheet. Cells merged down a column all get the value."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with _opened(data, CalamineError) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise InputError("This zip archive is neither an XLSX nor a DOCX file. Unpack it, or save it as one.")
        _check_nodes(archive, limits.MAX_SHEET_NODES)
        _check_loaded_size([archive.read(name) for name in archive.namelist() if name.lower().startswith("xl/")])
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return [_cells(workbook.get_sheet_by_name(name)) for name in shown] or [[]]


def read_blocks(data: bytes) -> list[str | list[list[str]]]:
    """A document's paragraphs and tables in order, as they read with tracked changes accepted."""
    import docx
    from docx.opc.exceptions import OpcError

    with _opened(data, OpcError, SyntaxError, AttributeError) as archive:
        _check_nodes(archive, limits.MAX_DOCX_NODES)
        body = docx.Document(io.BytesIO(data)).element.body
        boxes = (
            " ".join(map(str, box.itertext(f"{_W}t")))
            for box in body.xpath("//w:txbxContent[not(ancestor::w:txbxContent)]")
        )
        for text in dict.fromkeys(boxes):  # Word stores each twice, for old versions too.
            account.leave_out(text, "text boxes")
        for name in filter(_MARGIN_PART.fullmatch, archive.namelist()):
            paragraphs = _TAG.sub(b"", archive.read(name).replace(b"</w:p>", b" "))
            account.leave_out(html.unescape(paragraphs.decode(errors="replace")), "page margins, notes and comments")
        return list(_blocks(body))


def chat_in(data: bytes) -> bytes | None:
    """The text of the chat in a zip archive from WhatsApp. None for any other archive."""
    with _opened(data) as archive:
        return next(map(archive.read, filter(_CHAT_PART.fullmatch, archive.namelist())), None)


@contextmanager
def _opened(data: bytes, *errors: type[Exception]) -> Iterator[zipfile.ZipFile]:
    errors += (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check(len(archive.infolist()), limits.MAX_PARTS, "parts")
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.check(unpacked, limits.MAX_UNPACKED_BYTES, "bytes once unpacked")
            yield archive
    except InputError:
        raise
    except errors as error:
        raise InputError(f"This XLSX or DOCX file is damaged: {error}") from error


def _check_nodes(archive: zipfile.ZipFile, limit: int) -> None:
    """A few hundred kilobytes can unpack to millions of empty elements. Counting stops at the limit."""
    nodes = 0
    for member in archive.infolist():
        with archive.open(member) as part:
            while block := part.read(1 << 20):
                nodes += limits.markup_nodes(block)
                limits.check(nodes, limit, "XML elements and attributes")


def _check_loaded_size(parts: list[bytes]) -> None:
    """A sheet is loaded as a full rectangle, with a copy of a shared string in each cell that uses it."""
    for tag, limit, unit in _COUNTED:
        limits.check(sum(1 for xml in parts for _ in islice(tag.finditer(xml), limit + 1)), limit, unit)
    limits.check(sum(map(_area, parts)), limits.MAX_CELLS, "cells")
    starts = ([*(found.start() for found in _STRING.finditer(xml)), len(xml)] for xml in parts)
    sizes = [end - start for offsets in starts for start, end in pairwise(offsets)]
    used = (int(found[1]) for xml in parts for found in _STRING_USE.finditer(xml))
    limits.check(sum(sizes[n] for n in used if n < len(sizes)), limits.MAX_UNPACKED_BYTES, "bytes once unpacked")


def _area(xml: bytes) -> int:
    width = height = 0
    letters = set()
    for cell in _CELL.finditer(xml):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    for name in letters:
        width = max(width, sum((letter & 31) * 26**place for place, letter in enumerate(reversed(name))))
    if _UNPLACED_CELL.search(xml):  # A cell that gives no place follows the one before it.
        rows = _ROW.split(xml)
        width += max(len(_ANY_CELL.findall(row)) for row in rows)
        height += len(rows) + max(map(int, re.findall(rb"row\s[^<>]{0,200}?\br=[\"'](\d{1,10})", xml)), default=0)
    return width * height


def _cells(sheet: Any) -> list[list[str]]:
    rows = [list(map(_cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    merged = sheet.merged_cell_ranges or ()
    limits.check(sum(max(0, min(end[0], len(rows)) - start[0]) for start, end in merged), limits.MAX_CELLS, "cells")
    for (top, left), (bottom, _) in merged:
        if (
            top < len(rows)
            and left < len(rows[top])
            and len(rows[top][left].split()) < 8
            and not rows[top][left].endswith((".", "?", "!"))
        ):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return printable(str(value)).strip()


def _blocks(parent: Any) -> Iterator[str | list[list[str]]]:
    for element in parent:
        if element.tag == f"{_W}p":
            yield "".join(_runs(element))
        elif element.tag == f"{_W}tbl":
            yield [
                [
                    "\n".join("".join(_runs(line)) for line in cell.iter(f"{_W}p")).strip()
                    for cell in row.iterchildren(f"{_W}tc")
                ]
                for row in element.iterchildren(f"{_W}tr")
            ]
        else:
            yield from _blocks(element)


def _runs(parent: Any) -> Iterator[str]:
    for element in parent:
        if element.tag == f"{_W}t":
            yield printable(element.text or "")
        elif element.tag in _MARKS:
            yield _MARKS[element.tag]
        elif element.tag not in _UNSHOWN:
            yield from _runs(element)
