"""What the caller said of the file being read, and its language, for the readers that need to know."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class Options:
    """Those of one reading."""

    language: str | None = None
    said_by: str | None = None


_current: ContextVar[Options | None] = ContextVar("options", default=None)


@contextmanager
def in_force(options: Options) -> Iterator[Options]:
    """Every reader inside the block sees these options."""
    token = _current.set(options)
    try:
        yield options
    finally:
        _current.reset(token)


def current() -> Options:
    """The options in force, or the defaults."""
    return _current.get() or Options()
