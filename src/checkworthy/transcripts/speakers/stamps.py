"""Time stamps among the words of a transcript."""

import re

from checkworthy.transcripts.clock import CLOCK

_RANGE = rf"(?P<start>{CLOCK}(?: ?[AP]M)?)(?: ?(?:-->|[-–]) ?(?P<end>{CLOCK}))?"
BRACKETED_TIME = re.compile(rf"[(\[]{_RANGE}[)\]]:?\s*(?:[-–] )?")
BARE_TIME = re.compile(rf"{_RANGE}(?:$|\s+(?:[-–|] )?)")
STAMP = re.compile(rf"[(\[]?{CLOCK}[)\]]?:?")
# Inside a sentence, `(3:16)` may have been spoken, and `[3:16]` or `(03:16)` was not.
BEFORE_STAMP = re.compile(rf"(?<=\s)(?=\[{CLOCK}(?: ?(?:-->|[-–]) ?{CLOCK})?\]|\((?:\d+:\d\d:\d\d|\d\d:\d\d)\))")


def without_lead(line: str) -> str:
    """The line from where a label would begin, after any marker or time."""
    line = line.lstrip(">-# ")
    time = BRACKETED_TIME.match(line) or BARE_TIME.match(line)
    return line[time.end() :] if time else line
