"""The cues of SubRip, WebVTT and SBV captions, read as they arrive.

pysubs2 reads only whole files, and leaves WebVTT's cue names and NOTE blocks in the text. It reads SubStation Alpha.
"""

import html
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from checkworthy.errors import InputError
from checkworthy.transcripts import account
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.formats import machine_captions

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
_NAMED_CUE = re.compile(r'\d{1,6} "([^"]{1,200})"(?: \(\d{1,20}\))?')  # Webex.
_COMMENT = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")


@dataclass(slots=True)
class Cue:
    """One caption, with its times in seconds."""

    start: float | None
    end: float | None
    lines: list[str] = field(default_factory=list)
    """Without markup, except for voices. Entities are still escaped."""
    speech_model: str | None = None
    """The recogniser that wrote it, if it is one of ours."""
    language: str | None = None
    """What the recogniser heard it in."""
    unsure: list[str] = field(default_factory=list)
    """The figures that the recogniser was unsure of."""
    resumed: bool = False
    """Its first lines have been given already."""

    def __post_init__(self) -> None:
        self.start, self.end = (
            time if time is None or math.isfinite(time) else None for time in (self.start, self.end)
        )


def unescape(text: str) -> str:
    """With entities decoded, and without marks of writing direction."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\u200e", "").replace("\u200f", "")


class CueReader:
    """Takes the lines of captions one by one, and gives each cue at the blank line that ends it."""

    def __init__(self) -> None:
        self._cue = Cue(None, None)
        self._open = self._numbered = self._webvtt = self._after_text = False
        self._comment = ""  # The word that began the block being passed over.
        self._stray = ""  # A line between cues: the next cue's name, or text that a blank line cut off from the last.
        self._speech_model: str | None = None
        self._language: str | None = None
        self._voice = ""
        self._offset = 0.0  # A sound feed that is resumed counts from zero again.

    def push(self, raw: str) -> list[Cue]:
        """The cues that this line completes."""
        line = raw.strip()
        named, self._after_text = self._after_text, bool(line)
        if timing := TIMING.match(line) or _DAMAGED_TIMING.match(line):
            start, end = (None if at is None else round(at + self._offset, 3) for at in map(seconds, timing.groups()))
            return self._begin(start, end, named)
        if not line:
            self._comment = ""
            if self._open and (self._cue.lines or self._cue.resumed or not raw.strip("\r\n")):
                self._open = False  # Auto-captions start a cue with a line of spaces.
                return [self._cue]
        elif self._open and not (self._speech_model and line == "WEBVTT"):  # It may have been cut off in a cue.
            self._add(line)
        elif self._comment or _COMMENT.match(line):
            self._pass_over(line)
        else:
            cues, self._stray = self._stray_cue(), line
            return cues
        return []

    def end(self) -> list[Cue]:
        """The words so far. Should more lines come, they belong to the same cue."""
        if not self._open:
            return [] if self._stray.isdigit() or _NAMED_CUE.fullmatch(self._stray) else self._stray_cue()
        cue = self._cue
        self._cue = replace(cue, lines=[], unsure=[], resumed=cue.resumed or bool(cue.lines))
        return [cue] if cue.lines else []

    def _begin(self, start: float | None, end: float | None, named: bool) -> list[Cue]:
        lines = self._cue.lines
        if self._open and self._numbered and lines and lines[-1].isdigit():
            self._stray = lines.pop()
        cues = [self._cue] if self._open else []
        name = self._stray if self._stray.isdigit() or (self._webvtt and named) else ""
        cues += [] if name else self._stray_cue()
        self._cue = Cue(start, end, speech_model=self._speech_model, language=self._language)
        self._voice = f"<v {html.escape(person[1])}>" if (person := _NAMED_CUE.fullmatch(name)) else ""
        self._open, self._numbered, self._stray, self._comment = True, name.isdigit(), "", ""
        return cues

    def _add(self, line: str) -> None:
        self._cue.lines += cue_lines(self._voice + line)
        self._voice = ""
        if self._speech_model:
            self._cue.unsure += machine_captions.unsure_figures(line)

    def _pass_over(self, line: str) -> None:
        self._comment = self._comment or line.split()[0]
        self._webvtt |= line.startswith("WEBVTT")
        self._speech_model = machine_captions.speech_model_in(line) or self._speech_model
        if self._speech_model:
            machine_captions.read_note(line)
            self._offset = (self._cue.end or 0.0) if line == machine_captions.LIVE else self._offset
            self._language = machine_captions.language_in(line) or self._language
        elif self._comment == "NOTE":
            account.leave_out(line.removeprefix("NOTE"), "notes in the captions")

    def _stray_cue(self) -> list[Cue]:
        stray, self._stray = self._stray, ""
        return [Cue(self._cue.start, self._cue.end, cue_lines(stray), self._speech_model)] if stray else []


def read_cues(lines: Iterable[str]) -> Iterator[Cue]:
    """The cues of a whole file."""
    reader = CueReader()
    for line in lines:
        yield from reader.push(line)
    yield from reader.end()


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
