"""Saved web pages and articles: the paragraphs and tables of the main text."""

import base64
import binascii
import quopri
import re
from collections import Counter

from checkworthy.errors import InputError
from checkworthy.transcripts import account
from checkworthy.transcripts.clock import CLOCK
from checkworthy.transcripts.formats.decoding import decode, printable, single_spaced
from checkworthy.transcripts.formats.main_text import BLOCKS, SITE, main_text
from checkworthy.transcripts.formats.markup import Element
from checkworthy.transcripts.sentences.stops import is_stopped
from checkworthy.transcripts.speakers.names import could_speak, parse_name

Block = str | list[list[str]]

_LEAD = "\x03"  # After bold words that open a paragraph.
_LABEL = re.compile(rf"([^:{_LEAD}]{{1,80}}){_LEAD}?:")


def read_page(root: Element) -> list[Block]:
    """The page's paragraphs, and the rows of its tables of data, in order."""
    return _with_bold_names(_blocks(main_text(root)))


def page_in_archive(text: str) -> str:
    """The HTML in a page saved as a single file (MHTML). `email` would take quadratic time over a long header."""
    declared = re.search(r"^Content-Type:\s{0,80}text/html", text, re.I | re.M)
    start = text.rfind("\n--", 0, declared.start()) if declared else -1
    header, _, rest = text[start:].partition("\n\n")
    if start < 0 or not rest:
        raise InputError("This is a MIME message with no web page in it. Save it as text.")
    body = rest.partition("\n" + header[1:].partition("\n")[0].rstrip())[0]
    coding = re.search(r"^Content-Transfer-Encoding:\s*(base64|quoted-printable)", header, re.I | re.M)
    try:
        decoder = coding and (base64.b64decode if coding[1].lower() == "base64" else quopri.decodestring)
        return decode(decoder(body.encode())) if decoder else body
    except binascii.Error as error:
        raise InputError(f"This saved page is damaged: {error}.") from error


def _blocks(root: Element) -> list[Block]:
    from lxml import etree

    blocks: list[Block] = []
    parts: list[str] = []
    own = False  # The paragraph has words outside links, so it is not a menu's item.
    links = preformatted = 0

    def add(text: str | None) -> None:
        nonlocal own
        if text:
            parts.append(printable(text if preformatted else re.sub(r"[ \t\n\f]+", " ", text)))
            own |= bool(re.search(r"[^\W_]", text)) and (not links or bool(re.search(rf"{CLOCK}|[.?!:]\s*$", text)))

    def close(mark: str = "") -> None:
        nonlocal own
        paragraph = "".join(parts)
        if own:
            blocks.append(paragraph if preformatted else mark + re.sub(r" ?\n ?", "\n", paragraph).strip())
        else:
            account.leave_out(paragraph, SITE)
        parts.clear()
        own = False

    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag, step = element.tag, 1 if event == "start" else -1
        if tag in BLOCKS:
            close("## " if event == "end" and re.fullmatch(r"h\d", tag) else "")
        links, preformatted = links + step * (tag == "a"), preformatted + step * (tag == "pre")
        if event == "end":
            if tag in ("b", "strong", "cite") and len(parts) < 6 and not "".join(parts[:-1]).strip():
                parts.append(_LEAD)
            parts.append(" " if tag in ("td", "th", "cite", "time") else "")
            add(element.tail if element is not root else None)
        elif tag == "table" and (rows := _rows(element)):
            blocks.append(rows)
            walk.skip_subtree()
        elif tag == "br":
            parts.append("\n")
        else:
            stamp = tag == "time" and re.fullmatch(CLOCK, (element.text or "").strip())
            add(f" [{stamp[0]}]" if stamp else element.text)
    close()
    return blocks


def _rows(table: Element) -> list[list[str]]:
    """The cells of a table of data. Nothing for a table that only lays out the page."""
    if next(table.iterdescendants("table"), None) is not None:
        return []
    rows = [row.xpath("td|th") for row in table.iter("tr")]
    if sum(len(row) > 1 for row in rows) < max(2, 0.5 * len(rows)):
        return []
    for element in table.iter("br", "p", "div"):
        element.tail = f" {element.tail or ''}"
    return [[single_spaced("".join(cell.itertext())) for cell in row] for row in rows]


def _with_bold_names(blocks: list[Block]) -> list[Block]:
    """Where paragraphs open with names in bold and no colon, each gets one. A bold question is not the guest's."""
    leads = Counter(block.partition(_LEAD)[0].strip() for block in blocks if isinstance(block, str) and _LEAD in block)
    names = {lead for lead in leads if len(lead) < 80 and (name := parse_name(lead)) and could_speak(name)}
    spoken = len(names) > 1 and any(leads[name] > 1 for name in names)
    texts = [block for block in blocks if isinstance(block, str)]
    labelled = spoken or any(parse_name(label[1]) for text in texts if (label := _LABEL.match(text)))
    result: list[Block] = []
    asks = False
    for block in reversed(blocks):  # A question may take several paragraphs.
        if isinstance(block, str):
            lead, mark, rest = block.partition(_LEAD)
            bare = spoken and mark and lead.strip() in names and re.match(r"\s+[^\s:(\[\d–—-]", rest + "\n.")
            bold = labelled and bool(mark) and not rest.strip() and ":" not in lead[:60] and not lead.startswith("#")
            asks = bold and ("?" in lead or (asks and is_stopped(lead.rstrip())))
            block = ">> " * asks + (f"{lead.rstrip()}:{rest}" if bare else lead + rest).replace(_LEAD, "")
        result.append(block)
    return result[::-1]
