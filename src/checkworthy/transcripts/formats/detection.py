"""Tells a file's format by its content, with its name as a hint, and hands it to that format's reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice

from checkworthy.errors import InputError
from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats import chats, office
from checkworthy.transcripts.formats.captions import read_captions
from checkworthy.transcripts.formats.cues import TIMING, read_cues, read_substation, with_cue_lines_restored
from checkworthy.transcripts.formats.decoding import decode, lines_of, unfenced
from checkworthy.transcripts.formats.markup import parse_html, parse_xml
from checkworthy.transcripts.formats.parliaments import read_parliament
from checkworthy.transcripts.formats.pdf import read_pdf
from checkworthy.transcripts.formats.plain_text import read_plain_text
from checkworthy.transcripts.formats.records import parse_json, read_records, record_rows, records_in
from checkworthy.transcripts.formats.refusals import refuse_binary, refuse_codes
from checkworthy.transcripts.formats.sami import read_sami
from checkworthy.transcripts.formats.scc import read_scc
from checkworthy.transcripts.formats.speech_to_text import read_json3, read_service
from checkworthy.transcripts.formats.timed_text import read_xml_captions
from checkworthy.transcripts.formats.web_pages import page_in_archive, read_page
from checkworthy.transcripts.sentences.segments import Piece, assemble
from checkworthy.transcripts.speakers.header import spoken_lines
from checkworthy.transcripts.speakers.labels import find_label
from checkworthy.transcripts.speakers.stamps import without_lead
from checkworthy.transcripts.tables.columns import named_header
from checkworthy.transcripts.tables.grid import Grid, find_separator, parse_grid, text_size
from checkworthy.transcripts.tables.rows import read_table, spoken

_TABLES = (".csv", ".tsv", ".tab")
_JSON = (".json", ".jsonl", ".ndjson", ".json3")
_CAPTIONS = (".srt", ".vtt", ".sbv", ".ass", ".ssa", ".scc", ".smi", ".sami")
_XML = (".xml", ".ttml", ".dfxp", ".itt", ".srv1", ".srv2", ".srv3")
_PAGES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_PACKED = (".xlsx", ".docx", ".pdf")
SUFFIXES = frozenset((".txt", ".md", *_TABLES, *_JSON, *_CAPTIONS, *_XML, *_PAGES, *_PACKED))

_JSON_START = re.compile(
    r'\s*(?:\[\s*){0,3}\{\s*["}]|\s*\[\s*(?:\]\s*$|"(?:[^"\\]|\\.)*+"\s*(?:,|\]\s*$)|\[\s*(?:"|[\d.]+\s*,))'
)
_FIRST_TAG = re.compile(
    r"(?:\s*(?:<\?xml[^>]*>|<!--.*?-->|<\?[^>]*>)){0,20}+\s*<(?:!DOCTYPE\s+)?([\w:-]+)[\s/>]", re.I | re.S
)
_HTML_TAG = re.compile(
    r"html|head|body|meta|title|p|div|pre|table|article|section|main|h\d|cite|ul|ol|dl|span|b|strong", re.I
)
_MULTIPART = re.compile(r"^Content-Type:\s{0,80}multipart/related", re.I | re.M)
_SENTENCE_END = re.compile(r"[a-z]{3}(?<!Mrs)[.?!]\s")


def read_pieces(data: bytes | str, suffix: str, *, split: bool, text_column: str | None) -> Iterable[Piece]:
    """Speech to be made into sentences or, without `split`, posts as they are written."""
    if isinstance(data, bytes) and office.is_office(data):
        if office.is_document(data):
            return _document(office.read_blocks(data), split, text_column)
        if (chat := office.chat_in(data)) is not None:
            return read_pieces(chat, ".txt", split=split, text_column=None)
        return _workbook(office.read_sheets(data), split, text_column)
    if isinstance(data, bytes) and _is_pdf(data):  # Nobody knows who was speaking when scanned pages ended.
        return chain.from_iterable(_apart(_text(run, split)) for run in read_pdf(data))
    text = unfenced(plain_text(data))
    if suffix in _PACKED and not _FIRST_TAG.match(text[:4000]):
        raise InputError(f"This is not a real {suffix[1:].upper()} file. If it is text, rename it.")
    head = text[:4000].lstrip()
    refuse_codes(head)
    if text_column is None and (messages := chats.read_chat_log(text)) is not None:
        return _chat(messages, split)
    if suffix in _JSON or _JSON_START.match(head):
        return _json(text, split, text_column)
    if (pieces := _markup(text, head, suffix, split, text_column)) is not None:
        return pieces
    if head.startswith(("[Script Info]", "Scenarist_SCC")):
        return read_captions(read_substation(text) if head[0] == "[" else read_scc(text))
    if not _is_captions(head) or suffix in _TABLES:
        declared = suffix in _TABLES or text_column is not None
        separator = find_separator(text, declared=declared)
        if declared or (separator and _is_table(text, separator)):
            return _table(parse_grid(text, separator), split, text_column)
    return _text(text, split)


def plain_text(data: bytes | str) -> str:
    """The text of a text file or a PDF."""
    if isinstance(data, bytes):
        refuse_binary(data)
        if _is_pdf(data):
            return "".join(read_pdf(data))
    return decode(data)


def _is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"%PDF-")


def _json(text: str, split: bool, text_column: str | None) -> Iterable[Piece]:
    documents = parse_json(text)
    if text_column is None and (words := read_service(documents)) is not None:
        return words if split else (Piece(s.text, s.speaker, s.start_time, s.end_time) for s in assemble(words))
    if len(documents) == 1 and text_column is None:
        if (cues := read_json3(documents[0])) is not None:
            return read_captions(cues)
        if (messages := chats.read_telegram(documents[0])) is not None:
            return _chat(messages, split)
    records = records_in(documents)
    return read_records(records, text_column) if split else record_rows(records, text_column)


def _markup(text: str, head: str, suffix: str, split: bool, text_column: str | None) -> Iterable[Piece] | None:
    """None for text that only begins with something like a tag, as a chat's `<Ana> Hello` does."""
    if head.startswith(("From:", "MIME-Version:")) and (suffix in _PAGES or _MULTIPART.search(text)):
        return _page(page_in_archive(text), split, text_column)
    first = _FIRST_TAG.match(head)
    tag = first[1].lower() if first else ""
    if tag == "sami":
        return read_captions(read_sami(text))
    closed = bool(tag) and bool(re.search(rf"</{re.escape(tag)}\s*>", text, re.I))
    if tag == "html" or (suffix in _PAGES and re.search(r"</?[a-zA-Z][^<>]{0,999}>", text)):
        return _page(text, split, text_column)
    if _HTML_TAG.fullmatch(tag):
        return _page(text, split, text_column) if split and text.rstrip().endswith(">") else None
    whole = closed and text.rstrip().lower().endswith(f"</{tag}>") and tag not in ("v", "i", "u", "em", "font")
    if head.startswith("<?xml") or (tag and (suffix in _XML or tag.rpartition(":")[2] == "tt" or (whole and split))):
        root = parse_xml(text)
        if (paragraphs := read_parliament(root)) is None:
            return read_captions(read_xml_captions(root))
        return spoken(paragraphs) if split else paragraphs
    return None


def _page(text: str, split: bool, text_column: str | None) -> Iterable[Piece]:
    root = parse_html(text)
    messages = chats.read_telegram_page(root)
    return _document(read_page(root), split, text_column) if messages is None else _chat(messages, split)


def _chat(messages: list[Piece], split: bool) -> Iterable[Piece]:
    return chats.by_line(messages) if split else messages


def _apart(pieces: Iterable[Piece]) -> Iterator[Piece]:
    return (piece if number else replace(piece, opens=True) for number, piece in enumerate(pieces))


def _is_captions(head: str) -> bool:
    return head.startswith("WEBVTT") or any(map(TIMING.match, [line for line in head.split("\n") if line.strip()][:8]))


def _is_table(text: str, separator: str) -> bool:
    """Without a name to go by: a known header, or regular rows that are not `MORENO:<tab>...` or prose."""
    lines = [line for line in text.split("\n", 30)[:30] if line.strip()]
    rows = parse_grid("\n".join(lines), separator)
    if (top := named_header(rows)) is not None and len(rows[top]) > 1:
        return True
    labels = [find_label(without_lead(line)) for line in lines[:1] + lines[-2:-1]]
    if any(label and label.kind in ("colon", "timed", "letter", "bracket") for label in labels):
        return False
    tight = all(re.search(rf"{re.escape(separator)}\S", line) for line in lines[-2:])
    keys = [row[0] for row in rows if row[0].count(" ") < 4 and not re.search(r"[a-z][.?!]$| \d{4}$|^$", row[0])]
    return tight and len(keys) > 0.8 * len(rows)


def _text(text: str, split: bool) -> Iterable[Piece]:
    limits.check(len(text), limits.MAX_TEXT_CHARS, "characters of text")
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    text = with_cue_lines_restored(text)
    if _is_captions(text[:4000].lstrip()):
        return read_captions(list(read_cues(lines_of(text))))
    if not split:
        return [Piece(line) for line in lines_of(text) if line.strip()]
    # Counting stops is far quicker than splitting. A quotation may hold several, so only half of them count.
    limits.check_sentences(sum(1 for _ in islice(_SENTENCE_END.finditer(text), 4 * limits.most_sentences())) // 2)
    return read_plain_text(text)


def _table(grid: Grid, split: bool, text_column: str | None) -> Iterable[Piece]:
    rows = read_table(grid, text_column)
    return spoken(rows) if split else rows


def _workbook(sheets: list[Grid], split: bool, text_column: str | None) -> Iterable[Piece]:
    """Every sheet that names a text column or, if none does, the one with the most text."""
    named = [
        sheet for sheet in sheets if named_header([row for row in sheet if any(row)][:-1], text_column) is not None
    ]
    used = {id(sheet): sheet for sheet in named or [max(sheets, key=text_size)]}
    for sheet in sheets:
        if id(sheet) not in used:
            account.leave_out(" ".join(chain.from_iterable(sheet)), "other sheets")
    return chain.from_iterable(_table(sheet, split, text_column) for sheet in used.values())


def _document(blocks: list[str | Grid], split: bool, text_column: str | None) -> Iterator[Piece]:
    """A transcript laid out as a table is read as one. A table among the paragraphs is read as lines."""
    tabular = sum(text_size(block) if isinstance(block, list) else -len(block) for block in blocks) > 0
    titled = tabular and any(isinstance(block, list) and any(len(row) > 1 for row in block) for block in blocks)
    for is_table, run in groupby(
        blocks, lambda block: tabular and isinstance(block, list) and max(map(len, block), default=0) > 1
    ):
        if is_table:
            yield from _table([row for block in run if isinstance(block, list) for row in block], split, text_column)
            continue
        lines = [
            line for block in run for line in ([block] if isinstance(block, str) else map(_row_line, block)) if line
        ]
        yield from _text("\n\n".join(spoken_lines(lines) if titled else lines), split)


def _row_line(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    return (": " if len(filled) == 2 and filled[0].count(" ") < 5 and filled[0][-1] != ":" else " ").join(filled)
