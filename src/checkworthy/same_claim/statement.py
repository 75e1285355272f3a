"""What is compared."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Statement:
    """A text, with what it takes to know whom its "I", "our" or "he" stands for."""

    text: str
    speaker: str | None = None
    source: str | None = None
    """Anything that is equal only for sentences of one transcript."""
    language: str | None = None
    """ISO 639-1. None is taken for English."""

    @property
    def plain(self) -> str:
        """Equal for texts that are the same word for word."""
        return " ".join(self.text.casefold().replace("’", "'").split()).rstrip(".!。")
