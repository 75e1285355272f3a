"""How much one file may hold. A long day of parliament is about 1 MB of text and 8,000 sentences."""

from checkworthy.errors import LimitError

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_TEXT_CHARS = 20_000_000
MAX_SENTENCES = 200_000
MAX_LINES = 1_000_000
MAX_CELLS = 10_000_000
MAX_JSON_CONTAINERS = 2_000_000


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise LimitError(f"Too large: the limit is {limit:,} {unit}. Split it into smaller files.")
