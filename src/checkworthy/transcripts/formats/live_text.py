"""Text or JSON Lines as it arrives. With no file to survey, it learns the layout and the speakers as it goes."""

from collections.abc import Iterator
from dataclasses import replace

from checkworthy.errors import InputError
from checkworthy.transcripts import account, options
from checkworthy.transcripts.formats.records import parse_json, read_records, records_in
from checkworthy.transcripts.layouts import Layout, layouts_of
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import is_unclosed, with_brackets_closed
from checkworthy.transcripts.speakers.header import (
    LONGEST_HEADER,
    has_label,
    is_credit,
    is_field,
    is_heading,
    spoken_lines,
)
from checkworthy.transcripts.speakers.stamps import without_lead
from checkworthy.transcripts.speakers.trailer import RULE, closes, is_small_print
from checkworthy.transcripts.speakers.turns import Turns

_UNKNOWN_WIDTH = 10_000  # A feed may be wrapped, but none of its lines is known to be full.


class TextReader:
    """Takes a line at a time, as `CaptionReader` does."""

    def __init__(self) -> None:
        self._file = Convention()
        self._turns = Turns(self._file, width=_UNKNOWN_WIDTH)
        self._layouts: list[Layout] = []
        self._held: list[str] = []  # A line that breaks inside a direction, or that may be a cue's number.
        self._header: list[str] | None = []  # Opening lines that are a header if a label follows. None once past.
        self._before = ""

    def push(self, line: str) -> Iterator[Piece]:
        """The speech that this line completes."""
        lines = list(with_brackets_closed([*self._held, line.strip()]))
        self._held = [lines.pop()] if lines[-1].isdigit() or is_unclosed(lines[-1]) else []
        for whole in lines:
            yield from self._read(whole)

    def cue_number(self) -> str:
        """Takes back the last line, if it was a number alone."""
        return self._held.pop() if self._held and self._held[0].isdigit() else ""

    def end(self) -> Iterator[Piece]:
        """The speech that is still held. The feed may go on afterwards."""
        while self._held:
            yield from self._read(self._held.pop())
        if self._header:
            yield from self._past_header(spoken=True)

    def _read(self, line: str) -> Iterator[Piece]:
        if line.startswith('{"'):
            records = [record for record in records_in(parse_json(line)) if record.get("text") != ""]
            if any(record.get("type") in ("Results", "SpeechStarted") and "channel" in record for record in records):
                raise InputError("Deepgram's stream is read only as a whole file. Give a feed's records a text field.")
            for piece in read_records(records, None):
                self._turns.labelled |= piece.speaker is not None
                yield piece if self._turns.labelled else replace(piece, speaker=options.current().said_by)
            return
        if line and (found := [layout for layout in layouts_of(line) if layout not in self._layouts]):
            self._layouts += found
            self._file.forms = tuple(form for layout in self._layouts for form in layout.labels)
        for layout in self._layouts:
            line = layout.clean(line).strip()
        line = "" if RULE.fullmatch(line) else line
        if self._header is None:
            yield from self._speak(line)
            return
        label = self._file.find(without_lead(line))
        among_fields = any(map(is_field, self._header))
        turn = label and label.is_marked and not is_credit(label, "", among_fields=among_fields)
        with account.opened():
            spoken = line.startswith((">>", "&gt;")) or not without_lead(line) or bool(spoken_lines([line])[0])
        if line and (turn or spoken or len(self._header) > LONGEST_HEADER):
            yield from self._past_header(spoken=not turn or (line.isupper() and not among_fields))
            yield from self._speak(line)
        elif line or self._header[-1:] not in ([], [""]):
            self._header.append(line)

    def _past_header(self, *, spoken: bool) -> Iterator[Piece]:
        lines, self._header = self._header or [], None
        for line in lines if spoken else spoken_lines(lines):
            yield from self._speak(line)

    def _speak(self, line: str) -> Iterator[Piece]:
        turns, before, self._before = self._turns, self._before, line
        unlabelled = bool(line) and turns.labelled and not before and not has_label(line, self._file)
        if unlabelled and closes(line):
            turns.current.set(None, announced=False)
            if is_small_print(line):
                account.leave_out(line, account.TRAILER)
                return
        if not line or (unlabelled and is_heading(before, line, "", self._file)):
            account.leave_out(line, account.HEADING)
            turns.current.blank_line()
            if line and self._file.established:
                turns.current.mark_unknown()
        else:
            yield from turns.read(line)
