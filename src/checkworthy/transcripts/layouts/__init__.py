"""How particular publishers lay out a transcript. To add one, describe it as a `Layout` and list it here."""

from checkworthy.transcripts.layouts import (
    broadcast,
    calls,
    congress,
    courts,
    hansard,
    letters,
    meetings,
    parliaments,
    services,
    web,
)
from checkworthy.transcripts.layouts.layout import Layout

LAYOUTS = (
    web.MARKDOWN,
    web.STRAY_TAGS,
    broadcast.BROADCAST,
    web.COPYRIGHT,
    broadcast.WHITE_HOUSE,
    congress.RECORD,
    hansard.UK,
    hansard.CANADA,
    hansard.AUSTRALIA,
    parliaments.REACTIONS,
    parliaments.EUROPEAN,
    *parliaments.RECORDS,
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
    return [layout for layout in LAYOUTS if layout.fits(text)]
