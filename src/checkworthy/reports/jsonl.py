"""One JSON object to a line."""

import json
from typing import Any

from checkworthy.reports.report import Report

# JSON allows these raw, but some readers break lines at them and some terminals obey them.
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def render(report: Report) -> bytes:
    return b"".join(line(({"file": file} if file else {}) | result.to_dict()) for file, result in report.entries())


def line(record: Any) -> bytes:
    return (json.dumps(record, ensure_ascii=False).translate(_ESCAPES) + "\n").encode()
