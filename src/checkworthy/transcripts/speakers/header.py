"""The block above the first turn: title, date, participants and small print, which nobody said."""

import re
from collections.abc import Sequence

from checkworthy.transcripts.sentences.segments import dangles
from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.labels import Label
from checkworthy.transcripts.speakers.lexicon import DANGLING, HEADINGS, NAME_JOINERS, SPEECH, words
from checkworthy.transcripts.speakers.turns import survey_label

LONGEST_HEADER = 80

_SMALL_PRINT = re.compile(r"rush transcript|this (?:copy|transcript)|final form|rights reserved|^copyright|©", re.I)
_FIELD = re.compile(r"\W{0,3}((?:\w+ ){0,2}\w+)\*{0,2}:(?!\d)")
_CREDITED = words("moderator host anchor guest interviewer interviewee speaker participant reporter")
_PROSE = re.compile(r" [a-z]+ [a-z\d]+ [\w%]+[.?!](?: |$)")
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
    unfinished = dangles(text) or text.endswith(("-", "—")) or (label.speech and following[:1].islower())
    spoken = any(word in SPEECH and word not in ("at", "on", "to", "with", "by", "as") for word in text.lower().split())
    if label.form != "colon" or not parts or is_stopped(text) or unfinished or spoken:
        return False
    if credited:
        return len(parts) > 1 and _is_title(parts[:2]) and not parts[0].endswith(",")
    titular = len(parts) > 1 and len(label.name.words) > 1 and (label.name.case == "upper") == text.isupper()
    return _is_title(parts) and not label.name.generic and (among_fields or titular)


def spoken_lines(lines: Sequence[str]) -> list[str]:
    """Of the lines before the first turn, those that may hold speech. The others become blank."""
    kept: list[str] = []
    noise = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        runs_on = noise and (line.isupper() or not is_stopped(line)) and not _PROSE.search(line)
        noise = bool(line) and (runs_on or _is_small_print(line, following))
        kept.append(line if not noise and _may_be_speech(line, following) else "")
    return kept


def _is_small_print(line: str, following: str) -> bool:
    parts, label = line.split(), survey_label(line)
    if len(parts) > 40:
        return False
    heading = _is_title(parts) and parts[-1].lower() in HEADINGS
    credit = label is not None and is_credit(label, following, among_fields=True)
    return heading or credit or bool(_SMALL_PRINT.search(line)) or (is_field(line) and not _PROSE.search(line))


def _may_be_speech(line: str, following: str) -> bool:
    parts = line.split()
    if is_stopped(line) or line[:1].islower() or following[:1].islower() or len(parts) > _LONGEST_HEADING:
        return True
    return bool(_PROSE.search(line)) or (
        not _is_title(parts) and len(parts) > 3 and HEADINGS.isdisjoint(line.lower().split())
    )


def _is_title(parts: Sequence[str]) -> bool:
    return all(not word[0].islower() or word in NAME_JOINERS or word in DANGLING for word in parts)
