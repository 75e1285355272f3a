"""What every reader gives, and how it becomes sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, count, pairwise

from checkworthy.sentence import Sentence
from checkworthy.transcripts.sentences.splitter import is_complete, is_stopped, sentence_spans
from checkworthy.transcripts.speakers.lexicon import DANGLING, OPENERS, SHORT_TITLES

_LONG_PAUSE = 2.0
_LONG_SILENCE = 30.0
_LONG_PASSAGE = 50_000
_TITLE_LAST = re.compile(rf"\b(?i:{'|'.join(SHORT_TITLES)})\.$")
_SAYS_SOMETHING = re.compile(r"[^\W_]")


@dataclass(frozen=True, slots=True)
class Piece:
    """Spoken words, single-spaced, that share a speaker and times: a line, a cue, a cell or one timed word."""

    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    opens: bool = False
    """No sentence runs from the piece before into this one."""
    columns: Mapping[str, str] = field(default_factory=dict)
    unsettled: bool = False
    """`speaker` is None because of a change of speaker that could not be settled."""


def dangles(text: str) -> bool:
    """Whether the text stops where a sentence cannot."""
    return text.endswith((",", ";")) or text[-20:].rpartition(" ")[2].lower() in DANGLING


def ends_sentence(text: str) -> bool:
    """Whether a new turn could well begin after the text: it is finished, or was cut off with a dash."""
    end = text[-12:]
    return end.endswith(("-", "—", "–", "…", ")", "]")) or (is_stopped(end) and not _TITLE_LAST.search(end))


def begins_sentence(text: str) -> bool:
    """Whether the text starts with a word like `We`, whose capital letter can only open a sentence."""
    first = text[:20].partition(" ")[0].replace("’", "'").strip(',"“')
    return first == first.capitalize() and first.lower() in OPENERS


def assemble(pieces: Iterable[Piece], *, live: bool = False) -> Iterator[Sentence]:
    """Join pieces and split them into sentences. With `live`, none waits for the piece that follows it."""
    numbers = count()
    passage: list[Piece] = []
    size = 0
    for piece in chain.from_iterable(map(_portions, pieces)):
        if passage and _breaks(passage, piece):
            yield from _drain(passage, numbers, final=True)
        size = (size if passage else 0) + len(piece.text)
        passage.append(piece)
        if live or size > _LONG_PASSAGE:
            yield from _drain(passage, numbers, final=False)
            size = 0
    yield from _drain(passage, numbers, final=True)


def _portions(piece: Piece) -> Iterator[Piece]:
    """A huge piece in several, so that splitting it takes no more memory than splitting a passage."""
    start = 0
    while (space := piece.text.find(" ", start + _LONG_PASSAGE)) > 0:
        yield replace(piece, text=piece.text[start:space], opens=piece.opens and not start)
        start = space + 1
    yield replace(piece, text=piece.text[start:], opens=False) if start else piece


def _breaks(passage: Sequence[Piece], piece: Piece) -> bool:
    last = passage[-1]
    if piece.opens or piece.speaker != last.speaker:
        return True
    unpunctuated = passage[0].text[:1].islower() and not dangles(last.text) and not is_stopped(piece.text)
    return _pause(last, piece) > (_LONG_PAUSE if unpunctuated else _LONG_SILENCE)


def _pause(before: Piece, after: Piece) -> float:
    return 0.0 if before.end is None or after.start is None else max(0.0, after.start - before.end)


def _drain(passage: list[Piece], numbers: Iterator[int], *, final: bool) -> Iterator[Sentence]:
    """Yield the finished sentences, and leave in `passage` only the words of those that may still grow."""
    text = " ".join(piece.text for piece in passage)
    offsets = list(accumulate((len(piece.text) + 1 for piece in passage[:-1]), initial=0))
    hints = {
        offset: min(4 * _pause(before, after), 8.0) + (" " in before.text)
        for offset, (before, after) in zip(offsets[1:], pairwise(passage), strict=True)
    }
    spans = list(sentence_spans(text, hints))
    rest = []
    if spans and not final and not is_complete(text[spans[-1][0] :]):
        # A cut made without punctuation needs the words after it to be judged, so the piece before it waits too.
        waiting = 2 if len(spans) > 1 and not is_stopped(text[slice(*spans[-2])]) else 1
        kept, spans = spans[-waiting][0], spans[:-waiting]
        first = bisect_right(offsets, kept) - 1
        rest = [replace(passage[first], text=passage[first].text[kept - offsets[first] :]), *passage[first + 1 :]]
    for start, end in spans:
        if _SAYS_SOMETHING.search(text, start, end) or not text[start:end].isascii():
            parts = passage[bisect_right(offsets, start) - 1 : bisect_right(offsets, end - 1)]
            head, words = parts[0], text[start:end]
            yield Sentence(
                next(numbers), words, head.speaker, head.start, parts[-1].end, _columns(parts), head.unsettled
            )
    passage[:] = rest


def _columns(parts: Sequence[Piece]) -> Mapping[str, str]:
    """A sentence that runs over several rows keeps the values of each."""
    if all(part.columns == parts[0].columns for part in parts[1:]):
        return parts[0].columns
    names = dict.fromkeys(name for part in parts for name in part.columns)
    return {name: "; ".join(dict.fromkeys(filter(None, (p.columns.get(name) for p in parts)))) for name in names}
