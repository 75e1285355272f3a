"""What the caller said of the file being read, and its language, for the readers that need to know."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from checkworthy.languages import Language, describe, detect, language_code


@dataclass(slots=True)
class Options:
    """Those of one reading."""

    language: str | None = None
    """None until it is given or settled."""
    said_by: str | None = None
    max_sentences: int = sys.maxsize

    @classmethod
    def of(cls, language: str | None, said_by: str | None) -> "Options":
        """From what a user typed."""
        return cls(language_code(language) if language else None, " ".join((said_by or "").split()) or None)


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


def settle(texts: Sequence[str]) -> None:
    """Take the language of these texts for the file's, unless it has one."""
    if (options := _current.get()) and options.language is None:
        options.language = detect(texts)


def language() -> Language:
    """The words and habits of the language being read. Text too short to tell is read as English."""
    options = _current.get()
    return describe(options.language if options else None)
