"""A letter or document that a speaker enters in the record, in any kind of transcript. Its words are not theirs."""

import re

from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.speakers.turns import SOMEONE_ELSE

_RECORD = r"(?:in|into|for)\s+the\s+(?:Congressional\s+)?(?i:record)\b"
_TO_ITS_END = re.compile(rf"{_RECORD}(?:[^.?!:]|(?<=\b[A-Z])\.|(?<=\b[MD][rs])\.|(?<=Mrs)\.){{0,200}}+[.:](?!\S)")
_ENTERS = re.compile(r"\b(?:includ|insert|submit|enter|plac|print|read)")
_SENTENCE_END = re.compile(r"(?<=[a-z\d]{3})[.?!]\s")
_SALUTATION = re.compile(r"(?:Dear|DEAR) [A-Z][\w .'’-]{1,60}[:,]|To [Ww]hom [Ii]t [Mm]ay [Cc]oncern")
_FOLLOWS = r"follows?[:.]?[)\]]"  # [The prepared statement of Ms. Moreno follows:]
_LEAD = 400


def with_entries_marked(text: str, *, any_paragraph: bool = False) -> str:
    """The turn ends after `I include the following in the Record.` and, with `any_paragraph`, without `following`."""

    def mark(found: re.Match[str]) -> str:
        sentence = _SENTENCE_END.split(text[max(0, found.start() - _LEAD) : found.start()])[-1] + found[0]
        ends_paragraph = any_paragraph and not text[found.end() : found.end() + 9].partition("\n")[0].strip()
        points_on = "following" in sentence or sentence.endswith(":") or ends_paragraph
        return found[0] + SOMEONE_ELSE * bool(points_on and _ENTERS.search(sentence))

    return _TO_ITS_END.sub(mark, text)


def _handed_over(text: str) -> str:
    """A salutation begins someone else's words if the speaker has just spoken of a letter, and quotes no further."""

    def mark(salutation: re.Match[str]) -> str:
        lead = text[max(0, salutation.start() - _LEAD) : salutation.start()]
        opens_line = lead.rstrip(" \t").endswith("\n")
        mentioned = re.search(_RECORD, lead) or (opens_line and re.search(r"\b(?:letters?|e-?mail)\b", lead))
        return SOMEONE_ELSE * bool(mentioned and (opens_line or re.search(r"[.:]\s+$", lead))) + salutation[0]

    return with_entries_marked(re.sub(rf"{_FOLLOWS}(?=[ \t]*\n)", rf"\g<0>{SOMEONE_ELSE}", _SALUTATION.sub(mark, text)))


LETTER = Layout(
    "letter in the record",
    signs=[_FOLLOWS, "Dear ", "DEAR ", "oncern[:,]", r"the\s+(?:Congressional\s+)?[Rr](?:ecord|ECORD)\b"],
    prepare=_handed_over,
)
