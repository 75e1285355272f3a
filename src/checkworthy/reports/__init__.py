"""Results as files to read, filter and pass on."""

from collections.abc import Iterable
from importlib import import_module

from checkworthy.errors import InputError
from checkworthy.reports.report import Report
from checkworthy.results import Result

__all__ = ["FORMATS", "MEDIA_TYPES", "Report", "render", "render_report"]

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
}
FORMATS = tuple(MEDIA_TYPES)
"""Each is also a file suffix, and the name of the module here that writes it."""


def render(results: Iterable[Result], format: str, *, title: str, model: str, threshold: float) -> bytes:
    """The content of a file in one of `FORMATS`. Rows keep the order given; the HTML report ranks its claims."""
    return render_report(Report(list(results), title, model, threshold), format)


def render_report(report: Report, format: str) -> bytes:
    if format not in FORMATS:
        raise InputError(f"Unknown format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    content: bytes = import_module(f"{__name__}.{format}").render(report)
    return content
