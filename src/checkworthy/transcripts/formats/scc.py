"""Scenarist (SCC): the byte pairs of CEA-608 closed captions, under time codes.

ttconv names each pair. Its reader is not used, as it redraws the whole screen for every word that is painted on.
"""

import re
from functools import lru_cache
from typing import Any

from checkworthy.errors import InputError
from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats.cues import Cue, cue_lines

_LINE = re.compile(r"^[ \t]*(\d\d):(\d\d):(\d\d)[:;.,](\d\d)[ \t]+(.*)", re.M)
_MODES = {"RCL": "pop-on", "RDC": "direct", "RU2": "direct", "RU3": "direct", "RU4": "direct", "TR": "", "RTD": ""}


def read_scc(text: str) -> list[Cue]:
    """Each caption of the first channel, at the time code of the line that shows it, which is what an editor seeks."""
    limits.check(len(text), limits.MAX_SCC_CHARS, "characters of SCC")
    decoder = _Decoder()
    for hours, minutes, seconds, frames, pairs in _LINE.findall(text):
        decoder.now = round(int(hours) * 3600 + int(minutes) * 60 + int(seconds) + int(frames) / 30, 3)
        for pair in pairs.split():
            decoder.take(_meaning(pair))
    decoder.end_row()
    account.leave_out("".join(decoder.other_channels), "captions on another channel")
    return decoder.cues


@lru_cache(maxsize=1 << 16)
def _meaning(pair: str) -> tuple[str, Any, bool | None]:
    """Its kind, its value and, for a code, whether it is the first channel's."""
    from ttconv.scc.codes import SccChannel
    from ttconv.scc.word import SccWord

    try:
        word = SccWord.from_str(pair)
    except ValueError as error:
        raise InputError(f"These SCC captions are damaged: {pair[:20]!r} is no pair of bytes.") from error
    if (code := word.get_code()) is None:
        return "text", word.to_text() if word.byte_1 >= 0x20 or not word.byte_1 else "", None
    kind, first = type(code).__name__, word.get_channel() is SccChannel.CHANNEL_1
    if kind in ("SccSpecialCharacter", "SccExtendedCharacter"):
        return "text" if kind == "SccSpecialCharacter" else "accent", code.get_unicode_value(), first
    if kind == "SccPreambleAddressCode":
        return "row", code.get_row(), first
    return (code.name, None, first) if kind == "SccControlCode" else ("text", " " * (kind == "SccMidRowCode"), first)


class _Decoder:
    """Pop-on captions are built off screen and shown at once. Roll-up and paint-on rows are given as they are typed."""

    def __init__(self) -> None:
        self.now = 0.0
        self.cues: list[Cue] = []
        self.other_channels: list[str] = []
        self._mode, self._first_channel, self._last = "pop-on", True, ("", None, None)
        self._hidden: dict[int, list[str]] = {}
        self._typed: list[str] = []
        self._row, self._since = 15, 0.0

    def take(self, meaning: Any) -> None:
        kind, value, first = meaning
        if meaning == ("text", "", None):
            return
        repeated, self._last = first is not None and meaning == self._last, meaning
        if repeated:  # Every code is sent twice.
            self._last = ("", None, None)
            return
        self._first_channel = self._first_channel if first is None else first
        self._mode = _MODES.get(kind, self._mode) if self._first_channel else self._mode
        if not (self._first_channel and self._mode):
            self.other_channels.append(value if kind == "text" else " ")
        elif kind in ("text", "accent", "BS"):
            self._write(value or "", erases=kind != "text")  # A plain letter is sent ahead of an accented one.
        elif kind == "row":
            self.end_row()
            self._row = value
            self._write(" ")
        elif kind == "ENM":
            self._hidden = {}
        elif kind in ("EOC", "EDM", "CR"):
            self.end_row()
            self._clear()
            if kind == "EOC":
                self._show("\n".join("".join(row) for _, row in sorted(self._hidden.items())), self.now)
                self._hidden = {}

    def end_row(self) -> None:
        self._show("".join(self._typed), self._since)
        self._typed = []

    def _write(self, text: str, *, erases: bool = False) -> None:
        row = self._hidden.setdefault(self._row, []) if self._mode == "pop-on" else self._typed
        if erases and row:
            row.pop()
        if row or text.strip():
            self._since = self._since if self._typed else self.now
            row += text

    def _show(self, text: str, start: float) -> None:
        if lines := cue_lines(text):
            self._clear(start)
            self.cues.append(Cue(start, None, lines))

    def _clear(self, time: float | None = None) -> None:
        if self.cues and self.cues[-1].end is None:
            self.cues[-1].end = self.now if time is None else time
