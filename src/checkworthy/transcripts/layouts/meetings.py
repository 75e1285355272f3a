"""Zoom and Microsoft Teams. `formats.captions` reads the Teams export whose cues begin with a name."""

from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.speakers.labels import form

# Zoom shows someone who gave no name by their phone number or their address.
_CALLER = (
    r"(?P<who>\+?\(?\d[\d*() .-]{5,18}\d{2}|[\w.+-]{1,64}@[\w-]{1,60}(?:\.[\w-]{1,60}){1,4}|Call-in User_?\d{1,3}):\s"
)
_SAVED_CAPTION = (
    r"\[(?!(?i:[^\]]{0,20}(?:applause|laughter|crosstalk|inaudible|music)))(?P<who>[^\[\]\n:]{1,60}"
    r")\]\s(?P<time>\d\d:\d\d:\d\d)(?!\S)"
)

ZOOM = Layout(
    "Zoom",
    signs=[f"^{_CALLER}", _SAVED_CAPTION],
    labels=(
        form("timed", _SAVED_CAPTION, certain=True, verbatim=True),
        form("colon", rf"(?!\d{{4}} ?- ?\d{{2,4}}:){_CALLER}", certain=True, verbatim=True),
    ),
    languages=None,
)

_NOTICE = r"\s(?:(?:started|stopped)\stranscription|(?:joined|left)\sthe\smeeting)"

TEAMS = Layout(
    "Teams",
    signs=[r"st(?:art|opp)ed\stranscription"],
    furniture=(
        r"\A(?s:(?:(?![a-z][.?!]\s).){0,400}?)\sstarted\stranscription"
        rf"|^[^\n.?!]{{1,60}}{_NOTICE}[ \t]*$|(?:\b[A-Z][\w'’-]{{0,30}}\s){{0,3}}\b[A-Z][\w'’-]{{0,30}}\s(?:started"
        r"|stopped)\stranscription"
    ),
)
