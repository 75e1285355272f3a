"""A feed read as it arrives. Only the unfinished sentence and the speakers' names are kept."""

from collections.abc import Iterable, Iterator
from itertools import chain

from checkworthy.sentence import Sentence
from checkworthy.transcripts.formats.captions import read_captions
from checkworthy.transcripts.formats.cues import TIMING, read_cues
from checkworthy.transcripts.formats.decoding import printable, valid
from checkworthy.transcripts.formats.records import parse_records, read_records
from checkworthy.transcripts.layouts import Layout, layouts_of
from checkworthy.transcripts.sentences.segments import Piece, assemble
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import with_brackets_closed
from checkworthy.transcripts.speakers.turns import Turns

_UNKNOWN_WIDTH = 10_000  # A feed may be wrapped, but none of its lines is known to be full.


def follow_transcript(lines: Iterable[str], *, split: bool = True) -> Iterator[Sentence]:
    """Each sentence of a SubRip, WebVTT, JSON Lines or text feed, as soon as it is complete.

    Without `split`, each line that is not blank is one text.
    """
    feed = (printable(valid(line)).rstrip("\r\n") for line in lines)
    if split:
        return assemble(_pieces(feed), live=True)
    return (Sentence(index, line) for index, line in enumerate(filter(str.strip, feed)))


def _pieces(feed: Iterator[str]) -> Iterator[Piece]:
    """Text until a cue's timing shows the feed to be captions, so that one can join in the middle of a cue."""
    opening: list[str] = []
    file = Convention()
    layouts: list[Layout] = []
    turns = Turns(file, width=_UNKNOWN_WIDTH)
    for line in with_brackets_closed(_until_captions(feed, opening)):
        if line.startswith('{"'):
            yield from read_records([record for record in parse_records(line) if record.get("text") != ""], None)
        elif line:
            layouts += [layout for layout in layouts_of(line) if layout not in layouts]
            file.forms = tuple(form for layout in layouts for form in layout.labels)
            for layout in layouts:
                line = layout.clean(line)
            yield from turns.read(line.strip())
        else:
            turns.floor.blank_line()
    yield from read_captions(read_cues(chain(opening, feed)))


def _until_captions(feed: Iterator[str], opening: list[str]) -> Iterator[str]:
    """The lines before captions begin. Those that begin them are left in `opening`."""
    for line in map(str.strip, feed):
        if line.startswith("WEBVTT") or TIMING.match(line):
            opening.append(line)
            return
        yield from opening
        opening[:] = [line] if line.isdigit() else []  # Perhaps a cue's number.
        if not opening:
            yield line
    yield from opening
    opening.clear()
