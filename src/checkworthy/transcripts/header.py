"""The block above the first turn: title, date, participants and small print, which nobody said."""

import re
from collections.abc import Sequence

from checkworthy.transcripts.labels import Label
from checkworthy.transcripts.lexicon import DANGLING, HEADINGS, NAME_JOINERS, SPEECH, words
from checkworthy.transcripts.pieces import dangles
from checkworthy.transcripts.splitter import is_stopped
from checkworthy.transcripts.turns import survey_label

LONGEST_HEADER = 80

_SMALL_PRINT = re.compile(r"rush transcript|this (?:copy|transcript)|final form|rights reserved|^copyright|©", re.I)
_FIELD = re.compile(r"\W{0,3}((?:\w+ ){0,2}\w+)\*{0,2}:(?!\d)")
_CREDITED = words("moderator host anchor guest interviewer interviewee speaker participant reporter")
_LONGEST_HEADING = 14


def is_field(line: str) -> bool:
    """`Date: 14 October`."""
    field = _FIELD.match(line)
    return field is not None and not HEADINGS.isdisjoint(field[1].lower().split())


def is_credit(label: Label, following: str, *, among_fields: bool) -> bool:
    """`MODERATOR: Priya Rao, Channel 9` or `Eastfield Decides: Night One`, which look like turns."""
    credited = label.name.key in _CREDITED
    text = label.speech or (following if credited else "")
    parts = text.split()
    unfinished = dangles(text) or (label.speech and following[:1].islower())
    if label.form != "colon" or not parts or is_stopped(text) or unfinished or parts[0].lower() in SPEECH:
        return False
    if credited:
        return len(parts) > 1 and _is_title(parts[:2]) and not parts[0].endswith(",")
    titular = len(parts) > 1 and len(label.name.words) > 1
    return _is_title(parts) and not label.name.generic and (among_fields or titular)


def spoken_lines(lines: Sequence[str]) -> list[str]:
    """Of the lines before the first turn, those that hold sentences. The others become blank."""
    kept: list[str] = []
    dropping = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        parts = line.split()
        label = survey_label(line)
        heading = bool(parts) and _is_title(parts) and parts[-1].lower() in HEADINGS and not is_stopped(line)
        noise = (
            heading or _SMALL_PRINT.search(line[:300]) or (len(parts) < 30 and is_field(line) and not _is_prose(line))
        )
        noise = noise or (label and is_credit(label, following, among_fields=True))
        noise = noise or (dropping and (line.isupper() or not is_stopped(line)) and not _is_prose(line))
        titled = _is_title(parts) and not line.isupper() and (len(parts) > 3 or not is_stopped(line))
        running = line[:1].islower() or following[:1].islower() or len(parts) > _LONGEST_HEADING
        kept.append(line if not noise and not titled and (running or is_stopped(line) or _is_prose(line)) else "")
        dropping = bool(line and noise)
    return kept


def _is_prose(line: str) -> bool:
    return bool(re.search(r" [a-z]+ [a-z\d]+ [\w%]+[.?!](?: |$)", line))


def _is_title(parts: Sequence[str]) -> bool:
    return all(not word[0].islower() or word in NAME_JOINERS or word in DANGLING for word in parts)
