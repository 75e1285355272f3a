"""The block above the first turn: title, date, participants and small print, which nobody said."""

import re
from collections.abc import Sequence

from checkworthy.transcripts.labels import Label
from checkworthy.transcripts.lexicon import DANGLING, HEADINGS, NAME_JOINERS
from checkworthy.transcripts.splitter import is_stopped
from checkworthy.transcripts.turns import survey_label

LONGEST_HEADER = 80

_SMALL_PRINT = re.compile(
    r"rush transcript|this (?:is a |copy |transcript)|final form|all rights reserved|copyright|©|^(?:and )?may be updated",
    re.I,
)
_FIELD = re.compile(r"[*\W]{0,3}((?:\w+ ){0,2}\w+)\*{0,2}:(?!\d)")
_CREDIT = ("moderator", "host", "anchor", "guest", "interviewer", "interviewee", "speaker", "participant", "reporter")


def is_credit(label: Label, following: str) -> bool:
    """`MODERATOR: Priya Rao, Channel 9` or `Eastfield Decides: Night One`, which look like turns."""
    listed = label.name.key in _CREDIT
    text = label.speech or (following if listed else "")
    words = text.split()
    if label.form != "colon" or len(words) < 2 or is_stopped(text) or (label.speech and following[:1].islower()):
        return False
    if listed:
        return words[0][0].isupper() and words[1][0].isupper() and words[0][-1] != "," and words[-1] not in DANGLING
    return _is_title(words) and not label.name.generic and words[-1].lower() not in DANGLING and words[0][-1] != ","


def spoken_lines(lines: Sequence[str]) -> list[str]:
    """Of the lines before the first turn, those that hold sentences. The others become blank."""
    kept = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        field = _FIELD.match(line)
        heading = field and not HEADINGS.isdisjoint(field[1].lower().split())
        label = survey_label(line)
        words = line.split()
        sentence = is_stopped(line) and not (len(words) > 3 and _is_title(words) and not line.isupper())
        wrapped = line[:1].islower() or following[:1].islower() or len(words) > 14 or re.search(r"[a-z]{4}[.?!] ", line)
        noise = heading or _SMALL_PRINT.search(line) or (label and is_credit(label, following))
        kept.append(line if (sentence or wrapped) and not noise else "")
    return kept


def _is_title(words: Sequence[str]) -> bool:
    return all(not word[0].islower() or word in NAME_JOINERS or word in DANGLING for word in words)
