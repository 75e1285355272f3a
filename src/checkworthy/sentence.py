"""What a transcript is made of."""

from collections.abc import Iterable, Mapping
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
    speaker_unsettled: bool = False
    """`speaker` is None because someone else may have begun to speak, and the file does not settle it."""


def unsettled_notice(sentences: Iterable[Sentence]) -> str | None:
    """Tells the user how many sentences lost their speaker to a doubtful change of speaker. None if none did."""
    unsettled = [sentence for sentence in sentences if sentence.speaker_unsettled]
    if not unsettled:
        return None
    first = unsettled[0]
    opening = first.text if len(first.text) <= 60 else first.text[:60].rsplit(" ", 1)[0] + "…"
    place = f"index {first.index}"
    if first.start_time is not None:
        minutes, seconds = divmod(int(first.start_time), 60)
        place += f", {minutes // 60}:{minutes % 60:02d}:{seconds:02d}"
    count, which = (
        ("1 sentence has", "It") if len(unsettled) == 1 else (f"{len(unsettled):,} sentences have", "The first")
    )
    return f"{count} no speaker, because a change of speaker could not be settled. {which} is at {place}: “{opening}”"
