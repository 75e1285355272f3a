"""One JSON object to a line."""

import json
from typing import Any

from checkworthy.reports.report import Report

# JSON allows these raw, but some readers break lines at them and some terminals obey them.
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def render(report: Report) -> bytes:
    """Each result as the HTTP API gives it. An assignment sheet adds `assignee`, `note` and its other parts."""
    empty = dict.fromkeys(report.assignment_parts(), "")
    return b"".join(
        line(result.to_dict() | empty | (given.filled() if given else {})) for result, given in report.assigned()
    )


def line(record: Any) -> bytes:
    """One record, with its line break."""
    return (json.dumps(record, ensure_ascii=False).translate(_ESCAPES) + "\n").encode()
