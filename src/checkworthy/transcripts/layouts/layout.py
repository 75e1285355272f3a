"""What it takes to describe a publisher's layout."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from checkworthy.transcripts import account
from checkworthy.transcripts.options import language
from checkworthy.transcripts.speakers.labels import WINDOW, Form, find_label
from checkworthy.transcripts.speakers.turns import UNSETTLED

_SENTENCE_START = r"(?:^[ \t]*|(?<=[.?!—\])] )|(?<=[.?!]  )|(?<=[.?!]['\"”] )|(?<=[.?!]'' )|(?<=-- )|(?<=… ))"


@dataclass(frozen=True)
class Layout:
    """What one kind of transcript has beyond the common labels. In its patterns, `^` and `$` match at each line."""

    name: str
    signs: Sequence[str]
    """The layout applies to a text in which one is found. One that begins with fixed letters is found fastest."""
    labels: tuple[Form, ...] = ()
    furniture: str | None = None
    """What is not speech and does not end a turn: page marks, stamps, notices."""
    narration: str | None = None
    """The reporter's account of what happened. It is not speech, and whoever speaks next may be someone else."""
    prepare: Callable[[str], str] | None = None
    """Rewrites the text, where patterns are not enough."""
    removes: str | None = None
    """Why the words that `prepare` drops are left out. None if it drops only markup."""
    languages: Collection[str] | None = ("en",)
    """Those that it is written in. None for any."""

    def fits(self, text: str) -> bool:
        """Whether the text shows the layout's sign."""
        spoken = self.languages is None or language().code in self.languages
        return spoken and any(re.search(sign, text, re.M) for sign in self.signs)

    def clean(self, text: str) -> str:
        """The text with only labels, times and speech left."""
        if self.furniture:
            text = re.sub(self.furniture, _without_furniture, text, flags=re.M)
        if self.prepare:
            text = account.rewritten(text, self.prepare, self.removes)
        if self.narration:
            run = f"{_SENTENCE_START}(?:{self.narration})(?:\\s(?:{self.narration})){{0,9}}"
            text = re.sub(run, self._without_narration, text, flags=re.M)
        return text

    def _without_narration(self, found: re.Match[str]) -> str:
        """A speaker may say the same words. They are narration only as a paragraph, or right before a label."""
        text, after = found.string, found.string[found.end() : found.end() + WINDOW]
        opens = not text[max(0, found.start() - 1) : found.start()].strip("\n")
        label = None if after.startswith("\n\n") else find_label(" ".join(after.split()), self.labels)
        alone = opens and not after.partition("\n")[0].strip()
        if alone or found[0].endswith("follows:") or (label and label.is_marked):
            account.leave_out(found[0], account.NARRATION)
            return f"{UNSETTLED} "
        paragraph = opens and not text[max(0, found.start() - 2) : found.start()].strip()
        return f"{UNSETTLED} {found[0]}" if paragraph else found[0]


def _without_furniture(found: re.Match[str]) -> str:
    account.leave_out(found[0], account.FURNITURE)
    return " "
