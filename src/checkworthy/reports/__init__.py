"""Results as files to read, filter and pass on."""

from collections.abc import Iterable
from importlib import import_module

from checkworthy.errors import InputError
from checkworthy.reports.report import Assignment, Report
from checkworthy.results import Result
from checkworthy.shortlist.context import with_context

__all__ = ["FORMATS", "MEDIA_TYPES", "Assignment", "Report", "render", "render_report"]

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
}
FORMATS = tuple(MEDIA_TYPES)
"""Each is also a file suffix, and the name of the module here that writes it."""


def render(
    results: Iterable[Result],
    format: str,
    *,
    title: str,
    model: str,
    threshold: float,
    note: str | None = None,
    posts: bool = False,
    transcript: Iterable[Result] = (),
    assignments: Iterable[Assignment] = (),
) -> bytes:
    """The content of a file in one of `FORMATS`. `Report` describes `note`, `posts` and `assignments`.

    Rows keep the order given. The HTML report ranks its claims by score, unless they are assigned or are a shortlist's
    entries. `transcript` has every sentence, and gives its context to each result that has none.
    """
    results, transcript, assignments = list(results), list(transcript), list(assignments)
    if transcript:
        results = with_context(results, transcript, posts)
    shortlist = bool(assignments) or (bool(results) and all(result.priority is not None for result in results))
    return render_report(Report(results, title, model, threshold, note, posts, shortlist, assignments), format)


def render_report(report: Report, format: str) -> bytes:
    """As `render`, for a report that is already put together."""
    if format not in FORMATS:
        raise InputError(f"Unknown format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    content: bytes = import_module(f"{__name__}.{format}").render(report)
    return content
