"""XML and HTML as trees, within limits. An entity may stand only for a character or so, and nothing is fetched."""

import re
from typing import Any

from checkworthy.errors import InputError, LimitError
from checkworthy.transcripts import limits

Element = Any

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]{0,200}>")
_CHARACTER_ENTITY = re.compile(r"""<!ENTITY\s{1,40}\w{1,40}\s{1,40}(["'])(?:&#\w{1,8};|[^&<%"']){0,8}\1\s{0,40}>""")
_TOO_DEEP = "Too large: its markup is nested too deeply. Save it as text."


def parse_xml(text: str) -> Element:
    """The root element."""
    from lxml import etree

    declared = text.count("<!ENTITY")
    if declared != len(_CHARACTER_ENTITY.findall(text)):
        raise InputError("This XML declares entities that are more than a character. Save it without them.")
    resolved = "internal" if declared else False
    parser = etree.XMLParser(resolve_entities=resolved, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(_measured(text), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise LimitError(_TOO_DEEP) from error
        raise InputError(f"This XML is damaged: {error.msg}.") from error


def parse_html(text: str) -> Element:
    """The root element of a page, or of a fragment put into one."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_measured(text), parser)
    if any("depth" in error.message for error in parser.error_log):  # libxml2 would drop the rest in silence.
        raise LimitError(_TOO_DEEP)
    return etree.Element("html") if root is None else root


def local_name(name: object) -> str:
    """A tag or an attribute's name without its namespace."""
    return name.rpartition("}")[2] if isinstance(name, str) else ""


def _measured(text: str) -> bytes:
    data = _DECLARATION.sub("", text, 1).encode()  # The encoding that it declares has been dealt with.
    limits.check(limits.markup_nodes(data), limits.MAX_MARKUP_NODES, "elements and attributes")
    if re.search(rb"<\w[^<>]{20000}", data):  # libxml2 compares each attribute of a tag with all before it.
        longest = max(
            len(re.findall(rb"\s\w", re.sub(rb'"[^"]*"', b"", tag))) for tag in re.findall(rb"<\w[^<>]{20000,}", data)
        )
        limits.check(longest, limits.MAX_ATTRIBUTES, "attributes in one tag")
    return data
