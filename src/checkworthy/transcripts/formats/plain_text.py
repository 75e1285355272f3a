"""Plain text: prose, and transcripts in any layout. The file is cleaned, then surveyed, then read."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from itertools import pairwise

from checkworthy.transcripts import account, options
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.formats.pages import running_text
from checkworthy.transcripts.layouts import layouts_of
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import is_stopped
from checkworthy.transcripts.speakers import header
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import with_brackets_closed
from checkworthy.transcripts.speakers.mid_line import with_labels_whole
from checkworthy.transcripts.speakers.questions import with_questions_set_apart
from checkworthy.transcripts.speakers.stamps import BARE_TIME, STAMP, without_lead
from checkworthy.transcripts.speakers.trailer import RULE, with_trailer_set_apart
from checkworthy.transcripts.speakers.turns import UNSETTLED, Turns


def read_plain_text(text: str) -> Iterator[Piece]:
    """The speech in a text, with speakers and times where it has labels and stamps."""
    options.settle([text])
    if options.language().code != "en":  # macOS and PDFs store `é` as two characters, which no label's pattern fits.
        text = unicodedata.normalize("NFC", text)
    text = running_text(text.replace("\xa0", " ")).replace("-\xad", "--").replace("\xad", "")
    account.expect(text)
    layouts = layouts_of(text)
    for layout in layouts:
        text = layout.clean(text)
    forms = [form for layout in layouts for form in layout.labels]
    stripped = [line.strip() for line in text.split("\n")]
    width = _wrap_width(_without_rules(stripped))
    stripped = list(with_brackets_closed(stripped))
    lines = _without_rules(stripped)
    file = Convention(forms, lines)
    if (mended := with_labels_whole(with_trailer_set_apart(stripped, file), file, width)) != lines:
        lines, file = mended, Convention(forms, mended)
    written = [line for line in lines if line]
    shouted = sum(map(str.isupper, written)) > 0.7 * len(written)
    new_turns = partial(Turns, width=width, bare_times=_has_bare_times(written))
    if not shouted or any(map(header.is_field, written[:3])):  # In capitals, a title cannot be told from speech.
        with account.opened():
            trial = copy(file)
            first = _first_turn(lines, trial, new_turns(trial))
        lines[:first] = header.spoken_lines(lines[:first])
    lines, turns = with_questions_set_apart(lines, file, wrapped=width is not None), new_turns(file)
    below = _following(lines)
    inserts = header.lone_headings(lines, below, file)
    for at, (before, line, following) in enumerate(zip(["", *lines], lines, below, strict=False)):
        among_turns = turns.labelled and not shouted and (line.startswith("#") or not turns.current.place().opens_turn)
        if not line or (among_turns and header.is_heading(before, line, following, file)):
            account.leave_out(line, account.HEADING)
            turns.current.blank_line()
            if at in inserts:
                turns.current.mark_unknown()
        else:
            ends_turn = among_turns and header.heads_section(before, line, following, file)
            yield from turns.read(UNSETTLED * ends_turn + line, following)
    turns.end()


def _without_rules(lines: Sequence[str]) -> list[str]:
    return ["" if RULE.fullmatch(line) else line for line in lines]


def _following(lines: Sequence[str]) -> list[str]:
    """For each line, the next one with text."""
    result = [""]
    for line in reversed(lines):
        result.append(line or result[-1])
    return result[-2::-1]


def _first_turn(lines: Sequence[str], file: Convention, turns: Turns) -> int:
    """The number of lines above the first speaker's label, or 0 if there is no such label."""
    head = lines[: header.LONGEST_HEADER + 1]
    among_fields, stamp = False, None
    for number, (line, following) in enumerate(zip(head, _following(head), strict=True)):
        label = file.find(without_lead(line))
        if line.startswith((">>", "&gt;&gt;")) or (label is None and STAMP.fullmatch(line)):
            stamp = number if stamp is None else stamp
        among_fields |= header.is_field(line)
        returns = label is not None and file.count(label) > 1
        if not line or (label and header.is_credit(label, following, among_fields=among_fields, returns=returns)):
            continue
        turns.current.blank_line()
        turns.labelled = False
        speech = list(turns.read(line[:1000], following))
        if turns.labelled and header.has_speech(label, following, file):
            return number if stamp is None else stamp
        if stamp is None and speech and speech[0].start is not None:
            stamp = number
    return 0


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The width of the lines, if they often break inside a sentence."""
    widest = max(map(len, lines))
    uncased = not options.language().cased and 25 <= widest <= 140
    broken = [
        (len(line), after[0].islower() or (uncased and len(line) >= 0.8 * widest))
        for line, after in pairwise(lines)
        if line and after and not is_stopped(line)
    ]
    widths = sorted(width for width, lower in broken if lower)
    if len(widths) >= max(1, 0.3 * len(broken)):
        return widths[len(widths) * 3 // 4]
    # In a short text, or one in capitals, the sign is that no line has room for the next word.
    full = [len(line) + len(after.split(" ", 1)[0]) >= widest for line, after in pairwise(lines) if line and after]
    running = any(re.search(r"\w\w[.?!] ", line) for line in lines)
    return widest if broken and running and widest <= 140 and sum(full) >= 0.6 * len(full) else None


def _has_bare_times(lines: Sequence[str]) -> bool:
    """Whether the times that start lines are stamps: they are many, and they run forward."""
    times = [seconds(time["start"]) or 0.0 for line in lines if (time := BARE_TIME.match(line))]
    alone = sum(bool(BARE_TIME.fullmatch(line)) for line in lines)
    forward = sum(earlier <= later for earlier, later in pairwise(times))
    return (alone > 1 or len(times) >= max(2, 0.6 * len(lines))) and forward >= 0.8 * (len(times) - 1)
