"""Follows who is speaking, line by line. Text files, captions and live feeds all pass through here."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from checkworthy.transcripts import account, options
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.speakers.clips import CLIP, clip_edge, may_hand_over
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.current_speaker import CurrentSpeaker
from checkworthy.transcripts.speakers.directions import BEFORE_EDITORS_NOTE, are_directions, names_event
from checkworthy.transcripts.speakers.figures import has_next_item, is_figure
from checkworthy.transcripts.speakers.judgement import DOUBT, SPEAKER, SPEECH, Place, Verdict, judge
from checkworthy.transcripts.speakers.labels import WEAK, WINDOW, Label, odd_label, stray_label
from checkworthy.transcripts.speakers.mid_line import candidates, glued_labels, holds_truer_label
from checkworthy.transcripts.speakers.name_resolution import Roster
from checkworthy.transcripts.speakers.names import QUALIFIER
from checkworthy.transcripts.speakers.stamps import BARE_TIME, BRACKETED_TIME

# A layout leaves these in the text, which never holds control characters of its own.
NOBODY = "\x01"
"""The line that this begins was spoken by nobody and has no labels, as with a document entered in the record."""
UNSETTLED = "\x02"
"""The turn may have ended here."""
SOMEONE_ELSE = "\x03"
"""The turn ends here, and what follows has no label: a letter, for one."""

_NEW_VOICE = r">>+|(?:&gt;){2,}|\(speaker \?\)|\[SPEAKER_TURN\]"  # Captions' marks, and whisper.cpp's.
_MARKERS = re.compile(rf"(?<!\S)(?:{_NEW_VOICE})|[{UNSETTLED}{SOMEONE_ELSE}]|(?P<clip>{CLIP})")
_MAY_HAVE_MARKER = re.compile(rf"[>&(\[{UNSETTLED}{SOMEONE_ELSE}]")
_MARKED = re.compile(r"[:|>}=]|//")
_ASIDES = re.compile(r"(?:[-–•>] ?|#{1,6} |\([^()]{1,120}\)\s*|\[[^\[\]]{1,120}\]\s*){1,5}")


class Turns:
    """Finds the labels in each line and gives its speech to whoever is speaking.

    `flowing`: a line break never ends a sentence. `width`: lines are hard-wrapped there. `bare_times`: a time that
    starts a line is a time stamp.
    """

    def __init__(
        self, file: Convention, *, flowing: bool = False, width: int | None = None, bare_times: bool = False
    ) -> None:
        self._file, self._width, self._bare_times = file, width, bare_times
        self._roster = Roster([label.name for label in file.labels if not label.form.verbatim], file.text)
        said_by = None if file.labels else options.current().said_by
        self.current = CurrentSpeaker(said_by, flowing=flowing, wrapped=width is not None)
        self.labelled = False
        """Whether any label has been taken for a speaker."""
        self._flowing = flowing
        self._last_length = self._pieces = 0
        self._label = ""  # The last one, which had `_pieces` pieces of speech before it.
        self._lone_stamps = False

    def voice(self, label: str | None) -> None:
        """The format itself says that someone speaks: the person with this label, or someone unknown."""
        self.current.set(self._roster.speaker(label) if label and not label.endswith("?") else None)

    def read(self, line: str, following: str = "", *, voiced: bool = False) -> Iterator[Piece]:
        """The speech in one line. `following` is the next line with text; `voiced` says that the format named one."""
        line = line.replace("\xa0", " ")
        wrapped = bool(self._width) and self._last_length + len(line.partition(" ")[0]) >= 0.9 * (self._width or 0)
        self._last_length = len(line)
        self.current.new_line()
        if self._flowing:  # A text file is expected whole, before its layout is cleaned away.
            account.expect(line)
        if line.startswith(NOBODY):
            self.current.set(None, announced=False)
            yield from self.current.speak(re.sub(f"[{NOBODY}{UNSETTLED}{SOMEONE_ELSE}]", "", line))
            return
        if self._file.established and not self._file.official and not self._flowing and may_hand_over(line):
            line += UNSETTLED
        if self.labelled:
            line = BEFORE_EDITORS_NOTE.sub(rf"\g<0>{UNSETTLED}", line)
        cuts = [0, *glued_labels(line, self._file), len(line)]
        line, done = UNSETTLED.join(line[start:end] for start, end in pairwise(cuts)), 0
        markers = _MARKERS.finditer(line) if len(line) < 70 or _MAY_HAVE_MARKER.search(line) else ()
        for marker in [*(found for found in markers if not found["clip"] or clip_edge(found)), None]:
            if text := self._take_time(line[done : marker.start() if marker else None].strip()):
                yield from self._read_part(text, following, wrapped=wrapped and not done, voiced=voiced)
            if marker:
                self._mark(marker)
                done = marker.end()

    def end(self) -> None:
        """The turn is over. A label with nothing under it may have been a heading, so it is shown as left out."""
        if self.current.pieces == self._pieces:
            account.leave_out(self._label, "labels with no speech")
        self._label = ""

    def _mark(self, found: re.Match[str]) -> None:
        marker = found[0]
        if marker == UNSETTLED:
            self.current.mark_unknown()
        elif not found["clip"]:
            account.label(marker)
            self.current.set(None, announced=marker != SOMEONE_ELSE)
        else:
            account.leave_out(marker, account.DIRECTION)
            if (edge := clip_edge(found)) == "end":
                self.current.end_clip()
            else:
                self.current.begin_clip(closed=edge == "begin")

    def _read_part(self, text: str, following: str, *, wrapped: bool, voiced: bool) -> Iterator[Piece]:
        current, file = self.current, self._file
        skipped, opening = self._opening_label(text)
        done = searched = 0  # How far the text has been given out as speech, and how far labels have been settled.
        for at, label in chain([(0, opening)], candidates(text, 1, file)):
            if at < searched:
                continue
            time = BARE_TIME.match(text, at) if at and label is None else None
            start = time.end() if time else at or skipped
            rest = text[start : start + WINDOW]
            place = current.place(text[max(done, at - 160) : at].strip() if at else None)
            place = replace(place, wrapped=True) if wrapped and not at else place
            verdict, label = self._judge(file.find(rest) if time else label, rest, place, following)
            if label and verdict is not SPEECH and not (voiced and label.style != "upper"):
                yield from current.speak(text[done:at])
                if time and verdict is SPEAKER:
                    current.stamp(seconds(time["start"]))
                searched = start + label.size
                self._act(verdict, label, place, text[at:searched])
                done = searched if verdict is SPEAKER else at
        yield from current.speak(text[done:])

    def _opening_label(self, text: str) -> tuple[int, Label | None]:
        """The label at the start of the text, or after the dash or directions there, and its offset."""
        label = self._file.find(text)
        if label and holds_truer_label(label, text, self._file):
            return 0, None
        aside = _ASIDES.match(text) if label is None else None
        if aside and are_directions(aside[0]):
            later = self._file.find(text[aside.end() :])
            if later and (later.kind not in WEAK or text.startswith("#")):
                return aside.end(), later
        return 0, label

    def _judge(self, label: Label | None, text: str, place: Place, following: str) -> tuple[Verdict, Label | None]:
        """The verdict on the label or, where there is no name to go by, on whatever stands in a label's place."""
        verdict = SPEECH
        if label and label.needs_own_line and following[:1].islower() and not self._file.uses(label):
            return SPEECH, None
        if label:
            if figure := is_figure(label):
                place = replace(place, list_follows=has_next_item(label, following))
            verdict = judge(label, place, self._file)
            if label.kind == "colon":
                self.current.listing = figure and verdict is not SPEAKER
        nameless = label is None or label.name.case == "lower" or (label.kind in WEAK and not self._file.uses(label))
        if not nameless or verdict is SPEAKER or (place.inline and not _MARKED.search(text, 0, 90)):
            return verdict, label
        for odd in (odd_label(text), stray_label(text) if self.labelled and verdict is SPEECH else None):
            other = judge(odd, place, self._file) if odd else SPEECH
            if odd and other is not SPEECH and not holds_truer_label(odd, text, self._file):
                return other, odd
        return verdict, label

    def _act(self, verdict: Verdict, label: Label, place: Place, written: str) -> None:
        self.end()
        if verdict is DOUBT:
            self.current.mark_unknown()
            return
        self._label, self._pieces = QUALIFIER.sub(_without_event, written), self.current.pieces
        account.label(self._label)
        if label.kind == "screen":
            self.current.begin_on_screen_text()
        else:
            name = label.name.written
            self.current.set(name if label.form.verbatim else self._roster.speaker(name))
            self._file.learn(label, announced=place.announced)
            self.labelled = True
            if label.start is not None:
                self.current.stamp(label.start)

    def _take_time(self, text: str) -> str:
        time = BRACKETED_TIME.match(text)
        if time is None:
            time = BARE_TIME.match(text)
            if time is None or not self._is_stamp(time["start"], text[time.end() :]):
                return text
            self._lone_stamps |= time.end() == len(text)
        self.current.stamp(seconds(time["start"]), seconds(time["end"] or ""))
        account.label(time[0])
        return text[time.end() :]

    def _is_stamp(self, time: str, rest: str) -> bool:
        """`4:57 is when they called` is speech, and `4:57 MORENO: ...` is not."""
        if self._bare_times and not (rest and self._lone_stamps):
            return True
        if not rest and self.current.awaits_stamp:
            return True
        if time.count(":") > 1 and not rest[:1].islower() and not self._flowing:
            return True
        label = self._file.find(rest)
        return bool(label and label.name.case != "lower" and (label.kind == "colon" or self._file.uses(label)))


def _without_event(note: re.Match[str]) -> str:
    if not names_event(note[1]):
        return note[0]
    account.leave_out(note[0], account.DIRECTION)
    return ""
