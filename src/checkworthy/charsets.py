"""Bytes to text."""

import re
from contextlib import suppress

# What Windows, macOS and spreadsheets save the models' languages in. A wider choice misreads short files.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "gb18030", "cp932", "cp949"),
]
# Windows' apostrophe is Mac Roman's í, and in a short file `Itís` is as likely to chardet as `It’s`.
_WINDOWS_APOSTROPHE = re.compile(rb"\x92(?:(?:[stdm]|re|ve|ll)\b|[A-Z]|(?<=s.)\s)")
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x1f]")
"""Binary data and UTF-16 have them, and may be valid UTF-8 by chance."""


def text_of(data: bytes) -> str | None:
    """None for binary data."""
    if not _CONTROLS.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    choice = _ENCODINGS if _WINDOWS_APOSTROPHE.search(data) else [*_ENCODINGS, "mac-roman"]
    encoding = chardet.detect(data, include_encodings=choice, max_bytes=len(data) + 1)["encoding"]
    try:
        return data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        return None
