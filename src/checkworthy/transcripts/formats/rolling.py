"""Rolling captions show each line again in the cue after it. This gives each word once."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from checkworthy.transcripts.formats.cues import VOICE, Cue
from checkworthy.transcripts.sentences.stops import is_stopped

_FLASH = 0.06
_SCREEN = 100
_WORD = re.compile(r"<v[\s.][^<>]{0,300}>|</v>|(?:(?!</?v[\s.>])\S)+")
_ROLLING_SHARE = 0.4


class Screen:
    """What the last cue showed, and how often a cue has begun with it."""

    def __init__(self) -> None:
        self._lines: list[list[str]] = []
        self._changes = self._evidence = 0.0

    @property
    def rolls(self) -> bool:
        return self._evidence >= max(1.0, _ROLLING_SHARE * self._changes)

    def show(self, cue: Cue) -> int:
        """The number of words at the start of the cue that were on screen already, if these captions roll."""
        shown, lines = self._lines, [VOICE.sub(" ", line).split() for line in cue.lines]
        self._lines = lines
        old, new = [word for line in shown for word in line][-_SCREEN:], [word for line in lines for word in line]
        if not old or not new:
            return 0
        if _is_flash(cue) and old[-len(new) :] == new:
            self._evidence += 1
            return len(new)
        if lines == shown[-len(lines) :] and (len(lines) < len(shown) or lines[0] != lines[-1]):
            return len(new)
        self._changes += 1
        line_starts = set(accumulate(map(len, reversed(shown))))
        line_ends = set(accumulate(map(len, lines)))
        sizes = [size for size in range(min(len(old), len(new) - 1), 0, -1) if old[-size:] == new[:size]]
        if size := next((size for size in sizes if size in line_starts and size in line_ends), 0):
            self._evidence += 1 if size > 3 or not is_stopped(new[size - 1]) else 0.5
        elif size := next((size for size in sizes if size in line_starts or size > 2), 0):
            self._evidence += 0.5
        return size

    def fresh(self, cue: Cue, repeated: int) -> Cue:
        """The cue without its `repeated` words, if the captions have been seen to roll."""
        return Cue(cue.start, cue.end, _without(cue.lines, repeated)) if repeated and self.rolls else cue


def unrolled(cues: Sequence[Cue]) -> Iterator[Cue]:
    """The cues of a file, which is judged as a whole."""
    screen = Screen()
    repeats = [screen.show(cue) for cue in cues]
    return map(screen.fresh, cues, repeats)


def _is_flash(cue: Cue) -> bool:
    return cue.start is not None and cue.end is not None and cue.end - cue.start < _FLASH


def _without(lines: Sequence[str], size: int) -> list[str]:
    """The lines less their first `size` words. Voices stay, since they last to the end of the cue."""
    kept = []
    for line in lines:
        tokens = []
        for token in _WORD.findall(line):
            if size and not VOICE.fullmatch(token):
                size -= 1
            else:
                tokens.append(token)
        kept += [" ".join(tokens)] if tokens else []
    return kept
