"""Captions in XML: TTML and DFXP, and YouTube's three formats.

pysubs2 drops speech in a nested `div`, and ttconv knows neither agents nor DFXP's old namespace.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from checkworthy.errors import InputError
from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats.cues import Cue, cue_lines, without_overlaps
from checkworthy.transcripts.formats.markup import Element, local_name

_CLOCK = re.compile(r"(\d{1,6}):(\d\d):(\d\d(?:[.,]\d{1,12})?)(?:[:;](\d{1,4})(?:\.(\d{1,4}))?)?")
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,12})?)(h|ms|m|s|f|t|)")
_NOT_SPEECH = ("sound", "music", "description", "action", "title", "x-description")
_MOST_AGENTS = 20
_Span = tuple[float | None, float | None]


def read_xml_captions(root: Element) -> list[Cue]:
    """The cues in the order of their times. Any other XML is refused."""
    kind = local_name(root.tag)
    if kind == "tt":
        cues = list(_Ttml(root).cues())
        return cues if any(cue.start is None for cue in cues) else sorted(cues, key=lambda cue: cue.start or 0)
    if kind in ("timedtext", "transcript") and (cues := list(_youtube(root))):
        return without_overlaps(cues)
    raise InputError(
        f"This is XML with the root <{kind[:40]}>, which cannot be read. Of XML, only TTML, DFXP and YouTube's "
        "captions are, and the records of TheyWorkForYou and ParlaMint."
    )


def _youtube(root: Element) -> Iterator[Cue]:
    """`srv1` counts in seconds, and escapes its text twice. `srv2` and `srv3` count in milliseconds."""
    for element in root.iter("text", "p"):
        start, length, unit = ("start", "dur", 1) if "start" in element.attrib else ("t", "d", 1000)
        if start not in element.attrib:
            continue
        for line_break in element.iter("br"):
            line_break.text = "\n"
        text = "".join(element.itertext())
        try:
            begin, duration = float(element.get(start)) / unit, float(element.get(length, "0")) / unit
        except ValueError as error:
            raise InputError(
                f"These captions are damaged: a time on line {element.sourceline} is no number."
            ) from error
        if text.strip():
            yield Cue(begin, round(begin + duration, 3) if duration else None, cue_lines(text))


@dataclass(frozen=True)
class _Inherited:
    agent: str = ""
    base: float = 0.0
    """What `begin` and `end` are counted from."""
    end: float | None = None
    timed: bool = False


class _Ttml:
    def __init__(self, root: Element) -> None:
        self._root = root
        settings = _attributes(root)
        try:
            over, under = map(float, settings.get("frameRateMultiplier", "1 1").replace(":", " ").split())
            frames = float(settings.get("frameRate", 30)) * over / under
            parts = float(settings.get("subFrameRate", 1))
            ticks = float(settings.get("tickRate", frames * parts if "frameRate" in settings else 1))
            self._units = {"h": 3600, "m": 60, "s": 1, "": 1, "ms": 0.001, "f": 1 / frames, "t": 1 / ticks}
            self._subframe = 1 / frames / parts
        except (ValueError, ZeroDivisionError) as error:
            raise InputError("These captions are damaged: their frame rate or tick rate is no rate.") from error
        self._agents: dict[str, str] = {}
        for agent in root.iter("{*}agent"):
            names = sorted(agent.findall("{*}name"), key=lambda name: name.get("type") != "full")
            key = _attributes(agent).get("id", "")
            self._agents[key] = next((name.text.strip() for name in names if name.text), key)[:200]
        self._count = 0

    def cues(self) -> Iterator[Cue]:
        """One for each paragraph with words, in the order of the file."""
        for body in self._root.findall("{*}body"):
            yield from self._container(body, _Inherited(), [None])

    def _container(self, element: Element, above: _Inherited, ended: list[float | None]) -> Iterator[Cue]:
        """`ended` is left holding the time at which the element ends, which a sequence needs."""
        own = self._inherit(element, above)
        if local_name(element.tag) == "p":
            times: list[_Span] = []
            text = self._words(element, own, times)
            ends = [end for _, end in times if end is not None]
            start = min((start for start, _ in times if start is not None), default=None)
            ended[0] = own.end if own.end is not None else max(ends, default=None)
            if re.sub("<v[^>]*>", "", text).strip():
                self._count += 1
                limits.check(self._count, limits.MAX_LINES, "cues")
                yield Cue(start, ended[0], [" ".join(line.split()) for line in text.split("\n") if line.strip()])
            return
        last: list[float | None] = [None]
        for child in element:
            if local_name(child.tag) in ("div", "p"):
                follows = element.get("timeContainer") == "seq" and last[0] is not None
                base = _Inherited(own.agent, last[0] or 0.0, own.end, True) if follows else own
                yield from self._container(child, base, last)
        ended[0] = own.end if own.end is not None else last[0]

    def _words(self, element: Element, own: _Inherited, times: list[_Span]) -> str:
        """The text as a cue has it, with a voice before each stretch by an agent."""
        if _attributes(element).get("role") in _NOT_SPEECH:
            account.leave_out(" ".join(element.itertext()), account.DIRECTION)
            return ""
        parts, voice = [], f"<v {html.escape(own.agent)}>" if own.agent else ""
        stretches = [(None, element.text), *((child, child.tail) for child in element)]
        for child, text in stretches:
            if child is not None and local_name(child.tag) == "br":
                parts.append("\n")
            elif child is not None and local_name(child.tag) == "span":
                inner = self._inherit(child, own)
                parts.append(self._words(child, inner, times))
                parts.append(voice or "<v>" if inner.agent != own.agent and (text or "").strip() else "")
            if text and text.strip():
                times.append((own.base if own.timed else None, own.end))
            parts.append(html.escape(re.sub(r"\s+", " ", text or ""), quote=False))
        announces = local_name(element.tag) == "p" or "agent" in _attributes(element)
        return voice * announces + "".join(parts)

    def _inherit(self, element: Element, above: _Inherited) -> _Inherited:
        attributes = _attributes(element)
        begin, end, length = (self._seconds(attributes.get(name)) for name in ("begin", "end", "dur"))
        start = round(above.base + (begin or 0.0), 3)
        ends = [above.end, None if end is None else above.base + end, None if length is None else start + length]
        stop = min((round(time, 3) for time in ends if time is not None), default=None)
        keys = list(dict.fromkeys(attributes.get("agent", "").replace("#", "").split()))
        agents = " and ".join(self._agents.get(key, key) for key in keys[:_MOST_AGENTS])
        return _Inherited(agents[:200] or above.agent, start, stop, above.timed or (begin, end, length) != (None,) * 3)

    def _seconds(self, time: str | None) -> float | None:
        if clock := _CLOCK.fullmatch((time or "").strip()):
            hours, minutes, whole, frames, parts = (float((part or "0").replace(",", ".")) for part in clock.groups())
            return hours * 3600 + minutes * 60 + whole + frames * self._units["f"] + parts * self._subframe
        offset = _OFFSET.fullmatch((time or "").strip())
        return float(offset[1]) * self._units[offset[2]] if offset else None


def _attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}
