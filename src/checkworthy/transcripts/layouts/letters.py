"""A letter or document that a speaker enters in the record, in any kind of transcript. Its words are not theirs."""

import re

from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.speakers.turns import SOMEONE_ELSE

_WORDS = r"(?:[^.?!:]|(?<=\b[A-Z])\.|(?<=\b[MD][rs])\.|(?<=Mrs)\.){0,200}?"
_RECORD = r"(?:in|into|for)\s+the\s+(?:Congressional\s+)?(?i:record)\b"
_ENTERS = re.compile(
    rf"\b(?:includ|insert|submit|enter|plac|print|read)\w*\s(?:{_WORDS}following\s{_WORDS}{_RECORD}{_WORDS}[.:]"
    rf"|{_WORDS}{_RECORD}{_WORDS}(?:following\s{_WORDS}[.:]|:))(?!\S)"
)
_SALUTATION = re.compile(r"\s+(?=(?:Dear|DEAR) [A-Z][\w .'’-]{1,60}[:,]|To [Ww]hom [Ii]t [Mm]ay [Cc]oncern)")
_LEAD = 400


def _handed_over(text: str) -> str:
    """A salutation begins someone else's words if the speaker has just spoken of a letter, and quotes no further."""

    def mark(gap: re.Match[str]) -> str:
        lead = text[max(0, gap.start() - _LEAD) : gap.start()]
        mentioned = re.search(_RECORD, lead) or ("\n" in gap[0] and re.search(r"\b(?:letters?|e-?mail)\b", lead))
        return f"{SOMEONE_ELSE}{gap[0]}" if mentioned and ("\n" in gap[0] or lead[-1] in ".:") else gap[0]

    return _ENTERS.sub(rf"\g<0>{SOMEONE_ELSE}", _SALUTATION.sub(mark, text))


LETTER = Layout(
    "letter in the record",
    sign=r"D(?:ear|EAR) |[Cc]oncern[:,]|the\s+(?:Congressional\s+)?[Rr](?:ecord|ECORD)\b",
    prepare=_handed_over,
)
