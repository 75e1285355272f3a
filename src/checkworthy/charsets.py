"""Bytes to text."""

import chardet

# What Windows, macOS and spreadsheets save the models' languages in. A wider choice misreads short files.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1254", "cp1256", "mac-roman"),
]


def text_of(data: bytes) -> str | None:
    """None for binary data."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        return data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        return None
