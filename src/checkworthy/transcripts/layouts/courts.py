"""Court reporters' transcripts. `formats.pages` removes their line numbers and running heads."""

import re

from checkworthy.transcripts.layouts.layout import Layout

_OPENING = re.compile(r"P\s?R\s?O\s?C\s?E\s?E\s?D\s?I\s?N\s?G\s?S\s+(?=\(\d\d?:\d\d|[A-Z][A-Z. ]+:)")
_CLOSING = re.compile(
    r"\((?:Whereupon|Proceedings|The hearing|Court)[^()]{0,200}(?:submitted|adjourned|concluded)[^()]{0,60}\)"
)
_LABEL = re.compile(r"\b(?:THE COURT|THE WITNESS|(?:M[RS]S?\.|JUSTICE|JUDGE)\s[A-Z'’-]{2,30}):\s")


def _proceedings(text: str) -> str:
    """Without the cover and contents before the first word, or the certificate and word index after the last."""
    first = _LABEL.search(text)
    if opening := _OPENING.search(text, 0, first.end() if first else 0):
        text = text[opening.end() :]
    closings = list(_CLOSING.finditer(text))
    if closings and not _LABEL.search(text, closings[-1].end()):
        text = text[: closings[-1].start()]
    return text


_CAPITALS = (
    r"(?:(?!M[RS]S?\.\s|JUSTICE\s|CHIEF\s|GENERAL\s[A-Z]+:|THE\s(?:COURT|WITNESS):|[A-Z]+:"
    r"|Q\b)[A-Z][A-Z.,'’-]*\s+){1,16}"
)

COURT = Layout(
    "court",
    signs=[r"THE\s(?:COURT|WITNESS):", r"JUSTICE\s[A-Z]+:", r"BY\sM[RS]S?\.\s[A-Z]+:"],
    furniture=(
        rf"\b(?:ORAL|REBUTTAL)\sARGUMENT\sOF\s+{_CAPITALS}(?:{_CAPITALS})?|\(\d\d?:\d\d\s[ap]\.m\.\)"
        r"|\b(?:(?:RE)?(?:DIRECT|CROSS)[- ])?EXAMINATION\b(?=\s+BY\s|[ \t]*$)"
    ),
    narration=r"BY\sM[RS]S?\.\s[A-Z'’-]+:(?=\s+Q\b)|\((?:Whereupon|Thereupon)[^()]{1,300}\)",
    prepare=_proceedings,
    removes="cover and index",
)
