"""News broadcasters' transcripts and White House briefings. Their labels are the common `NAME, ROLE:` and `Q`."""

from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.speakers.labels import form

_SCREEN = r"(?:(?:ON[- ]?SCREEN )?(?:TEXT|GRAPHICS?|CAPTION)(?: ON[- ]SCREEN)?|ON[- ]?SCREEN|CHYRON|TITLE CARD)"
_RUSH = r"THIS\sIS\sA\sRUSH\sTRANSCRIPT\.\s+THIS\sCOPY\sMAY\sNOT\sBE\sIN\sITS\sFINAL\sFORM\sAND\sMAY\sBE\sUPDATED\."

BROADCAST = Layout(
    "broadcast",
    signs=["TEXT: ", "GRAPHICS?: ", "CAPTION: ", "SCREEN: ", "CHYRON: ", "CARD: ", r"RUSH\s", "TO ORDER", "NPR transc"],
    labels=(form("screen", rf"(?P<who>{_SCREEN}):", certain=True, verbatim=True),),
    furniture=(
        rf"\A(?s:(?:(?![A-Z]: ).){{0,2000}}?){_RUSH}|{_RUSH}|TO ORDER A VIDEO OF THIS TRANSCRIPT.{{0,200}}"
        r"|^NPR transcripts are created on a rush deadline.*"
    ),
)

_HOUR = r"\d\d?:\d\d\s+[AP]\.M\.\s+[A-Z]{1,2}[SD]?T\b"

WHITE_HOUSE = Layout(
    "White House briefing",
    signs=[r"\.M\.\s+[A-Z]{1,2}[SD]?T\b"],
    # The room and the hour stand before the first label, and the hour again after the last word.
    furniture=(
        rf"\A(?s:(?:(?![A-Z]:\s|[a-z]{{3}}[.?!]\s).){{0,600}}?){_HOUR}(?=\s+(?:[A-Z][A-Z.\s'’-]{{1,60}}[:(]|Q\s))"
        rf"|^[ \t]*{_HOUR}[ \t]*$|(?<=[.?!—)”\"…-]\s)\s{{0,9}}(?:END\s+)?{_HOUR}[\s#]*\Z"
    ),
)
