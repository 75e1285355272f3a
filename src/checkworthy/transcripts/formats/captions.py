"""Cues to speech: voices, `>>` and dashes change the speaker, and each piece has its cue's times."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from checkworthy.results import TRANSCRIBED_BY, UNSURE_FIGURES
from checkworthy.transcripts import options
from checkworthy.transcripts.formats.cues import VOICE, Cue, CueReader, unescape
from checkworthy.transcripts.formats.rolling import Screen, unrolled
from checkworthy.transcripts.layouts.meetings import ZOOM
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import is_stopped
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import with_brackets_closed, without_directions
from checkworthy.transcripts.speakers.labels import WEAK
from checkworthy.transcripts.speakers.names import could_speak, parse_name
from checkworthy.transcripts.speakers.turns import Turns

_DASH = re.compile(r"[-–‐](?:\s+(?![a-z])|(?=[A-Z\[(\"“]))")
_SECOND_DASH = re.compile(r"(?<=[.?!]) (?=[-–] ?[A-Z])")
_TWO_NAMES = re.compile(r"^([A-ZÀ-Þ][\w'’-]+ [A-ZÀ-Þ][\w'’-]+) ")


def read_captions(cues: Sequence[Cue]) -> Iterator[Piece]:
    """The speech in a whole file's cues."""
    if cues and all(cue.speech_model for cue in cues):
        options.settle([line for cue in cues for line in cue.lines])
        options.current().language = options.current().language or cues[0].language  # A few words do not tell it.
        yield from filter(None, map(_as_heard, cues))
        return
    fresh = list(unrolled(_with_names_as_voices(cues)))
    lines = [unescape(line) for cue in fresh for line in cue.lines]
    file = Convention(ZOOM.labels if ZOOM.fits("\n".join(lines)) else (), lines)
    file.used -= set(WEAK)  # A cue's lines are short, so that any of them may look like a name alone.
    voices = _Voices(file)
    for cue in fresh:
        yield from voices.read(cue)


class CaptionReader:
    """SubRip or WebVTT as it arrives. It learns the speakers, and whether the captions roll, as it goes."""

    def __init__(self) -> None:
        self._cues, self._screen, self._voices = CueReader(), Screen(), _Voices(Convention(ZOOM.labels))

    def push(self, line: str) -> Iterator[Piece]:
        """The speech in the cues that this line completes."""
        return self._read(self._cues.push(line))

    def end(self) -> Iterator[Piece]:
        """The speech that is still held. The feed may go on afterwards, in the same cue."""
        return self._read(self._cues.end())

    def _read(self, cues: Iterable[Cue]) -> Iterator[Piece]:
        for cue in cues:
            if cue.speech_model:
                yield from filter(None, [_as_heard(cue, options.current().said_by)])
            else:
                yield from self._voices.read(cue if cue.resumed else self._screen.fresh(cue, self._screen.show(cue)))


class _Voices:
    """A voice lasts to the end of its cue, so the next is someone unknown unless it ends the same sentence."""

    def __init__(self, file: Convention) -> None:
        self._turns = Turns(file, flowing=True)
        self._voiced = self._lapsed = False

    def read(self, cue: Cue) -> Iterator[Piece]:
        turns = self._turns
        self._lapsed = self._lapsed if cue.resumed else self._voiced
        for line in with_brackets_closed(cue.lines):
            parts = VOICE.split(line)
            for text, voice, closed in zip(parts[::3], [None, *parts[1::3]], ["", *parts[2::3]], strict=True):
                if closed:
                    self._lapsed = True
                elif closed is None:
                    turns.voice(unescape(voice or "").strip())
                    self._voiced, self._lapsed = True, False
                text = unescape(text).strip()
                if text and self._lapsed and not turns.current.mid_sentence:
                    turns.current.mark_unknown()
                    self._voiced = self._lapsed = False
                for piece in _read_line(turns, text, named=closed is None, voiced=self._voiced and not self._lapsed):
                    yield replace(piece, start=cue.start, end=cue.end)


def _as_heard(cue: Cue, said_by: str | None = None) -> Piece | None:
    """A recogniser writes no labels, so `Senator Wen: why?` is speech. Only an editor's voice tag names a speaker."""
    written = " ".join(cue.lines)
    names = {unescape(voice[1] or "").strip() for voice in VOICE.finditer(written) if not voice[2]}
    speaker = names.pop() if len(names) == 1 and VOICE.match(written) else None if names else said_by
    text = without_directions(unescape(VOICE.sub(" ", written)))
    marks = {TRANSCRIBED_BY: cue.speech_model or "", UNSURE_FIGURES: "; ".join(cue.unsure)}
    return Piece(text, speaker or None, cue.start, cue.end, True, marks) if text else None


def _read_line(turns: Turns, line: str, *, named: bool, voiced: bool) -> Iterator[Piece]:
    if named:
        line = line.removeprefix(">>").removeprefix("- ").strip()
    for part in _SECOND_DASH.split(line) if _DASH.match(line) else [line]:
        if dash := _DASH.match(part):
            turns.voice(None)
        yield from turns.read(part[dash.end() :] if dash else part, voiced=voiced)


def _with_names_as_voices(cues: Sequence[Cue]) -> Sequence[Cue]:
    """Teams puts the speaker's name on the first line of every cue, or first in it if line breaks were lost."""
    if len(cues) < 2:
        return cues
    parted = [cue.lines if len(cue.lines) > 1 else _TWO_NAMES.split("".join(cue.lines))[1:] for cue in cues]
    names = [lines[0] for lines in parted if lines and _is_name(lines[0])]
    on_own_lines = len(names) == len(cues) and all(cue.lines[1:] for cue in cues) and is_stopped(cues[-1].lines[-1])
    repeated = len(set(names)) < len(names) * (1 if any(cue.lines[1:] for cue in cues) else 0.5)
    shouted = all(lines[-1].isupper() for lines in parted if lines)
    if len(names) < max(2, 0.7 * len(cues)) or shouted or not (repeated or on_own_lines):
        return cues
    return [
        Cue(cue.start, cue.end, [f"<v {html.escape(lines[0])}>", *lines[1:]] if lines else ["<v>", *cue.lines])
        for cue, lines in zip(cues, parted, strict=True)
    ]


def _is_name(line: str) -> bool:
    name = parse_name(line) if len(line) < 80 and not is_stopped(line) else None
    return name is not None and name.case != "lower" and could_speak(name)
