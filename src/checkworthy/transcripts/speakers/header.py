"""What nobody said: the title, date, participants and small print above the first turn, and headings between turns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from checkworthy.transcripts import account
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import dangles, ends_sentence, is_stopped
from checkworthy.transcripts.speakers.clips import CLIP
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import names_event
from checkworthy.transcripts.speakers.labels import WEAK, Label, find_label
from checkworthy.transcripts.speakers.stamps import STAMP, without_lead

LONGEST_HEADER = 80

_SMALL_PRINT = re.compile(r"rush transcript|this (?:copy|transcript)|final form|rights reserved|^copyright|©", re.I)
_FIELD = re.compile(r"\W{0,3}((?:\w+ ){0,2}\w+)\*{0,2}:(?!\d)")
_PROSE = re.compile(r" [a-z]+ [a-z\d]+ [\w%]+[.?!](?: |$)")
_HEADING = re.compile(rf"(?!{CLIP})\**[^\W\d_][\w ,&'’/-]{{2,80}}\w\**")
_LONGEST_HEADING = 14


def is_field(line: str) -> bool:
    """`Date: 14 October`."""
    field = _FIELD.match(line)
    return field is not None and not language().headings.isdisjoint(field[1].lower().split())


def is_credit(label: Label, following: str, *, among_fields: bool, returns: bool = False) -> bool:
    """`MODERATOR: Priya Rao, Channel 9` or `Eastfield Decides: Night One`, which look like turns."""
    credited = label.name.generic and len(label.name.titles + label.name.words) == 1 and label.name.key not in "qa"
    text = label.speech or (following if credited else "")
    parts = text.split()
    unfinished = dangles(text) or text.endswith(("-", "—")) or (label.speech and following[:1].islower())
    spoken = language().speech.intersection(text.lower().split()) - {"at", "on", "to", "with", "by", "as"}
    if label.kind != "colon" or not parts or is_stopped(text) or unfinished or spoken:
        return False
    if credited:
        return len(parts) > 1 and _is_title(parts[:2]) and not parts[0].endswith(",")
    titular = len(parts) > 1 and len(label.name.words) > 1 and (label.name.case == "upper") == text.isupper()
    return _is_title(parts) and not (label.name.generic or label.form.certain or returns) and (among_fields or titular)


def is_heading(before: str, line: str, following: str, file: Convention) -> bool:
    """Whether a line among the turns is a Markdown heading, or a title that stands right above a label."""
    marked = line.startswith("#") and line.lstrip("#").startswith(" ")
    line = line.strip("*_") or line
    if len(line) > 120 or not (marked or (line[0].isupper() and not ends_sentence(line) and not dangles(line))):
        return False
    label, below = file.find(without_lead(line)), file.find(without_lead(following))
    opens_turn = below is not None and file.uses(below) and (below.kind not in WEAK or file.knows(below))
    if label and (label.is_marked or (file.uses(label) and (file.count(label) > 1 or not opens_turn))):
        return False
    if marked:
        return True
    parts, spoken = line.split(), language().speech - language().dangling
    titled = _is_title(parts) and ":" not in line and spoken.isdisjoint(line.lower().split())
    return opens_turn and titled and not before and not file.runs_on and len(parts) <= _LONGEST_HEADING


def heads_section(before: str, line: str, following: str, file: Convention) -> bool:
    """Whether the line is a heading in capitals among ordinary speech. Nothing says whose words stand under it."""
    apart = (not before or (is_stopped(before) and not file.spaced)) and not following[:1].islower()
    alone = apart and not following.isupper() and line.isupper() and _HEADING.fullmatch(line)
    return bool(alone) and file.established and not names_event(line)


def lone_headings(lines: Sequence[str], following: Sequence[str], file: Convention) -> set[int]:
    """Markdown headings that end a turn, being the only one in it with text. A speech in sections has several."""
    headings = [at for at, line in enumerate(lines) if line.startswith("#") and not following[at].startswith("#")]
    if not (headings and file.established):
        return set()
    turns = list(accumulate(has_label(line, file) for line in lines))
    headings = [at for at in headings if turns[at] > 1 and not has_label(following[at], file)]
    sections = Counter(turns[at] for at in headings)
    return {at for at in headings if sections[turns[at]] == 1}


def has_label(line: str, file: Convention) -> bool:
    """Whether the line opens with a label in the file's style."""
    label = file.find(without_lead(line))
    return label is not None and file.uses(label)


def has_speech(label: Label | None, following: str, file: Convention) -> bool:
    """Titles and lists of participants are also names on lines of their own."""
    if label is None or label.kind != "alone" or label.speech:
        return True
    below = file.find(following)
    if below and below.kind == "alone" and below.form.certain:
        return False
    prose = (label.form.certain or following.count(" ") > 5) and not _is_title(following.split())
    return prose or is_stopped(following) or bool(re.search(r"[a-z]{4}[.?!] ", following) or STAMP.fullmatch(following))


def spoken_lines(lines: Sequence[str]) -> list[str]:
    """Of the lines before the first turn, those that may hold speech. The others become blank."""
    kept: list[str] = []
    noise = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        runs_on = noise and (line.isupper() or not is_stopped(line)) and not _PROSE.search(line)
        noise = bool(line) and (runs_on or _is_small_print(line, following))
        kept.append(line if line and not noise and _may_be_speech(line, following) else "")
        if not kept[-1]:
            account.leave_out(line, account.HEADER)
    return kept


def _is_small_print(line: str, following: str) -> bool:
    parts, label = line.split(), find_label(without_lead(line))
    if len(parts) > 40:
        return False
    heading = not parts[0].strip("#") or (_is_title(parts) and parts[-1].lower() in language().headings)
    credit = label is not None and is_credit(label, following, among_fields=True)
    return heading or credit or bool(_SMALL_PRINT.search(line)) or (is_field(line) and not _PROSE.search(line))


def _may_be_speech(line: str, following: str) -> bool:
    parts = line.split()
    capitalised = sum(not word[0].islower() for word in parts)
    if len(parts) > 7 and capitalised > 0.75 * len(parts) and not line.isupper() and not _PROSE.search(line):
        return False  # Headlines.
    if is_stopped(line) or line[:1].islower() or following[:1].islower() or len(parts) > _LONGEST_HEADING:
        return True
    return bool(_PROSE.search(line)) or (
        not _is_title(parts) and len(parts) > 3 and language().headings.isdisjoint(line.lower().split())
    )


def _is_title(parts: Sequence[str]) -> bool:
    words = language()
    return all(not word[0].islower() or word in words.name_joiners or word in words.dangling for word in parts)
