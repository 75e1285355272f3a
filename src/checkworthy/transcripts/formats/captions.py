"""Cues to speech: voices, `>>` and dashes change the speaker, and each piece has its cue's times."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from checkworthy.transcripts.formats.cues import VOICE, Cue, unescape
from checkworthy.transcripts.formats.rolling import unrolled
from checkworthy.transcripts.layouts.meetings import ZOOM
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import with_brackets_closed
from checkworthy.transcripts.speakers.labels import WEAK
from checkworthy.transcripts.speakers.names import could_speak, parse_name
from checkworthy.transcripts.speakers.turns import Turns

_DASH = re.compile(r"[-–‐](?:\s+(?![a-z])|(?=[A-Z\[(\"“]))")
_SECOND_DASH = re.compile(r"(?<=[.?!]) (?=[-–] ?[A-Z])")
_TWO_NAMES = re.compile(r"^([A-ZÀ-Þ][\w'’-]+ [A-ZÀ-Þ][\w'’-]+) ")


def read_captions(cues: Iterable[Cue]) -> Iterator[Piece]:
    """A list of cues is a file. Any other iterable is a live feed, and is not read ahead."""
    fresh: Iterable[Cue] = unrolled(cues)
    file = Convention(ZOOM.labels)
    if isinstance(cues, Sequence):
        fresh = list(unrolled(_with_names_as_voices(cues)))
        lines = [unescape(line) for cue in fresh for line in cue.lines]
        file = Convention(ZOOM.labels if ZOOM.fits("\n".join(lines)) else (), lines)
        file.used -= set(WEAK)  # A cue's lines are short, so that any of them may look like a name alone.
    turns = Turns(file, flowing=True)
    voiced = False
    for cue in fresh:
        # A voice lasts to the end of its cue, so the next is someone unknown unless it ends the same sentence.
        lapsed = voiced
        for line in with_brackets_closed(cue.lines):
            parts = VOICE.split(line)
            for text, voice, closed in zip(parts[::3], [None, *parts[1::3]], ["", *parts[2::3]], strict=True):
                if closed:
                    lapsed = True
                elif closed is None:
                    turns.voice(unescape(voice or "").strip())
                    voiced, lapsed = True, False
                text = unescape(text).strip()
                if text and lapsed and not turns.floor.mid_sentence:
                    turns.floor.doubt()
                    voiced = lapsed = False
                for piece in _read_line(turns, text, named=closed is None, voiced=voiced and not lapsed):
                    yield replace(piece, start=cue.start, end=cue.end)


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
