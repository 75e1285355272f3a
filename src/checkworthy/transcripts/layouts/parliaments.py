"""The official records of parliaments that sit in other languages than English."""

import re

from checkworthy.transcripts import account
from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import ends_sentence
from checkworthy.transcripts.speakers.directions import PLACEHOLDER
from checkworthy.transcripts.speakers.labels import CAPITAL, form

_WORD = rf"(?:(?:d['’])?[{CAPITAL}][\w'’-]*|(?:[{CAPITAL}]|Dr|Prof|h|c)\.)"
_PARTICLE = r"d[aeiou]s?|del|della|l[ae]s?|los|[yie]|v[ao]n|de[rn]|te[nr]?|zu|in"
_NAME = rf"(?:(?:de|van|von|der|den|ter) ){{0,2}}{_WORD}(?: (?:{_WORD}|{_PARTICLE})){{0,6}}?"
_CAPITALS = rf"[{CAPITAL}][{CAPITAL}'’-]+(?:,? (?:[{CAPITAL}][{CAPITAL}'’-]*|[{CAPITAL}]\.)){{0,20}}?"
_SEAT = r"(?: ?\([^()]{1,160}\))"
_DASH = r" ?[-–—](?!\S)"
_FRENCH_OFFICE = (
    r"(?:vice-)?(?:président|ministre|rapporteur|secrétaire d['’]État|garde des sceaux|[Pp]remi(?:er|ère) ministre)e?"
)
_FRENCH_MEMBER = (
    rf"(?:M\.|Mme|Mlle) {_NAME}{_SEAT}?(?:, (?:{_FRENCH_OFFICE}|au nom d|aut(?:eure?|rice) d)"
    r"(?:(?!\b(?:a|est|ont|qui|que|je|il|elle|nous|vous)\b)[^.:?!]){0,200})?"
)
_FRENCH_VOICES = (
    r"(?:Plusieurs|Une?|De nombreu(?:x|ses)|Des) (?:députée?|sénateur|sénatrice|voix)s? "
    r"(?:d(?:u|es) groupes? [A-Z]|sur les |à (?=gauche|droite))[^.:]{1,50}"
)
_GERMAN_OFFICE = (
    r"(?:Parl\. )?\w*(?:[Mm]inister|[Kk]anzler|[Ss]ekretär|[Pp]räsident|[Bb]eauftragte|[Ss]enator|meister)\w*"
)

# The kind of label, and its pattern. Others, such as Norway's `Kari Lund (A) [10:05:12]:`, have the common shapes.
_LABELS = {
    "es": [
        # El señor IRIARTE:
        ("colon", rf"(?P<who>(?:El|La|Un[ao]?s?|Vari[ao]s) señor(?:as?|es)? {_CAPITALS}{_SEAT}?)(?::|\.{_DASH})"),
        ("colon", rf"(?P<who>(?:El|La) (?:president[ea] )?(?:diputad[oa]|senadora?) {_NAME}{_SEAT}?):"),
        ("dash", rf"(?P<who>(?:(?:El|La) señora?|Sra?\.|SEÑORA?) {_NAME}{_SEAT}?)\.{_DASH}"),  # Sr. Iriarte.-
    ],
    "pt": [("dash", rf"(?P<who>[OA] (?:SRA?\.ª?|Sra?\.ª?) {_NAME}{_SEAT}?)(?::?{_DASH}|:)")],  # O SR. LIMA (PT - RS) –
    "fr": [
        ("stop", rf"(?P<who>{_FRENCH_MEMBER}|{_FRENCH_VOICES})\.(?:{_DASH})?(?= +\S)"),
        ("alone", rf"(?P<who>{_FRENCH_MEMBER}|{_FRENCH_VOICES})(?<![,;])$"),  # On the Assembly's website.
        (
            "stop",  # M. le président.
            rf"(?P<who>(?:M\.|Mme) l[ea] {_FRENCH_OFFICE}(?: (?:délégué|général|spécial)e?| pour avis"
            rf"| d[eu] (?:la |l['’])?\w+(?: (?:des?|du) \w+(?: \w+)?)?)?{_SEAT}?)\.(?:{_DASH})?(?= +\S)",
        ),
    ],
    "de": [
        (
            "colon",
            rf"(?P<who>{_NAME}{_SEAT}? \((?:[A-ZÜ][A-ZÜf\d/ ]{{2,30}}|Die Linke|fraktionslos)\)):",
        ),  # Jonas Lindow (SPD):
        (
            "colon",
            rf"(?P<who>(?:Vize|Alters)?[Pp]räsident(?:in)? {_WORD} {_NAME}"
            rf"|{_WORD} {_NAME}, {_GERMAN_OFFICE}[^:.?!]{{0,160}}):",
        ),
    ],
    "it": [  # MARIO ROSSI (PD).
        (
            "stop",
            rf"(?P<who>PRESIDENTE|{_CAPITALS}{_SEAT}|[{CAPITAL}'’]{{2,}} {_CAPITALS}"
            rf"|{_CAPITALS}, (?i:vice ?)?(?i:presidente|ministr|sottosegretari|relat)"
            rf"[^.:?!]{{0,160}})\.(?= +\S)",
        ),
    ],
    "nl": [
        ("colon", rf"(?P<who>(?:De heer|Mevrouw) {_NAME}{_SEAT}|(?:Minister|Staatssecretaris) {_NAME}|De voorzitter):")
    ],
    "tr": [("dash", rf"(?:{_CAPITALS} (?:ADINA|BAKANI|YARDIMCISI) )?(?P<who>{_CAPITALS}{_SEAT}?){_DASH}")],  # BAŞKAN –
}

RECORDS = tuple(
    Layout(
        f"parliament ({code})",
        sign="",
        labels=tuple(form(kind, pattern, opens_line=True) for kind, pattern in labels),
        furniture=r"^[ \t]*cve: [A-Z]{4}-[\w-]+[ \t]*$" if code == "es" else None,
        languages=(code,),
    )
    for code, labels in _LABELS.items()
)

_GROUP = r"\((?:PPE|S&D|Renew|ECR|ID|NI|PfE|ESN|Verts/ALE|The Left|GUE/NGL|ALDE)\)"

EUROPEAN = Layout(
    "European Parliament",
    sign=rf"{_GROUP}[^.\n]{{0,60}}\.{_DASH}",
    labels=(form("dash", rf"(?P<who>{_NAME}(?: {_GROUP})?)(?:, [^.:?!]{{1,160}})?\.{_DASH}", opens_line=True),),
    languages=None,
)

_NOTE = re.compile(r"\(((?:[^()]|\([^()]{1,80}\)){2,1000})\)")


def _without_reactions(text: str) -> str:
    """A record's notes run over several lines, and hold the words and names of those who interrupt."""
    words = language()

    def replaced(note: re.Match[str]) -> str:
        before = text[max(0, note.start() - 14) : note.start()]
        apart = not before.rpartition("\n")[2].strip() or ends_sentence(before.rstrip())
        lead = re.findall(r"\w+", words.fold(note[1]))
        heckled = re.search(r"\]\s?:" if not apart else r"\w\]?\s?:\s", note[1])
        names_event = not words.events.isdisjoint(lead if apart else lead[:1])
        if not (
            heckled
            or (apart and re.search(r" sur [\w ]{1,20} (?:bancs|travées)", note[1]))
            or (names_event and (apart or note[1][0].isupper()))
        ):
            return note[0]
        account.leave_out(note[0], account.DIRECTION)
        return PLACEHOLDER

    return _NOTE.sub(replaced, text)


REACTIONS = Layout("reactions in a chamber", sign=r"\(", prepare=_without_reactions, languages=(*_LABELS, "no"))
