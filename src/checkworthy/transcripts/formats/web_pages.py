"""Saved web pages and articles: the paragraphs and tables of the main text, without the site around it.

Libraries that extract articles discard short paragraphs, `<cite>` and `<time>`, which is where transcripts keep
their speakers. So lxml parses, and only what the page itself marks as its surroundings is left out.
"""

import email
import email.policy
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from checkworthy.errors import InputError
from checkworthy.transcripts.clock import CLOCK
from checkworthy.transcripts.formats.decoding import decode, printable
from checkworthy.transcripts.formats.markup import Element, parse_html
from checkworthy.transcripts.speakers.labels import find_label
from checkworthy.transcripts.speakers.lexicon import words
from checkworthy.transcripts.speakers.names import could_speak, parse_name

Block = str | list[list[str]]

_UNSHOWN = words("head script style template noscript svg iframe object video audio select textarea button dialog rt")
_SURROUNDINGS = words("nav aside footer form figcaption menu")
_BLOCKS = words("""
    p div section article main header footer aside nav body h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre table tr
    caption figure figcaption hr address center details summary form
""")
_SITE = re.compile(
    r"(?:^|[\s_-])(?:cookies?|consent|newsletter|subscribe|share|sharing|social|related|recommended|comments|promo|ads?"
    r"|advert\w*|sidebar|navbar|nav|navigation|menu|breadcrumbs?|footer|masthead|byline|banner|contentinfo"
    r"|complementary|sr-only|visually-hidden|screen-reader-text)(?:$|[\s_-])",
    re.I,
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_LEAD = "\x03"  # After bold words that open a paragraph.


def read_page(text: str) -> list[Block]:
    """The page's paragraphs, and the rows of its tables of data, in order."""
    from lxml import etree

    root = parse_html(text)
    etree.strip_elements(root, *_UNSHOWN, with_tail=False)
    return _with_bold_names(_blocks(_main(root, _prune(root))))


def page_in_archive(text: str) -> str:
    """The HTML in a page saved as a single file (MHTML)."""
    part = email.message_from_string(text, policy=email.policy.default).get_body(("html",))
    content = part.get_payload(decode=True) if part else None
    if not isinstance(content, bytes):
        raise InputError("This is a MIME message with no web page in it. Save it as text.")
    return decode(content)


def _prune(root: Element) -> dict[Element, int]:
    """Empty what belongs to the site. Returns how much text, links aside, each element that has any is left with."""
    sizes = _sizes(root)
    for element, size in list(sizes.items()):
        names = " ".join(element.get(name, "") for name in ("class", "id", "role"))
        site = (
            element.tag in _SURROUNDINGS or _SITE.search(names) or (element.tag == "header" and _is_masthead(element))
        )
        hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
        speech = "transcript" in names.lower() or "speaker" in names.lower()
        if (site or hidden) and not speech and size < 0.5 * sizes[root]:  # A page may wrap itself in `has-sidebar`.
            element.clear(keep_tail=True)
    return _sizes(root)


def _is_masthead(header: Element) -> bool:
    return header.find(".//h1") is not None or header.find(".//nav") is not None or header.getparent().tag == "body"


def _sizes(root: Element) -> dict[Element, int]:
    from lxml import etree

    sizes: dict[Element, int] = {root: 0}
    totals = [0]
    for event, element in etree.iterwalk(root, ("start", "end")):
        if event == "start":
            totals.append(len((element.text or "").strip()))
            continue
        total = totals.pop()
        if total:
            sizes[element] = 0 if element.tag == "a" else total
        totals[-1] += (element.tag != "a" and total) + len((element.tail or "").strip())
        if element.tag != "a" and not total and element.find("a") is not None:
            sizes[element] = 0
    return sizes


def _main(root: Element, sizes: dict[Element, int]) -> Element:
    """The innermost element that holds most of the text, and outside which nobody speaks."""
    element = root
    while children := [child for child in element if sizes.get(child)]:
        largest = max(children, key=sizes.__getitem__)
        marked = largest.tag in ("body", "main", "article") or largest.get("itemprop") == "articleBody"
        beside = [element.text, *(child.tail for child in element)]
        beside += [text for child in children if child is not largest for text in child.itertext()]
        alike = (
            sum(child.tag == largest.tag == "article" for child in children) > 1
            and sizes[largest] < 0.7 * sizes[element]
        )
        holds_turns = (
            largest.tag in ("div", "section", "table", "tbody", "tr", "td") and _labels(largest.itertext()) > 2
        )
        share = 0.4 if marked else 0.8 if holds_turns else 1.0
        if sizes[largest] < share * sizes[element] or alike or largest.tag not in _BLOCKS | {"tbody", "td"}:
            break
        if _labels(beside) and sizes[largest] < sizes[element]:
            break
        element = largest
    return element


def _labels(texts: Iterable[str | None]) -> int:
    labels = (find_label(text.strip()) for text in islice(texts, 2000) if text and ":" in text[:100])
    return sum(label is not None and label.kind in ("colon", "timed") and label.style != "lower" for label in labels)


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
        parts.clear()
        own = False

    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag, step = element.tag, 1 if event == "start" else -1
        if tag in _BLOCKS:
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
    if table.find(".//table") is not None:
        return []
    rows = [row.xpath("td|th") for row in table.iter("tr")]
    if sum(len(row) > 1 for row in rows) < max(2, 0.5 * len(rows)):
        return []
    for element in table.iter("br", "p", "div"):
        element.tail = f" {element.tail or ''}"
    return [[printable(" ".join("".join(cell.itertext()).split())) for cell in row] for row in rows]


def _with_bold_names(blocks: list[Block]) -> list[Block]:
    """Where paragraphs open with names in bold and no colon, each gets one."""
    leads = Counter(block.partition(_LEAD)[0].strip() for block in blocks if isinstance(block, str) and _LEAD in block)
    names = {lead for lead in leads if len(lead) < 80 and (name := parse_name(lead)) and could_speak(name)}
    spoken = len(names) > 1 and any(leads[name] > 1 for name in names)
    result: list[Block] = []
    for block in blocks:
        if isinstance(block, str):
            lead, mark, rest = block.partition(_LEAD)
            bare = spoken and mark and lead.strip() in names and re.match(r"\s+[^\s:(\[\d]", rest + "\n.")
            block = f"{lead.rstrip()}:{rest}" if bare else lead + rest
            block = block.replace(_LEAD, "")
        result.append(block)
    return result
