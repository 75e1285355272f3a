"""Bytes to text, and text to lines."""

import re

from checkworthy.charsets import text_of
from checkworthy.errors import InputError
from checkworthy.transcripts import limits

_CONTROL = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b]")
_COLOUR = re.compile(rb"\x1b\[[\d;]*[A-Za-z]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_FENCED = re.compile(r"\s*```\w*[ \t]*\n(.*\n)```\s*", re.DOTALL)


def decode(data: bytes | str) -> str:
    """The text, with every kind of line end made `\\n` and without control characters."""
    text = valid(data) if isinstance(data, str) else text_of(_COLOUR.sub(b"", data))
    if text is None:
        raise InputError("This is binary data, or text in an unusual encoding. Save it as UTF-8 text.")
    text = printable(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError(
            "The input is empty. Give a file with some text in it; if it was downloaded or exported, do that again."
        )
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    return text


def valid(text: str) -> str:
    """The same text, if it can be written as UTF-8."""
    if found := _SURROGATE.search(text):
        raise InputError(f"The text is not valid Unicode: it has a lone surrogate, U+{ord(found[0]):04X}.")
    return text


def printable(text: str) -> str:
    """Without control characters and a terminal's colour codes."""
    return _CONTROL.sub("", text)


def single_spaced(text: str) -> str:
    """Valid and printable text on one line."""
    return " ".join(valid(printable(text)).split())


def unfenced(text: str) -> str:
    """Without the code fence that text copied from a chat comes in."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced else text


def lines_of(text: str) -> list[str]:
    """The lines, split only at line feeds."""
    return text.removesuffix("\n").split("\n")
