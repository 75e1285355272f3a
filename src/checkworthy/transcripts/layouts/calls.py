"""Earnings calls: each name stands on a line of its own, with a company and a role, and perhaps the turn's number."""

import re

from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.speakers.labels import CAPITAL, doubtful, form

_POST = r"\b(?:Officer|C[EFO]O|President|Analyst|Director|Relations|Chair(?:man|woman)?|Head|E?VP|Founder|Treasurer)\b"
_FIRM = r"\b(?:LL[CP]|Inc|Ltd|plc|AG|Division|Securities|Capital|Research|Partners|Group|Markets|Company|Bank(?= ))\b"
_PART = rf"(?:(?:[{CAPITAL}]\.){{1,3}}|(?:[JSDM]r|Mr?s|St)\.|\(?[{CAPITAL}][\w'’]*(?:-\w+){{0,2}}\)?)"
_NAME = rf"(?!(?:\S+ )?(?:{_POST}|{_FIRM})){_PART}(?: (?:d[aeiu]|de[lnr]|l[ae]|v[ao]n|bin|{_PART})){{1,4}}"
_TITLE_WORD = (
    rf"(?!(?:I|We|It|That|Why|Here|Let|Thank|No)\b)"
    rf"(?:(?:[a-z]?[{CAPITAL}]|[\d(])[^\s:?!]*|and|of|for|the|de|at|plc|interim|acting|&|--?|[–—|])"
)
_ROLE = rf"{_TITLE_WORD}(?: +{_TITLE_WORD}){{0,24}}"
_NUMBER = r" +\[\d{1,3}\]"
_HAS_ROLE = rf"(?=,.*{_NUMBER}$|, .*\w$| +(?:--?|[–—|]) |{_NUMBER}$)"
_NO_SENTENCE = r"(?:(?<![.-])|(?<=Inc\.|Ltd\.|orp\.|.Co\.|[A-Z]\.[A-Z]\.))"
_LABEL = rf"(?P<who>Operator|{_NAME}{_HAS_ROLE})(?:,? +{_ROLE})?,?(?:{_NUMBER})?{_NO_SENTENCE}$"
_WITH_POST = rf"(?P<who>{_NAME}) (?:--|—)(?: {_TITLE_WORD}){{0,12}}? {_POST}"
_TITLE = r"\A\s*[^\n:?!]{0,80}(?:Earnings|Results) (?:Conference )?Call\b(?: Transcript)?(?! ?[a-z.,])"
_ROLE_BELOW = re.compile(
    rf"^(\**{_NAME}\**)[ \t]*\n\s*\**((?=.*(?:{_POST}|{_FIRM}))(?!{_NAME} (?:--?|[–—]) .*{_POST}){_ROLE})[ \t]*$", re.M
)


def _roles_beside_names(text: str) -> str:
    text = re.sub(r"(?<!\S)\*{1,2}(?=\w)([^*\n]{1,120})\*{1,2}(?!\w)", r"\1", text)
    text = re.sub(rf"^[QA] [-–] (?={_NAME})| ?\{{BIO \d+ <GO>\}}", "", text, flags=re.M)
    if len(re.findall(rf"[.?!] {_NAME} -- ", text)) > len(re.findall(rf"^{_NAME} -- ", text, re.M)):
        return " ".join(text.split())  # It was saved as one line, so any line breaks were put in by wrapping.
    return _ROLE_BELOW.sub(r"\1 -- \2", text)


EARNINGS_CALL = Layout(
    "earnings call",
    signs=[
        rf"^[ \t*]*(?:Operator\**(?:{_NUMBER})?[ \t]*$|(?i:corporate participants|management discussion)|<[QA] - )",
        r" -- (?:Analyst|Chief \w+ Officer)[ \t*]*$",
        _TITLE,
    ],
    labels=(
        form("alone", rf"{_WITH_POST}$", certain=True),
        form("colon", r"<[QA] - (?P<who>[^<>]{1,60}?)(?: - [^<>]{1,120})?>:?", certain=True),
        form("alone", _LABEL, opens_line=True),
        form("alone", r"(?P<who>[^,\[]{1,60}?\S)(?:,.{0,160}?)? {2,9}\[\d{1,3}\]$", verbatim=True, opens_line=True),
        form("alone", rf"{_WITH_POST}(?= [^a-z&])", certain=True),  # Its line break was lost.
        doubtful(rf"{_NAME}(?:,| --?| [–—|(])[^:?!]{{0,160}}(?: [A-Z][\w)]*$|{_NUMBER})"),
    ),
    furniture=(
        rf"{_TITLE}|^[ \t#*]*(?i:prepared remarks|presentation|management discussion section"
        r"|questions?[ -](?:and|&|&amp;)[ -]answers?(?: session| section)?|q ?& ?a(?: session)?):?[ \t*]*$"
    ),
    prepare=_roles_beside_names,
)
