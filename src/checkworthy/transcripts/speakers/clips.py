"""Where a recording that is played begins and ends: `(BEGIN VIDEO CLIP)`, `[Video plays]`, `(SOUNDBITE OF ...)`."""

import re
from typing import Literal

from checkworthy.transcripts.options import language

_MEDIUM = (
    r"(?:v[ií]d[eé]o(?:tape|clip)?s?|audio(?:tape|clip)?|clips?|tape|vtr?|sot|record(?:ing|ed)|sound ?bite|footage|film"
    r"|excerpt|advert(?:isement)?|ad|montage|grabación|gravação|einspieler|einspielung|o-ton|extrait|filmato|fragment)"
)
CLIP = (
    rf"[(\[](?i:(?=[^()\[\]]{{0,60}}?\b{_MEDIUM}\b))[^()\[\]]{{2,120}}[)\]]"
    r"|^(?:BEGIN|START|END)[A-Z ]{0,20} (?:CLIP|VT)\.?$"
)
"""What may mark an edge. `clip_edge` says whether it does."""

_BEGINS = r"begins?|beginning|starts?|inicio|comienza|beginn|anfang|début|início|inizio"
_ENDS = r"ends?|ended|stops?|stopped|concludes?|concluded|finishes|finished|fin|ende|fim|fine|einde"
_PLAYS = (
    r"plays?|playing|played|shown|shows|rolls?|runs|airs|resumes|continues|presentation|archived?|archival|news|file"
    r"|campaign|political|tv|radio|television|an?|the|is|was|of|de|del|du|do|des|se|emite|proyecta|reproduce|läuft"
)
_EDGE = re.compile(
    rf"(?:(?:(?P<begin>{_BEGINS})|(?P<end>{_ENDS})|(?P<medium>{_MEDIUM})|{_PLAYS})\b[ .]*)+(?P<title>.*)", re.I
)
_TITLE = re.compile(r"[,:\"“–—-]|(?i:from|in which)\b")


def clip_edge(marker: str) -> Literal["begin", "end", "open"] | None:
    """`open` is the beginning of a clip whose end is not usually marked. None for `(on video)` or `(audio gap)`."""
    words = marker.strip("()[] ")
    found = _EDGE.fullmatch(words)
    if found is None or not found["medium"]:
        return None
    if found["end"] or found["begin"]:
        return "end" if found["end"] else "begin"
    title = found["title"]
    if title and all(word in language().events | {"and"} for word in title.lower().split()):
        return None  # `(SOUNDBITE OF LAUGHTER)`
    if title:
        titled = _TITLE.match(title) or re.search(r"(?i) (?:of|plays|played) ", words[: found.start("title")])
        return "open" if titled else None
    return "open" if not words.islower() or " " in words or words in ("video", "clip") else None
