"""What a transcript is made of."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from checkworthy.languages import word_count

_REASONS_NAMED = 4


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
    language: str | None = field(default=None, compare=False)
    """ISO 639-1, where it was given or is plain from the text."""


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Words of a file that are in no sentence, and why."""

    text: str
    reason: str


class Transcript(list[Sentence]):
    """A file's sentences in spoken order, with the account of what else was in it."""

    def __init__(
        self,
        sentences: Iterable[Sentence] = (),
        left_out: Iterable[LeftOut] = (),
        warnings: Iterable[str] = (),
        language: str | None = None,
    ) -> None:
        super().__init__(sentences)
        self.left_out = tuple(left_out)
        self.warnings = tuple(warnings)
        """Losses that have no words to show, such as scanned pages, and options that had no effect."""
        self.language = language
        """ISO 639-1, where it was given or is plain from the text."""

    @property
    def notice(self) -> str | None:
        """One line for the user on what was left out and who could not be named. None if there is nothing to say."""
        return " ".join(filter(None, (*self.warnings, self.left_out_notice, unsettled_notice(self)))) or None

    @property
    def left_out_notice(self) -> str | None:
        """How many words were left out, by reason. None if none were."""
        words: Counter[str] = Counter()
        for piece in self.left_out:
            words[piece.reason] += word_count(piece.text)
        return left_out_notice(words)


def left_out_notice(words: Counter[str]) -> str | None:
    """Tells the user how many words were left out for each reason. None if none were."""
    if not (total := words.total()):
        return None
    reasons = [f"{reason} ({count:,})" for reason, count in words.most_common(_REASONS_NAMED)]
    reasons += ["others"] * (len(words) > _REASONS_NAMED)
    named = ", ".join(reasons if len(words) > 1 else words)
    return f"Left out {total:,} word{'s' * (total > 1)}: {named}. `checkworthy read` shows what was left out."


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
