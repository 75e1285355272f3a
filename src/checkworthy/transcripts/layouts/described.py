"""The layouts that a language's description gives under `record`: its parliaments' and its interviews'.

`colon`, `dash`, `stop` and `alone` list the labels that end so. In them `{name}` and the like stand for `_PARTS` or the
description's own `parts`, and what comes before `{who}` is not the speaker's name. `question` and `answer` are the
labels of an interview. `furniture` is a whole line, and `narration` is as `Layout` has it.
"""

import re
from functools import cache

from checkworthy.languages import Language
from checkworthy.transcripts import account
from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import ends_sentence
from checkworthy.transcripts.speakers.directions import PLACEHOLDER
from checkworthy.transcripts.speakers.labels import CAPITAL, form

_PARTS = {
    "word": rf"(?:(?:d['’])?[{CAPITAL}][\w'’-]*|(?:[{CAPITAL}]|(?i:dra?|prof)|h|c)\.)",
    "particle": r"d[aeiou]s?|del|della|l[ae]s?|los|[yie]|v[ao]n|de[rn]|te[nr]?|zu|in",
    "name": r"(?:(?:de|van|von|der|den|ter) ){0,2}{word}(?: (?:{word}|{particle})){0,6}?",
    "capitals": rf"[{CAPITAL}][{CAPITAL}'’-]+(?:,? (?:[{CAPITAL}][{CAPITAL}'’-]*|[{CAPITAL}]\.)){{0,20}}?",
    "seat": r" ?\([^()]{1,160}\)",
}
_DASH = r" ?[-–—](?!\S)"
_ENDS = {"colon": rf":(?:{_DASH})?", "dash": rf"\.?{_DASH}", "stop": rf"\.(?:{_DASH})?(?= +\S)", "alone": r"(?<![,;])$"}
_GROUP = r"\((?:PPE|S&D|Renew|ECR|ID|NI|PfE|ESN|Verts/ALE|The Left|GUE/NGL|ALDE)\)"
_NOTE = re.compile(r"\(((?:[^()]|\([^()]{1,80}\)){2,1000})\)")


def _expanded(pattern: str, parts: dict[str, str]) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda part: f"(?:{_expanded(parts[part[1]], parts)})", pattern)


@cache
def layouts_in(words: Language) -> tuple[Layout, ...]:
    """None for English, whose publishers have modules of their own."""
    if not (record := words.record):
        return ()
    parts = _PARTS | record.get("parts", {})
    labels = tuple(
        form(kind, _expanded(f"{lead}(?P<who>{who}){end}", parts), opens_line=True)
        for kind, end in _ENDS.items()
        for lead, _, who in (pattern.rpartition("{who}") for pattern in record.get(kind, ()))
    )
    furniture = record.get("furniture") and rf"^[ \t]*(?:{record['furniture']})[ \t]*$"
    question, answer = (rf"(?P<who>{record[part]})(?:[.:]?{_DASH}|[.:](?= ))" for part in ("question", "answer"))
    both = "".join(rf"(?=(?s:.*?)^{label})" for label in (question, answer)).replace("?P<who>", "")
    parts_of_interview = tuple(form("part", label, opens_line=True, verbatim=True) for label in (question, answer))
    narration = _expanded(record.get("narration", ""), parts)
    return (
        Layout("parliament", [""], labels, furniture, narration, _without_reactions, languages=None),
        Layout("interview", [rf"\A{both}"], parts_of_interview, languages=None),
    )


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


_MEMBER = _expanded(rf"(?P<who>{{name}}(?: {_GROUP})?)(?:, [^.:?!]{{1,160}})?\.{_DASH}", _PARTS)

EUROPEAN = Layout(
    "European Parliament",
    signs=[rf"{_GROUP}[^.\n]{{0,60}}\.{_DASH}"],
    labels=(form("dash", _MEMBER, opens_line=True),),
    languages=None,
)
