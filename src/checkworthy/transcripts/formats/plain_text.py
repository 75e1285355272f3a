"""Plain text: prose, broadcast transcripts and the layouts of transcription services."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import pairwise

from checkworthy.transcripts.clock import CLOCK, seconds
from checkworthy.transcripts.sentences.segments import Piece, dangles
from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.directions import with_brackets_closed
from checkworthy.transcripts.speakers.header import LONGEST_HEADER, is_credit, is_field, spoken_lines
from checkworthy.transcripts.speakers.labels import Label, find_label
from checkworthy.transcripts.speakers.speaker_detection import Cast
from checkworthy.transcripts.speakers.turns import BARE_TIME, Turns, survey_label

_STAMP = re.compile(rf"[(\[]?{CLOCK}[)\]]?:?")
_FURNITURE = re.compile(r"[-=_*#~ ]{3,}|Transcribed by \S+|END(?: OF TRANSCRIPT)?|Page \d+(?: of \d+)?")


def read_script(raw: Sequence[str]) -> Iterator[Piece]:
    stripped = with_brackets_closed(line.replace("\xa0", " ").strip() for line in raw)
    lines = _with_labels_whole(["" if _FURNITURE.fullmatch(line) else line for line in stripped])
    written = [line for line in lines if line]
    shouted = sum(map(str.isupper, written)) > 0.7 * len(written)
    cast = Cast(map(survey_label, written), bare_names=not shouted)
    new_turns = partial(Turns, wrapped=_is_wrapped(lines), bare_times=_has_bare_times(written))
    if not shouted or any(map(is_field, written[:3])):  # In capitals, a title cannot be told from speech.
        first = _first_turn(lines, new_turns(deepcopy(cast)))
        lines[:first] = spoken_lines(lines[:first])
    turns = new_turns(cast)
    for line, following in zip(lines, _following(lines), strict=True):
        if line:
            yield from turns.read(line, following)
        else:
            turns.blank_line()


def _following(lines: Sequence[str]) -> list[str]:
    """For each line, the next one with text."""
    result = [""]
    for line in reversed(lines):
        result.append(line or result[-1])
    return result[-2::-1]


def _first_turn(lines: Sequence[str], turns: Turns) -> int:
    """The number of lines above the first speaker's label, or 0 if there is no such label."""
    head = lines[: LONGEST_HEADER + 1]
    among_fields, stamp = False, None
    for number, (line, following) in enumerate(zip(head, _following(head), strict=True)):
        label = survey_label(line)
        if line.startswith((">>", "&gt;&gt;")) or (label is None and _STAMP.fullmatch(line)):
            stamp = number if stamp is None else stamp
        among_fields |= is_field(line)
        if not line or (label and is_credit(label, following, among_fields=among_fields)):
            continue
        turns.blank_line()
        turns.labelled = False
        speech = list(turns.read(line[:1000], following))
        if turns.labelled and _is_followed_by_speech(label, following):
            return number if stamp is None else stamp
        if stamp is None and speech and speech[0].start is not None:
            stamp = number
    return 0


def _is_followed_by_speech(label: Label | None, following: str) -> bool:
    """Titles and lists of participants are also names on lines of their own."""
    if label is None or label.form != "alone":
        return True
    return is_stopped(following) or following.count(" ") > 5 or bool(_STAMP.fullmatch(following))


def _with_labels_whole(lines: list[str]) -> list[str]:
    """Mend a long label that hard wrapping broke before its colon."""
    for number, (line, following) in enumerate(pairwise(lines)):
        broken = line.isupper() and "," in line and ":" not in line and (dangles(line) or len(line) > 50)
        if broken and not is_stopped(line) and not re.search(r"\d{4}", line) and not following.isupper():
            label = find_label(f"{line} {following}")
            if label and label.form == "colon" and label.name.role.isupper():
                lines[number : number + 2] = "", f"{line} {following}"
    return lines


def _is_wrapped(lines: Sequence[str]) -> bool:
    """Whether lines often break inside a sentence."""
    breaks = [after[0].islower() for line, after in pairwise(lines) if line and after and not is_stopped(line)]
    return sum(breaks) >= max(1, 0.3 * len(breaks))


def _has_bare_times(lines: Sequence[str]) -> bool:
    """Whether the times that start lines are stamps: they are many, and they run forward."""
    times = [seconds(time["start"]) or 0.0 for line in lines if (time := BARE_TIME.match(line))]
    alone = sum(bool(BARE_TIME.fullmatch(line)) for line in lines)
    forward = sum(earlier <= later for earlier, later in pairwise(times))
    return (alone > 1 or len(times) >= max(2, 0.6 * len(lines))) and forward >= 0.8 * (len(times) - 1)
