"""What a label can turn out to be, and what is known of the place where it stands."""

from dataclasses import dataclass
from enum import Enum, auto

from checkworthy.transcripts.sentences.segments import dangles, ends_sentence


class Verdict(Enum):
    """What a label turns out to be."""

    SPEAKER = auto()
    DOUBT = auto()
    SPEECH = auto()


SPEAKER, DOUBT, SPEECH = Verdict


@dataclass(frozen=True, slots=True)
class Place:
    """Where a label stands."""

    before: str
    """The last words of speech."""
    speaker: str | None
    adjacent: bool
    """No blank line or direction lies between."""
    announced: bool = False
    """`>>`, a dash or a time stamp came first."""
    inline: bool = False
    """It is not at the start of a line."""
    wrapped: bool = False
    """It starts a line, but the line before was full."""
    in_list: bool = False
    """The item before it was read out as a figure."""
    list_follows: bool = False
    on_screen: bool = False
    """The words before it were shown and not spoken."""

    @property
    def unfinished(self) -> bool:
        """The sentence before it has not ended."""
        return self.adjacent and not self.announced and not ends_sentence(self.before)

    @property
    def dangling(self) -> bool:
        """The sentence before it cannot end there."""
        return self.unfinished and dangles(self.before)
