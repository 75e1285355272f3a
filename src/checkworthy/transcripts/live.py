"""A feed read as it arrives. Only the unfinished sentence and the speakers' names are kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from checkworthy.languages import detect, word_count
from checkworthy.sentence import Sentence
from checkworthy.transcripts import account, options
from checkworthy.transcripts.formats.captions import CaptionReader
from checkworthy.transcripts.formats.cues import TIMING
from checkworthy.transcripts.formats.decoding import printable, valid
from checkworthy.transcripts.formats.live_text import TextReader
from checkworthy.transcripts.sentences.segments import Assembler, Piece
from checkworthy.transcripts.sentences.stops import is_stopped

SHORT_SILENCE = 1.0
"""Seconds after which a finished line is read without its line break, and a cue without its blank line."""
LONG_SILENCE = 3.0
"""Seconds more after which an unfinished sentence is given as it stands."""

_LINE_END = re.compile(r"\r\n?|\n")
_NO_WORDS = re.compile(r"[\d\s:,.>-]*|\s*\{\".*|WEBVTT.*")
_SENTENCE_END = re.compile(r".*\w\w\w[.?!] (?=[^a-z])")
_LONGEST_LINE = 50_000
_OPENING = 1_500
"""The language may change until this many characters have come, so that a greeting does not settle it."""


class FeedReader:
    """Turns SubRip, WebVTT, JSON Lines or text into sentences as it is pushed, in pieces of any size.

    The same calls in the same order give the same sentences. Without `split`, each line that is not blank is one text.
    """

    def __init__(self, *, split: bool = True, said_by: str | None = None, language: str | None = None) -> None:
        self.left_out: Counter[str] = Counter()
        """How many words have been left out, by reason."""
        self._options, self._split = options.Options.of(language, said_by), split
        self._opening: str | None = None if language else ""
        with options.in_force(self._options):
            self._reader: TextReader | CaptionReader = TextReader()
        self._assembler = Assembler(self._options.language, live=True)
        self._line = self._last = ""  # The line that has not ended, and the last character pushed.
        self._pushes = self._posts = self._silences = 0
        self._read_early = False

    @property
    def language(self) -> str | None:
        """ISO 639-1, once it was given or is plain."""
        return self._options.language

    @property
    def patience(self) -> float | None:
        """The seconds without a push after which to call `silence`. None if nothing can be waiting."""
        return (SHORT_SILENCE, LONG_SILENCE, None)[self._silences] if self._last and self._split else None

    def push(self, text: str) -> list[Sentence]:
        """The sentences that this piece of the feed completes."""
        if not (text := printable(valid(text))):
            return []
        first, *others = _LINE_END.split(text.removeprefix("\n") if self._last == "\r" else text)
        *lines, self._line = [self._line + first, *others]
        self._last, self._silences, self._pushes = text[-1], 0, 0 if lines else self._pushes + 1
        if lines and self._read_early:
            lines, self._read_early = lines[not lines[0].strip() :], False
        # A sender that never ends its lines must not hold up its sentences.
        if self._split and self._pushes > 2 and self._has_words and (said := _SENTENCE_END.match(self._line)):
            lines, self._line = [said[0]], self._line[said.end() :]
        elif len(self._line) > _LONGEST_LINE:
            said_so_far, _, self._line = self._line.rpartition(" ") if " " in self._line else (self._line, "", "")
            lines.append(said_so_far)
        return self._read(lines)

    def silence(self) -> list[Sentence]:
        """Nothing has come for `patience` seconds: the sentences that are not worth holding back any longer."""
        self._silences = min(self._silences + 1, 2)
        final = self._silences == 2
        if self._has_words and (final or is_stopped(self._line.rstrip())):
            lines, self._line, self._read_early = [self._line], "", True
            return self._read(lines, held=True, unfinished=final)
        return self._read([], held=final or isinstance(self._reader, CaptionReader), unfinished=final)

    def end(self) -> list[Sentence]:
        """The sentences that are left when the feed ends."""
        lines, self._line, self._last = [self._line] * bool(self._line), "", ""
        return self._read(lines, held=True, unfinished=True)

    @property
    def _has_words(self) -> bool:
        """The line so far is not the beginning of a cue's timing or of a record."""
        return not _NO_WORDS.fullmatch(self._line)

    def _read(self, lines: list[str], *, held: bool = False, unfinished: bool = False) -> list[Sentence]:
        with options.in_force(self._options), account.opened() as books:
            sentences = [sentence for line in lines for sentence in self._sentences(line)]
            if held:
                sentences += self._assembled(self._reader.end())
            if unfinished:
                sentences += self._assembler.flush()
        for piece in books.left_out:
            self.left_out[piece.reason] += word_count(piece.text)
        return sentences

    def _sentences(self, line: str) -> Iterator[Sentence]:
        if self._opening is not None and any(map(str.isalpha, line)) and not TIMING.match(line):
            self._opening += f"{line[:_OPENING]}\n"
            self._assembler.language = self._options.language = detect([self._opening]) or self.language
            if len(self._opening) > _OPENING * (1 if self.language else 10):
                self._opening = None
        if not self._split:
            if line.strip():
                self._posts += 1
                yield Sentence(self._posts - 1, line, self._options.said_by, language=self.language)
            return
        if isinstance(self._reader, TextReader) and (line.lstrip().startswith("WEBVTT") or TIMING.match(line)):
            number = self._reader.cue_number()  # Text comes first in a feed that was joined in the middle of a cue.
            yield from self._assembled(self._reader.end())
            self._reader = CaptionReader()
            yield from self._assembled(self._reader.push(number))
        yield from self._assembled(self._reader.push(line))

    def _assembled(self, pieces: Iterable[Piece]) -> Iterator[Sentence]:
        for piece in pieces:
            yield from self._assembler.add(piece)


def follow_transcript(
    lines: Iterable[str], *, split: bool = True, said_by: str | None = None, language: str | None = None
) -> Iterator[Sentence]:
    """Each sentence in the lines of a feed, as soon as it is complete. The options are those of `FeedReader`."""
    reader = FeedReader(split=split, said_by=said_by, language=language)
    for line in lines:
        yield from reader.push(line.rstrip("\r\n") + "\n")
    yield from reader.end()
