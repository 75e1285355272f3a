"""Reads a desk's archive of fact-checks. docs/archives.md describes the formats."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from checkworthy.errors import InputError
from checkworthy.fact_checks.archives.archive import Archive
from checkworthy.fact_checks.archives.claim_review import json_rows
from checkworthy.fact_checks.archives.dates import DateOrder
from checkworthy.fact_checks.archives.pages import page_rows
from checkworthy.fact_checks.archives.rows import Row, table_rows
from checkworthy.transcripts import limits
from checkworthy.transcripts.formats.decoding import decode, unfenced
from checkworthy.transcripts.formats.office import is_office, read_sheets
from checkworthy.transcripts.tables.grid import find_separator, parse_grid

__all__ = ["MAX_FILE_BYTES", "SUFFIXES", "Archive", "DateOrder", "read_archive"]

MAX_FILE_BYTES = 500_000_000
SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".jsonld", ".html", ".htm")
"""The files that are read from a folder. One that is named is read whatever its suffix."""
_PAGES = (".html", ".htm")
_NOTHING_FOUND = re.compile(rb"\s*(?:\{\s*\}|\[\s*\])\s*")


def read_archive(
    paths: Iterable[str | Path],
    *,
    claim_column: str | None = None,
    dates: DateOrder | None = None,
    site: str | None = None,
) -> Archive:
    """The fact-checks in files and folders, with notes on what could not be used.

    `dates` settles 03/04/2024 where a file's other dates do not. `site` is the address that links such as
    "/checks/12" start from. Raises `InputError` if there is no fact-check, and for any file that cannot be read,
    since an index that was updated without it would lose that file's fact-checks.
    """
    archive = Archive(dates, site)
    for path in map(Path, paths):
        for file in _files_in(path) if path.is_dir() else [path]:
            try:
                rows = list(_rows(file, claim_column))
                _check_holds_claims(file, rows)
            except InputError as error:
                remedy = "" if file is path else " Mend this file, or move it out of the folder."
                raise type(error)(f"{file}: {error}{remedy}") from error
            archive.add(str(file), rows or [Row("", problem="It holds no ClaimReview and no rows of claims.")])
    if not archive.fact_checks:
        raise InputError("\n".join(["No fact-check was found.", *archive.skipped[:10]]))
    return archive


def _check_holds_claims(path: Path, rows: list[Row]) -> None:
    """A failed download leaves a header or an error message. But a site has other pages, and a search may find none."""
    if any(row.values.get("claim") for row in rows) or (not rows and path.suffix.lower() in _PAGES):
        return
    if path.stat().st_size < 100 and _NOTHING_FOUND.fullmatch(path.read_bytes()):
        return
    reason = f" At {rows[0].where}: {rows[0].problem or 'It has no claim.'}" if rows else ""
    if rows and rows[0].unused:
        reason += f" Name its key with --claim-column: {', '.join(name[:30] for name in rows[0].unused[:12])}."
    raise InputError(f"No fact-check was found in it.{reason}")


def _files_in(folder: Path) -> list[Path]:
    """Without hidden files, a spreadsheet's lock files, and an index that is kept among them."""
    try:
        found = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~$", "__MACOSX"))]
    except OSError as error:
        raise InputError(f"{folder}: Cannot be read: {error.strerror}.") from error
    if (folder / "vectors.npy") in found:
        return []
    inner = (_files_in(path) if path.is_dir() and not path.is_symlink() else [path] for path in found)
    return [path for paths in inner for path in paths if path.suffix.lower() in SUFFIXES]


def _rows(path: Path, claim_column: str | None) -> Iterator[Row]:
    try:
        limits.check(path.stat().st_size, MAX_FILE_BYTES, "bytes")
        data = path.read_bytes()
    except OSError as error:
        fetches = " No address is fetched: save the page first." if str(path).startswith(("http:", "https:")) else ""
        raise InputError(f"Cannot be read: {error.strerror}.{fetches}") from error
    if is_office(data):
        return table_rows(read_sheets(data), claim_column)
    text = unfenced(decode(data))
    opening, suffix = text[:1000].lstrip()[:1], path.suffix.lower()
    if opening == "<" or suffix in _PAGES:
        return page_rows(text)
    if opening == "{" or (opening == "[" and suffix not in (".csv", ".tsv")) or "json" in suffix:
        return json_rows(text, claim_column)
    return table_rows([parse_grid(text, find_separator(text, declared=True))], claim_column)
