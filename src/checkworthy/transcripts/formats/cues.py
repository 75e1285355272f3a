"""The cues of SubRip, WebVTT and SBV captions, read as they arrive.

pysubs2 reads only whole files, and leaves WebVTT's cue names and NOTE blocks in the text. It reads SubStation Alpha.
"""

import html
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from checkworthy.errors import InputError
from checkworthy.transcripts.clock import seconds

_TIME = r"(?:\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,6})?|\d{1,6}\.\d{1,6})"
_ARROW = r"(?:[ \t]*(?:--?>|—>|–>)[ \t]*|(?<=:\d\d\.\d{3}),)"
_SETTINGS = r"(?:[ \t]+\w+:\S+)*"
TIMING = re.compile(rf"[ \t]*({_TIME}){_ARROW}({_TIME}){_SETTINGS}[ \t]*$", re.M)
_JOINED_TIMING = re.compile(rf"(?<!\S)(\d{{1,6}} )?({_TIME} --> {_TIME}(?: (?:align|position|line|size):\S+)*)(?!\S)")
_DAMAGED_TIMING = re.compile(r"(-?\d+:\S{1,14})[ \t]*-->[ \t]*(\S+)")
VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?(?:\s([^<>]{0,200}))?>|(</v>)", re.I)
_MARKUP = re.compile(
    r"</?(?:[ibusc]|lang|ruby|font|span|em|strong)(?:[.\s][^<>]{0,200})?>|<rt>[^<>]{0,80}(?:</rt>)?|<\d[\d:.]{4,15}>"
    r"|\{\\[^{}]{1,100}\}|\{/?[ibu]\}",
    re.I,
)
_BREAK = re.compile(r"<br ?/?>|\\N", re.I)
_ENTITY = re.compile(r"&#?\w{1,10};")
_COMMENT = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")


@dataclass(slots=True)
class Cue:
    """One caption, with its times in seconds."""

    start: float | None
    end: float | None
    lines: list[str] = field(default_factory=list)
    """Without markup, except for voices. Entities are still escaped."""

    def __post_init__(self) -> None:
        self.start, self.end = (
            time if time is None or math.isfinite(time) else None for time in (self.start, self.end)
        )


def unescape(text: str) -> str:
    """With entities decoded, and without marks of writing direction."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\u200e", "").replace("\u200f", "")


def read_cues(lines: Iterable[str]) -> Iterator[Cue]:
    """Each cue is given at the blank line that ends it."""
    cue, is_open, numbered, comment, webvtt = Cue(None, None), False, False, False, False
    stray = ""  # A line between cues: the next cue's name, or text that a blank line cut off from the last.
    line = ""
    for raw in lines:
        named, line = bool(line), raw.strip()
        if timing := TIMING.match(line) or _DAMAGED_TIMING.match(line):
            if is_open and numbered and cue.lines and cue.lines[-1].isdigit():
                stray = cue.lines.pop()
            if is_open:
                yield cue
            if stray and not stray.isdigit() and not (webvtt and named):
                yield Cue(cue.start, cue.end, cue_lines(stray))
            cue, is_open, numbered = Cue(seconds(timing[1]), seconds(timing[2])), True, stray.isdigit()
            stray, comment = "", False
        elif not line:
            comment = False
            if is_open and (cue.lines or not raw.strip("\r\n")):  # Auto-captions start a cue with a line of spaces.
                is_open = False
                yield cue
        elif is_open:
            cue.lines += cue_lines(line)
        elif comment or _COMMENT.match(line):
            comment, webvtt = True, webvtt or line.startswith("WEBVTT")
        else:
            if stray:
                yield Cue(cue.start, cue.end, cue_lines(stray))
            stray = line
    if is_open:
        yield cue
    elif stray and not stray.isdigit():
        yield Cue(cue.start, cue.end, cue_lines(stray))


def with_cue_lines_restored(text: str) -> str:
    """Captions whose line breaks were lost or moved, with each timing on a line of its own. Other text as it is."""
    arrows = text.count("-->")
    if arrows < 2 or 4 * len(TIMING.findall(text)) > arrows:
        return text
    flat = " ".join(text.split())
    first = _JOINED_TIMING.search(flat, 0, 200)
    if first is None:
        return text
    return _JOINED_TIMING.sub("\n\n\\1\n\\2\n" if first[1] else "\\1\n\n\\2\n", flat)


def without_overlaps(cues: list[Cue]) -> list[Cue]:
    """YouTube leaves a line on screen while the next is spoken."""
    for cue, following in pairwise(cues):
        if cue.end is not None and following.start is not None and (cue.start or 0) < following.start < cue.end:
            cue.end = following.start
    return cues


def read_substation(text: str) -> list[Cue]:
    """The cues of SubStation Alpha (SSA and ASS)."""
    import pysubs2

    try:
        events = pysubs2.SSAFile.from_string(text, "ass").get_text_events()
    except (pysubs2.Pysubs2Error, ValueError, SyntaxError, LookupError, NotImplementedError) as error:
        raise InputError(f"These captions are damaged: {error}") from error
    return [
        Cue(event.start / 1000, event.end / 1000, cue_lines(f"<v {event.name}>" * bool(event.name) + event.plaintext))
        for event in sorted(events)
    ]


def cue_lines(line: str) -> list[str]:
    """The lines of a cue's text, without styling."""
    return [text for part in _BREAK.sub("\n", line).split("\n") if (text := " ".join(_MARKUP.sub("", part).split()))]
