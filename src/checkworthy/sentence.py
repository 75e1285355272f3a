"""What a transcript is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence, with who said it and when (in seconds), where the file tells."""

    index: int
    text: str
    speaker: str | None = None
    start_time: float | None = None
    end_time: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """The other columns of the table row that the sentence came from."""
