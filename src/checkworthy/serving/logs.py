"""One JSON object to a line on standard error, with none of the users' text.

An exception's message, or a library's warning, can quote the input that caused it. So an exception is logged as its
type and frames, and a record from a logger that is not known to be safe as its origin only.
"""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

_SAFE_LOGGERS = ("checkworthy", "bentoml", "circus", "uvicorn.error")


class JsonFormatter(logging.Formatter):
    """Writes a record, with its `fields`, as one line of JSON."""

    def format(self, record: logging.LogRecord) -> str:
        safe = record.name.startswith(_SAFE_LOGGERS)
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage() if safe else f"withheld, from {record.pathname}:{record.lineno}",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line["exception"] = type(error).__name__
            line["frames"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
        return json.dumps(line)


def configure() -> None:
    """Send every logger of this process through the formatter."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for name in _SAFE_LOGGERS:
        logger = logging.getLogger(name)
        logger.handlers.clear()
        logger.propagate = True
        logger.setLevel(logging.INFO if name == "checkworthy" else logging.WARNING)
