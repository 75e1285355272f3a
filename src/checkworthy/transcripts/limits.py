"""How much one file may hold. A long day of parliament is about 1 MB of text and 8,000 sentences."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from checkworthy.errors import LimitError
from checkworthy.transcripts import options

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_TEXT_CHARS = 20_000_000
MAX_SENTENCES = 200_000
MAX_LINES = 1_000_000
MAX_CELLS = 10_000_000
MAX_JSON_CONTAINERS = 2_000_000
MAX_JSON_VALUES = 5_000_000
MAX_MARKUP_NODES = 1_000_000
MAX_DOCX_NODES = 2_000_000
MAX_SHEET_NODES = 20_000_000
MAX_ATTRIBUTES = 5_000
MAX_PARTS = 5_000
MAX_SCC_CHARS = 5_000_000
MAX_PDF_PAGES = 5_000
MAX_PDF_MEMORY = 500_000_000
MAX_PDF_SECONDS = 20

_Item = TypeVar("_Item")


def most_sentences() -> int:
    """The limit in force: the caller's, if that is below `MAX_SENTENCES`."""
    return min(options.current().max_sentences, MAX_SENTENCES)


def check_sentences(amount: int) -> None:
    """Refuse a file as soon as it is known to hold at least `amount` sentences, and that is too many."""
    check(amount, most_sentences(), "sentences")


def listed(sentences: Iterable[_Item]) -> list[_Item]:
    """All of them. Reading stops, and the file is refused, at the first past the limit."""
    taken = list(islice(sentences, most_sentences() + 1))
    check_sentences(len(taken))
    return taken


def markup_nodes(markup: bytes) -> int:
    """No fewer than the elements and attributes that a parser would build, counted without parsing."""
    return markup.count(b"<") - markup.count(b"</") + markup.count(b"=")


def check(amount: int, limit: int, unit: str) -> None:
    """Raise `LimitError`, naming the limit, if `amount` is past it."""
    if amount > limit:
        raise LimitError(f"Too large: the limit is {limit:,} {unit}. Split it into smaller files.")
