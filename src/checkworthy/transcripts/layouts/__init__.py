"""How particular publishers lay out a transcript. To add one, describe it as a `Layout` and list it here."""

from checkworthy.transcripts.layouts import (
    broadcast,
    calls,
    congress,
    courts,
    described,
    hansard,
    letters,
    meetings,
    services,
    web,
)
from checkworthy.transcripts.layouts.layout import Layout
from checkworthy.transcripts.options import language

_LAYOUTS = (
    web.MARKDOWN,
    web.STRAY_TAGS,
    broadcast.BROADCAST,
    web.COPYRIGHT,
    broadcast.WHITE_HOUSE,
    congress.RECORD,
    hansard.UK,
    hansard.COMMITTEE,
    hansard.CANADA,
    hansard.AUSTRALIA,
    described.EUROPEAN,
    letters.LETTER,
    calls.EARNINGS_CALL,
    courts.COURT,
    web.SPACED_HEADING,
    meetings.ZOOM,
    meetings.TEAMS,
    services.CREDITS,
    services.TRAILING_STAMPS,
    services.WHISPER_CONSOLE,
    services.YOUTUBE,
)


def layouts_of(text: str) -> list[Layout]:
    """The layouts whose signs the text shows. There may be several, as with a briefing saved as Markdown."""
    return [layout for layout in (*_LAYOUTS, *described.layouts_in(language())) if layout.fits(text)]
