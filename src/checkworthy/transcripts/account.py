"""The rule that nothing vanishes: each word of a file's text is in a sentence, in a label, or left out with a reason.

Readers report here as they go. Whatever a reader announced with `expect` and then neither said nor reported is found
when the account is closed, and listed as unexplained.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from checkworthy.languages.scripts import UNSPACED
from checkworthy.sentence import LeftOut

HEADER = "title or header"
HEADING = "headings"
DIRECTION = "stage directions"
FURNITURE = "page furniture"
NARRATION = "the reporter's narration"
ON_SCREEN = "on-screen text"
TRAILER = "closing matter"
UNEXPLAINED = "unexplained"

_WORD = re.compile(rf"[^\W_{UNSPACED}]+|[^\W_]")


class Account:
    """What became of one file's text."""

    def __init__(self) -> None:
        self.left_out: list[LeftOut] = []
        self.warnings: dict[str, None] = {}
        self.expected: list[str] = []
        self.labels: list[str] = []

    def close(self, spoken: Iterable[str]) -> list[LeftOut]:
        """All that was left out, with the expected lines whose words turned up nowhere."""
        if not self.expected:
            return self.left_out
        lost = _lost(self.expected, [*spoken, *self.labels, *(piece.text for piece in self.left_out)])
        return [*self.left_out, *(LeftOut(words, UNEXPLAINED) for words in lost)]


def _lost(before: list[str], after: list[str]) -> Iterator[str]:
    """The runs of lines that were lost whole, and then the words that were lost from others."""
    tokens = Counter(" ".join(before).split())
    tokens.subtract(Counter(" ".join(after).split()))
    lost = Counter(_WORD.findall(" ".join(tokens.elements()))) - Counter(_WORD.findall(" ".join((-tokens).elements())))
    if not lost:
        return
    kept, run = {line.strip() for text in after for line in text.split("\n")}, []
    for line in [*filter(None, map(str.strip, "\n".join(before).split("\n"))), ""]:
        words = _WORD.findall(line)
        if words and words[0] in lost and line not in kept and all(lost[w] >= n for w, n in Counter(words).items()):
            lost.subtract(words)
            run.append(line)
        elif run:
            yield " ".join(run)
            run = []
    if rest := " ".join(lost.elements()):
        yield rest


_current: ContextVar[Account | None] = ContextVar("account", default=None)


@contextmanager
def opened() -> Iterator[Account]:
    """Reports inside the block go to a new account. A trial reading opens one and throws it away."""
    account = Account()
    token = _current.set(account)
    try:
        yield account
    finally:
        _current.reset(token)


def expect(text: str) -> None:
    """Every word of this text is to be accounted for."""
    if account := _current.get():
        account.expected.append(text)


def label(text: str) -> None:
    """These words were understood, and are no speech: a speaker's label, a time, a line number, markup."""
    if account := _current.get():
        account.labels.append(text)


def leave_out(text: str, reason: str) -> None:
    """These words go into no sentence. `reason` names their kind, as in "12 words of page furniture"."""
    if (account := _current.get()) and _WORD.search(text):
        account.left_out.append(LeftOut(" ".join(text.split()), reason))


def rewritten(text: str, rewrite: Callable[[str], str], reason: str | None) -> str:
    """The text after `rewrite`. The words that it drops are left out for the reason or, without one, were markup."""
    account = _current.get()
    reported = len(account.left_out) if account else 0
    result = rewrite(text)
    if account and result != text:
        for words in _lost([text], [result, *(piece.text for piece in account.left_out[reported:])]):
            if reason:
                leave_out(words, reason)
            else:
                label(words)
    return result


def warn(message: str) -> None:
    """Tell the user, in a whole sentence, of a loss that has no words to show, such as a scanned page."""
    if account := _current.get():
        account.warnings[message] = None
