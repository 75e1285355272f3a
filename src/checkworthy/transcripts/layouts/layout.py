"""What it takes to describe a publisher's layout."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from checkworthy.transcripts.speakers.labels import Form
from checkworthy.transcripts.speakers.turns import UNSETTLED

SENTENCE_START = r"(?:^[ \t]*|(?<=[.?!—\])] )|(?<=[.?!]  )|(?<=[.?!]['\"”] )|(?<=[.?!]'' )|(?<=-- )|(?<=… ))"


@dataclass(frozen=True)
class Layout:
    """What one kind of transcript has beyond the common labels. In its patterns, `^` and `$` match at each line."""

    name: str
    sign: str
    """The layout applies to a text in which this is found."""
    labels: tuple[Form, ...] = ()
    furniture: str | None = None
    """What is not speech and does not end a turn: page marks, stamps, notices."""
    narration: str | None = None
    """The reporter's account of what happened. It is not speech, and whoever speaks next may be someone else."""
    prepare: Callable[[str], str] | None = None
    """Rewrites the text, where patterns are not enough."""

    def fits(self, text: str) -> bool:
        """Whether the text shows the layout's sign."""
        return re.search(self.sign, text, re.M) is not None

    def clean(self, text: str) -> str:
        """The text with only labels, times and speech left."""
        if self.furniture:
            text = re.sub(self.furniture, " ", text, flags=re.M)
        if self.prepare:
            text = self.prepare(text)
        if self.narration:
            text = re.sub(f"{SENTENCE_START}(?:{self.narration})", f"{UNSETTLED} ", text, flags=re.M)
        return text
