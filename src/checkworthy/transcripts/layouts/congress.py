"""The Congressional Record, and the hearings that the Government Publishing Office prints in its style."""

import re
from collections.abc import Iterator

from checkworthy.transcripts import account
from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.layouts.letters import with_entries_marked
from checkworthy.transcripts.sentences.stops import ends_sentence
from checkworthy.transcripts.speakers.labels import form
from checkworthy.transcripts.speakers.turns import NOBODY, SOMEONE_ELSE, UNSETTLED

_CAPITALS = r"(?:[A-Z][a-z]{1,2})?[A-ZÀ-Þ][A-ZÀ-Þ'’]+"
_SURNAME = rf"(?:(?:[A-Z]\.|de|la|van)\s){{0,3}}{_CAPITALS}(?:-{_CAPITALS})?"
_TITLE = r"(?:(?:Mr|Mrs|Ms|Dr)\.|Miss|Senator|Chair(?:man|woman)?|Secretary|General|Admiral|Judge|Ambassador|Governor)"
_MEMBER = rf"{_TITLE}\s{_SURNAME}(?:\s{_SURNAME}){{0,3}}(?:\sof(?:\s(?:the\s)?(?:District\sof\s)?[A-Z][a-z]+){{1,3}})?"
_CHAIR = (
    r"The\s(?:(?:Acting|ACTING|VICE|CHIEF|PRESIDING)\s)?"
    r"(?:SPEAKER|(?<=Acting\s)Chair(?:man)?|CHAIR(?:MAN|WOMAN)?|OFFICER|PRESIDENT|JUSTICE"
    r"|CLERK)(?:\s(?:pro\stempore|PRO\sTEMPORE))?"
)
_LABEL = rf"(?P<who>{_MEMBER}|{_CHAIR})(?:\s\([^()]{{1,60}}\)){{0,2}}\.(?!\S)"

_REST = r"(?:[^.:]|\.(?!['\"”)]*(?:\s|$))|(?:(?<=Mr)|(?<=Ms)|(?<=Mrs)|(?<=No)|(?<=\b[A-Z])|(?<=Res)|(?<=Con))\.){0,400}"
_END = rf"{_REST}[.:]['\"”)]*"
_NARRATION = "|".join(
    pattern.replace(" ", r"\s+") + _END
    for pattern in (
        r"The (?:\w+ ){0,3}[Cc]lerk (?:read|redesignated|designated|called|proceeded|continued)\b",
        r"The (?:question|vote|result)(?: of the vote)? was (?:taken|announced)\b",
        r"(?:So the|The|A) (?:\w+ ){0,3}(?:amendments?|motion|bill|resolution|recorded vote|yeas and nays|nomination"
        r"|previous question)\b[^.]{0,5}(?:\. \d+\))?[^.]{0,100}? (?:(?:was|were) (?:ordered to be|laid on the"
        r"|read the|(?:agreed to|rejected|ordered|refused|withdrawn|confirmed|passed)(?=\.|, as))|(?:is|are"
        r"|reads) as follows)",
        r"There (?:was|being) no objection(?=[.,])",
        r"So \(two-thirds",
        r"The (?:letters?|material|information|statement) (?:follows?(?=[:.])|(?:previously )?referred to (?:by|is))",
        r"Stated (?:for|against)(?=:)",
        rf"By {_MEMBER}(?=:| \()",
        rf"\((?:{_MEMBER} asked and was|At the request of|The (?:bill|foregoing|remarks))",
        rf"(?:{_MEMBER}|Messrs\. [A-Z]{{2}})[^`\"“]{{0,400}}? changed (?:his|her|their) votes? from",
        rf"{_MEMBER} (?:addressed|assumed|took) the [Cc]hair",
    )
)
_WIDTH = 70
_LINE_AND_NEXT_WORD = re.compile(r"^.{1,70}\n(?=([^\sa-z]\S{0,70}))", re.M)
_QUOTED_INDENT = 5
_HEADING_INDENT = 8
_PAGE_MARK = r"\s{0,20}(?:\[\[Page\s[A-Z]?\d+\]\]|\{time\}\s+\d{4})"
_READS_ALOUD = re.compile(r"\b(?:quot|read|sa(?:id|y)|wr[io]te|stat(?:ed|es)|told|words)[^.:]*:$")
_ROLL_CALL = re.compile(r"(?:AYES|NOES|YEAS|NAYS|NOT VOTING|ANSWERED\b.{0,20}|PRESENT)(?:--|—)\d+")


def _paragraphs(text: str) -> str:
    """Indentation tells a speech (2 spaces, then none) from a heading and from a document entered in the Record."""
    text = re.sub(rf"{_PAGE_MARK}(?:[ \t]*\n)*( *)", lambda mark: f"\n{mark[1]}" if "\n" in mark[0] else " ", text)
    text = re.sub(r"(?<=\w-)[ \t]{0,3}\n(?: {5})?(?=\w)", "", text).replace("``", '"').replace("''", '"')
    text = re.sub(r"\\(\d/\d\d?)\\", r" \1", text)
    indented = re.search(rf"^  {_LABEL}|^ {{7}}\S.*\n {{5}}\S", text, re.M) and re.search(r"^\S", text, re.M)
    if indented:
        return "\n".join(_marked(_LINE_AND_NEXT_WORD.sub(_closed, text)))
    # Nothing now shows where a member stops and what they had printed begins.
    return with_entries_marked(re.sub(r"\bfollows:(?=[ \t]*\n)", rf"\g<0>{SOMEONE_ELSE}", text), any_paragraph=True)


def _closed(line: re.Match[str]) -> str:
    """A line that had room for the next word ends its paragraph, even if the next is not indented."""
    return line[0] + "\n" * (len(line[0]) + len(line[1]) <= _WIDTH and ends_sentence(line[0].rstrip()))


def _marked(text: str) -> Iterator[str]:
    spoken, inserted, voting = "", False, False
    narration = re.compile(_NARRATION)
    holds_floor = False
    for block in re.split(r"\n(?:[ \t]*\n)+|\n(?= {1,4}\S| {7}\S)", text):
        words, indent = " ".join(block.split()), len(block) - len(block.lstrip(" "))
        if not words:
            continue
        if indent < _QUOTED_INDENT:
            if inserted:
                yield UNSETTLED
            yield f"\n{words}"
            holds_floor = bool(re.match(_LABEL, words)) or (holds_floor and not inserted and not narration.match(words))
            spoken, inserted, voting = words, False, False
        elif narration.fullmatch(words):
            holds_floor = False
            account.leave_out(words, account.NARRATION)
            yield UNSETTLED
        elif _ROLL_CALL.fullmatch(words) or voting:
            voting = True
            account.leave_out(words, "votes")
        elif (indent < _HEADING_INDENT and not words.isupper()) or (len(words) > 200 and not words.isupper()):
            # A member who reads a passage aloud goes on speaking. One who has it printed does not.
            if (
                not holds_floor
                or not _READS_ALOUD.search(spoken[-300:])
                or re.search(r"R(?:ecord|ECORD)", spoken[-200:])
            ):
                inserted = True
            yield f"\n{NOBODY * inserted}{words}"
        elif not words.strip("_"):
            yield UNSETTLED
        else:
            account.leave_out(words, account.HEADING)


RECORD = Layout(
    "Congressional Record",
    signs=[rf"{_LABEL}\s+\S", r"\[Congressional Record"],
    labels=(form("record", _LABEL, certain=True, verbatim=True),),
    furniture=(
        r"\[Congressional Record[^\]]{0,100}\]\s+(?:\[[^\]]{1,40}\]\s+){0,3}"
        r"(?:From the Congressional Record Online[^\]]{0,100}\])?|<bullet> ?|^VerDate .*"
    ),
    narration=_NARRATION,
    prepare=_paragraphs,
    removes=account.FURNITURE,
)
