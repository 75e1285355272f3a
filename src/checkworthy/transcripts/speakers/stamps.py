"""Time stamps among the words of a transcript."""

import re

from checkworthy.transcripts.clock import CLOCK

_SECONDS = r"\d{1,5}\.\d{1,3} ?s?"  # As recognisers print them: `[0.00s -> 4.50s]`.
_TO = r" {0,3}(?:--?>|[-–→]) {0,4}"
BRACKETED_TIME = re.compile(
    rf"(?:\(|\[ {{0,4}})(?P<start>{CLOCK}(?: ?[AP]M)?|(?<!\(){_SECONDS}(?={_TO}\d))"
    rf"(?:{_TO}(?P<end>{CLOCK}|{_SECONDS}))?[)\]]:?\s*(?:[-–] )?"
)
BARE_TIME = re.compile(rf"(?P<start>{CLOCK}(?: ?[AP]M)?)(?:{_TO}(?P<end>{CLOCK}))?(?:$|\s+(?:[-–|] )?)")
STAMP = re.compile(rf"[(\[]?{CLOCK}[)\]]?:?")
# Inside a sentence, `(3:16)` may have been spoken, and `[3:16]` or `(03:16)` was not.
BEFORE_STAMP = re.compile(rf"(?<=\s)(?=\[{CLOCK}(?:{_TO}{CLOCK})?\]|\((?:\d+:\d\d:\d\d|\d\d:\d\d)\))")


def without_lead(line: str) -> str:
    """The line from where a label would begin, after any marker or time."""
    line = line.lstrip(">-# ")
    time = BRACKETED_TIME.match(line) or BARE_TIME.match(line)
    return line[time.end() :] if time else line
