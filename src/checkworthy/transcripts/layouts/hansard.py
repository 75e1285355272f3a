"""Hansard in the United Kingdom, Canada and Australia. `The Prime Minister (Li Wen)` is read in `speakers.names`."""

from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.speakers.labels import form

_WORD = r"[A-ZÀ-Þ][\w'’&;-]*"
_TITLE = r"(?:(?:Mr|Mrs|Ms|Dr|Rev|Hon|Right Hon|Rt Hon)\.? )"
_NAME = rf"{_TITLE}{{0,2}}{_WORD}(?: (?:[A-Z]\.|de|van|of|{_WORD})){{1,5}}"
_PARTY = r"(?:Lab|Con|LD|SNP|DUP|UUP|SDLP|PC|Ind|Green|GP|CB|Reform|Alliance|Alba|TUV|Non-Afl|UKIP)(?:/ ?Co-op)?"
_OFFICE = (
    r"(?:The|Madam|Mr\.?) (?:[A-Z][\w’'-]+ ){0,3}"
    r"(?:(?:Under-)?Secretary|Minister|Speaker|Chancellor|Leader|General|Chair(?:man)?|Treasury|Attorney-General)"
    r"(?:,? (?:of|for|the|and|to|[A-Z][\w’'-]+)){0,18}"
)
_CROWD = (
    r"(?:(?:Some|Several|An?|Hon\.|Honourable|Opposition|Government|Noble)\s){1,2}(?:hon\.\s|honourable\s|noble\s)?"
)
_VOICES = form("colon", rf"(?P<who>{_CROWD}(?:[Mm]embers?|[Ss]enators?|Lords?)):", certain=True, verbatim=True)
_PERSON = rf"(?:{_NAME}|{_CROWD}(?:[Mm]embers?|[Ss]enators?))(?:\s\([^()]{{1,60}}\)){{0,2}}"

UK = Layout(
    "UK Hansard",
    signs=[
        rf"\({_PARTY}\)",
        r"on\.(?<=\b[Hh]on\.)\s(?:Gentleman|Lady|Friend|Members)",
        rf"^{_OFFICE}\s\({_NAME}\)",
        "rose—",
    ],
    labels=(
        form("colon", rf"(?P<who>{_NAME}(?: \([^()]{{1,70}}\))? \({_PARTY}\))(?: \[[RV]\]){{0,2}}:", certain=True),
        # The website puts the name, and then the seat, on lines of their own.
        form("alone", rf"(?P<who>{_NAME}(?: \([^()]{{1,70}}\))? \({_PARTY}\))(?: \[[RV]\]){{0,2}}(?!\S)", certain=True),
        form("alone", rf"(?P<who>{_OFFICE} \({_NAME}\))(?=$| +[^\sa-z:,.])", certain=True),
        _VOICES,
    ),
    furniture=(
        r"(?:^|(?<=\s))(?:[QT]?\d\d?\.?\s+\[\d{3,7}\]\s+|[QT]\d\d?\.\s+)(?=[A-Z][^:]{0,50}\()"
        r"|\[\d{5,7}\]|\[(?:Hon\.\sMembers|An\s[Hh]on\.\sMember):\s[^\[\]]{1,200}\]"
        r"|(?<=[?.] )\((?:\d{6}|S\d[A-Z]-\d{5})\)"
        rf"|^\d\d?\. (?={_NAME} \()|\s{{0,9}}\d\d? [A-Z][a-z]{{2,8}} \d{{4}} ?: Column \d+\w{{0,2}}\s{{0,9}}"
        r"|^Column \d+\w{0,2}$|^\d\d?[.:]\d\d ?[ap]m$|^(?:Share|Share this specific contribution|Copy link)$"
    ),
    narration=(
        rf"{_PERSON}\s(?:rose\s?[—–-]+|indicated\s(?:assent|dissent)\.)"
        r"|(?:Question|Amendment)\s(?:put|proposed|agreed|negatived)\b.{0,200}?\.|The\sHouse\sdivided:.{0,60}\."
    ),
)

COMMITTEE = Layout(
    "evidence to a UK committee",
    signs=[r"Q\d{1,4}\s+(?:The )?Chair(?:man)?:"],
    furniture=rf"\bQ\d{{1,4}}\s+(?=(?:Chair|{_NAME}):)",
)

CANADA = Layout(
    "Canadian Hansard",
    signs=[r", (?:Lib\.|CPC|NDP|BQ|GP|Ind\.)\):", r"hon\.\smembers?:"],
    labels=(
        form("colon", rf"(?P<who>{_NAME} \([^()]{{1,180}}, (?:Lib\.|CPC|NDP|BQ|GP|Ind\.)\)):", certain=True),
        _VOICES,
    ),
    furniture=r"\[(?:Translation|English|Table of Contents|Expand)\]|(?:^|(?<=[.?!] ))[ •]*\((?:[01]\d"
    r"|2[0-3])[0-5][05]\)(?!\S)",
    narration=r"\((?:Motion|Amendment|The House divided)[^()]{1,200}\)",
)

_AU_NAME = r"(?:Mr|Mrs|Ms|Dr|Miss|Senator|The)\s(?:[A-Z][\w'’-]*\s){0,2}(?:Ma?c|O['’])?[A-Z][A-Z'’-]+"
_AU_NOTE = r"\s\((?!\d)[^()]{1,200}\)"
_AU_HOUR = r"\s\((?P<hour>\d\d:\d\d)\):"

AUSTRALIA = Layout(
    "Australian Hansard",
    signs=[r"\((?<=[A-Z)]\s\()\d\d:\d\d\):", r"interjecting\s?[—–-]"],
    labels=(form("colon", rf"(?P<who>{_AU_NAME}(?:{_AU_NOTE})?){_AU_HOUR}", certain=True), _VOICES),
    furniture=r"\(Time expired\)|(?:Opposition|Government|Honourable)\s(?:members|senators)\sinterjecting\s?[—–-]+",
    narration=(
        rf"{_PERSON}\sinterjecting\s?[—–-]+|Question\s(?:agreed\sto|negatived)\.|Leave\s(?:not\s)?granted\."
        r"|The\smember\sfor\s[^.]{1,40}\sthen\sleft\sthe\schamber\."
    ),
)
