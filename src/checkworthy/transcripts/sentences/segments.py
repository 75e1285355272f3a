"""What every reader gives, and how it becomes sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, count, pairwise

from checkworthy.languages import describe
from checkworthy.languages.scripts import has_unspaced
from checkworthy.sentence import Sentence
from checkworthy.transcripts.sentences.splitter import is_complete, sentence_spans
from checkworthy.transcripts.sentences.stops import dangles, is_stopped

_LONG_PAUSE = 2.0
_LONG_SILENCE = 30.0
_LONG_PASSAGE = 50_000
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


def assemble(pieces: Iterable[Piece], *, language: str | None = None) -> Iterator[Sentence]:
    """Join pieces and split them into sentences."""
    assembler = Assembler(language)
    for piece in pieces:
        yield from assembler.add(piece)
    yield from assembler.flush()


class Assembler:
    """`assemble` for pieces that are pushed to it. Use up what each call yields before making the next.

    With `live`, no sentence waits for the piece that follows it.
    """

    def __init__(self, language: str | None = None, live: bool = False) -> None:
        self.language = language
        """May change between pieces, as when a feed has said enough to tell it."""
        self._live = live
        self._passage: list[Piece] = []
        self._size = 0
        self._indexes = count()

    @property
    def waiting(self) -> str:
        """The words that are held back, as their sentence may still grow."""
        return " ".join(piece.text for piece in self._passage)

    def add(self, piece: Piece) -> Iterator[Sentence]:
        """The sentences that the piece completes."""
        for portion in _portions(piece):
            if self._passage and self._breaks(portion):
                yield from self.flush()
            self._size += len(portion.text)
            if self._passage and self._was_wrapped(portion):
                self._passage[-1] = replace(self._passage[-1], text=self._passage[-1].text + portion.text)
            else:
                self._passage.append(portion)
            if self._live or self._size > _LONG_PASSAGE:
                yield from self._drain(final=False)

    def flush(self) -> Iterator[Sentence]:
        """Everything that waits, finished or not. More pieces may follow."""
        return self._drain(final=True)

    def _breaks(self, piece: Piece) -> bool:
        last = self._passage[-1]
        if piece.opens or piece.speaker != last.speaker:
            return True
        if (pause := _pause(last, piece)) <= _LONG_PAUSE:
            return False
        no_capital = self._passage[0].text[:1].islower() or not describe(self.language).cased
        unpunctuated = no_capital and not dangles(last.text, describe(self.language)) and not is_stopped(piece.text)
        return unpunctuated or pause > _LONG_SILENCE

    def _was_wrapped(self, piece: Piece) -> bool:
        """Whether only a line break stands before the piece, in a script where that is no space."""
        last = self._passage[-1]
        in_one_text = last.start is None and piece.start is None and last.columns == piece.columns
        unspaced = has_unspaced(last.text[-1:] + piece.text[:1]) and not describe(self.language).cased
        return in_one_text and unspaced and not is_stopped(last.text)

    def _drain(self, *, final: bool) -> Iterator[Sentence]:
        """Yield the finished sentences, and keep only the words of those that may still grow."""
        passage, text = self._passage, self.waiting
        offsets = list(accumulate((len(piece.text) + 1 for piece in passage[:-1]), initial=0))
        hints = {
            offset: min(4 * _pause(before, after), 8.0) + (" " in before.text)
            for offset, (before, after) in zip(offsets[1:], pairwise(passage), strict=True)
        }
        spans = list(sentence_spans(text, hints, self.language))
        self._passage, self._size = [], 0
        if spans and not final and not is_complete(text[spans[-1][0] :], self.language):
            # A cut made without punctuation needs the words after it to be judged, so the piece before it waits too.
            waiting = 2 if len(spans) > 1 and not is_stopped(text[slice(*spans[-2])]) else 1
            kept, spans = spans[-waiting][0], spans[:-waiting]
            first = bisect_right(offsets, kept) - 1
            rest = replace(passage[first], text=passage[first].text[kept - offsets[first] :])
            self._passage = [rest, *passage[first + 1 :]]
        for start, end in spans:
            if _SAYS_SOMETHING.search(text, start, end) or not text[start:end].isascii():
                parts = passage[bisect_right(offsets, start) - 1 : bisect_right(offsets, end - 1)]
                head, index, words = parts[0], next(self._indexes), text[start:end]
                times = head.start, parts[-1].end
                yield Sentence(index, words, head.speaker, *times, _columns(parts), head.unsettled, self.language)


def _portions(piece: Piece) -> Iterator[Piece]:
    """A huge piece in several, so that splitting it takes no more memory than splitting a passage."""
    start = 0
    while (space := piece.text.find(" ", start + _LONG_PASSAGE)) > 0:
        yield replace(piece, text=piece.text[start:space], opens=piece.opens and not start)
        start = space + 1
    yield replace(piece, text=piece.text[start:], opens=False) if start else piece


def _pause(before: Piece, after: Piece) -> float:
    return 0.0 if before.end is None or after.start is None else max(0.0, after.start - before.end)


def _columns(parts: Sequence[Piece]) -> Mapping[str, str]:
    """A sentence that runs over several rows keeps the values of each."""
    if all(part.columns == parts[0].columns for part in parts[1:]):
        return parts[0].columns
    names = dict.fromkeys(name for part in parts for name in part.columns)
    return {name: "; ".join(dict.fromkeys(filter(None, (p.columns.get(name) for p in parts)))) for name in names}
