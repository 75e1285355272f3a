"""Cues to speech: voices, `>>` and dashes change the speaker, and each piece has its cue's times."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from checkworthy.transcripts.formats.cues import VOICE, Cue, unescape
from checkworthy.transcripts.formats.rolling import unrolled
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.speakers.directions import with_brackets_closed
from checkworthy.transcripts.speakers.speaker_detection import Cast
from checkworthy.transcripts.speakers.turns import Turns, survey_label

_DASH = re.compile(r"[-–‐](?:\s+(?![a-z])|(?=[A-Z\[(\"“]))")
_SECOND_DASH = re.compile(r"(?<=[.?!]) (?=[-–] ?[A-Z])")


def read_captions(cues: Iterable[Cue]) -> Iterator[Piece]:
    """A list of cues is a file. Any other iterable is a live feed, and is not read ahead."""
    fresh: Iterable[Cue] = unrolled(cues)
    cast = Cast()
    if isinstance(cues, Sequence):
        fresh = list(fresh)
        cast = Cast(survey_label(unescape(line)) for cue in fresh for line in cue.lines)
    turns = Turns(cast, flowing=True)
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
                    turns.turn(unescape(voice or "").strip())
                    voiced, lapsed = True, False
                text = unescape(text).strip()
                if text and lapsed and not turns.mid_sentence:
                    turns.turn(None)
                    voiced = lapsed = False
                for piece in _read_line(turns, text, named=closed is None):
                    yield replace(piece, start=cue.start, end=cue.end)


def _read_line(turns: Turns, line: str, *, named: bool) -> Iterator[Piece]:
    if named:
        line = line.removeprefix(">>").removeprefix("- ").strip()
    for part in _SECOND_DASH.split(line) if _DASH.match(line) else [line]:
        if dash := _DASH.match(part):
            turns.turn(None)
        yield from turns.read(part[dash.end() :] if dash else part)
