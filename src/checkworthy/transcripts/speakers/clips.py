"""Where a recording that is played begins and ends: `(BEGIN VIDEO CLIP)`, `[Video plays]`, `(SOUNDBITE OF ...)`.

Transcribers word these notes freely. So any note that names a recording marks one, unless it tells of something else.
"""

import re
from typing import Literal

from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import ends_sentence
from checkworthy.transcripts.speakers.directions import are_directions, names_event

_MEDIUM = (
    r"(?:v[ií]d[eé]o(?:tape|clip)?s?|audio(?:tape|clip)?|clips?|tape|vtr?|sot|record(?:ings?|ed)|sound ?bite|footage"
    r"|film|excerpt|advert(?:isement)?|ad|commercial|montage|playback|voice ?mail|grabación|gravação|einspieler"
    r"|einspielung|o-ton|extrait|filmato|fragment|(?:lyd|video)?klipp|extract|archive|archival|package|pkg)"
)
_NAMES_ONE = rf"(?i:(?=[^()\[\]]{{0,60}}?\b{_MEDIUM}\b))"
CLIP = (
    rf"[(\[]{_NAMES_ONE}[^()\[\]]{{2,120}}[)\]]|^[-=*_<]{{1,9}}{_NAMES_ONE} ?\w[\w ]{{2,40}}[-=*_>]{{1,9}}$"
    r"|^(?:BEGIN|START|END)[A-Z ]{0,20} (?:CLIP|VT)\.?$|^(?i:(?:video|audio|clip) (?:plays|starts|begins|ends))\.?$"
)
"""What may mark an edge. `clip_edge` says whether it does."""

_BEGINS = re.compile(r"\b(?:begins?|beginning|starts?|inici[ao]|comienza|beginn|anfang|début|início|inizio)\b")
_ENDS = re.compile(
    r"\b(?:ends?|ended|stops?|stopped|conclude[sd]?|finishe[sd]|fin|finaliza|termina|ende|fim|fine|einde)\b"
)
_PLAYS = re.compile(r"\b(?:play(?:s|ing|ed)|shown|rolls|airs|emite|proyecta|reproduce|läuft)\b")
_SOMETHING_ELSE = re.compile(
    r"^(?:on|via|by|over|through|no|off)\b|\b(?:i|we|you|my|our|vote|link|conference|video call|games?)\b"
    r"|transcri|available|http|^(?!begin|end).*\bfeed\b"
    r"|\b(?:gap|freez|froz|cut(?:s|ting)? (?:out|off)|drop|lost|unclear|distort|problem|issue|glitch|mute|skip|fail)"
)
"""How someone took part, a remark that was spoken, a note on the source, or a fault in the sound."""
_NOTE_ALONE = re.compile(r"[(\[（]((?:[^()\[\]\d\0]|\d{4}){3,60})[)\]）]")
_ACTION = re.compile(r"\w(?:s|ing|ed|ly|break)\b|\b(?:over|off|camera|aside|beat|anthem|technical)\b", re.I)


def clip_edge(marker: re.Match[str]) -> Literal["begin", "end", "open"] | None:
    """`open` is the beginning of a clip whose end is not usually marked. None for `(on video)` or `(audio gap)`."""
    note = re.sub(r'["“].*|(?<!whereupon)[,:].*', "", marker[0].strip("()[]-=*_<>. ").lower())  # Less its title.
    line, (start, end) = marker.string, marker.span()
    before, after = line[max(0, start - 16) : start].rstrip(), line[end : end + 3].lstrip()[:1]
    if not re.search(rf"\b{_MEDIUM}\b", note) or _SOMETHING_ELSE.search(note):
        return None
    rest = set(re.findall(r"[\w'-]+", re.sub(rf"\b{_MEDIUM}\b", "", note))) - language().event_fillers - {"of"}
    if edge := _ENDS.search(note) or _BEGINS.search(note):
        return "end" if edge.re is _ENDS else "begin"
    if rest and rest <= language().events:
        return None  # `(SOUNDBITE OF LAUGHTER)`
    led_in = not before or ends_sentence(before) or (before[-1] == ":" and not note.startswith(("in ", "from ")))
    apart = (led_in and not after.islower()) or (marker[0].isupper() and after != ":")
    return "open" if _PLAYS.search(note) or (apart and marker[0][0] in "([") else None


def may_hand_over(line: str) -> bool:
    """Whether the line is a note that tells of no sound or action, such as `[INSERT]`. Someone else may speak next."""
    note = _NOTE_ALONE.fullmatch(line)
    if note is None or names_event(note[1]) or re.search(rf"(?i:\b{_MEDIUM}\b)", note[1]):
        return False
    if language().code == "en":
        return are_directions(line) and not _ACTION.search(note[1].partition(":")[0])
    return language().described or line[0] != "("
