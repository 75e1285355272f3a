"""Where sentences end. sentencex proposes, and a few rules for transcribed speech amend it."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

import sentencex

from checkworthy.transcripts.sentences import run_ons
from checkworthy.transcripts.speakers.lexicon import OPENERS, SHORT_TITLES

Span = tuple[int, int]

_WINDOW = 8000
_LONGEST_QUOTE = 300
_CLOSERS = "\"'”’»)]"
_STOPS = (".", "?", "!", "。", "？", "！", "؟", "।")
# An apostrophe looks like the start of a quotation to sentencex, which never splits inside one.
_NO_APOSTROPHES = re.compile(r"(?<!\w)['‘’](?=\w)|(?<=\w)['’]")
_QUOTES = str.maketrans(dict.fromkeys('"“”«»()[]', " "))
# Everyday words that sentencex takes for abbreviations, and a stop inside a closing bracket.
_MISSED = re.compile(
    r"(?:\b(?i:ok|no|me|may|fed|art|ill|miss|fig)\.|[.?!]\)) +(?=[\"“]?[A-Z])|\b(?:OK\. +(?=\d)|No\. +(?=\d+:))"
)
_NEVER_LAST = re.compile(rf"(?:\b(?:{'|'.join(SHORT_TITLES)}|vs|approx)\.|\. ?\. ?\.|…)$", re.I)
_INITIALS = re.compile(r"\b(?:(?:[a-z]\.){2,}|ft\.|prop\.)$", re.I)
_TRAILER = re.compile(rf"[{re.escape(_CLOSERS)}]*\s*")
_WORD = re.compile(r"\S{1,1000}")


def split_sentences(text: str) -> list[str]:
    """The sentences of a passage, with single spaces."""
    text = " ".join(text.split())
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str, hints: Mapping[int, float] | None = None) -> Iterator[Span]:
    """Spans that cover every word of single-spaced `text`. `hints` favours offsets where punctuation is missing."""
    for start, end in pairwise([0, *_ends(text, 0, len(text)), len(text)]):
        inner = _ends(text, start, end, in_quotes=True) if end - start > _LONGEST_QUOTE else []
        for left, right in pairwise([start, *inner, end]):
            yield from _sentence_sized(text, left, right - (text[right - 1 : right] == " "), hints or {})


def is_stopped(text: str) -> bool:
    """Whether the text ends with the punctuation of a sentence."""
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def is_complete(sentence: str) -> bool:
    """Whether no words that follow could belong to this sentence."""
    if not is_stopped(sentence) or re.search(r"\w N[oO]\.$", sentence[-6:]):
        return False
    if len(sentence) < _LONGEST_QUOTE and (sentence.count('"') % 2 or sentence.count("“") > sentence.count("”")):
        return False
    probe = f"{sentence} Rents rose."
    return len(sentence) + 1 in _ends(probe, 0, len(probe), in_quotes=True)


def _ends(text: str, start: int, end: int, in_quotes: bool = False) -> list[int]:
    """Offsets at which a new sentence begins. Windows keep the time in proportion to the length."""
    found = {missed.end() for missed in _MISSED.finditer(text, start, end)}
    while start < end:
        stop = min(start + _WINDOW, end)
        window = _NO_APOSTROPHES.sub("x", text[start:stop])
        offset = resume = start
        for part in sentencex.segment("en", window.translate(_QUOTES) if in_quotes else window)[:-1]:
            resume = offset = offset + len(part)
            while offset > start and text[offset - 1] in ' "“«([':
                offset -= 1
            found.add(_TRAILER.match(text, offset).end())  # type: ignore[union-attr]
            offset = resume
        start = end if stop == end else max(resume, stop - _WINDOW // 2)
    return sorted(offset for offset in found if 0 < offset < end and _may_end(text, offset))


def _may_end(text: str, offset: int) -> bool:
    before = text[max(0, offset - 16) : offset]
    if not before.endswith(" "):
        return not before[-1].isascii() and before[-1] not in _CLOSERS
    before, following = before.rstrip(), text[offset : offset + 16].partition(" ")[0]
    if _NEVER_LAST.search(before) or (following.startswith(".") and before.endswith(".")):
        return False
    if _INITIALS.search(before):
        return following.capitalize() == following and following.lower().replace("’", "'").strip(",") in OPENERS
    return True


def _sentence_sized(text: str, start: int, end: int, hints: Mapping[int, float]) -> Iterator[Span]:
    size = text.count(" ", start, end) + 1
    commas = text.count(", ", start, end) + text.count("; ", start, end) + text.count(" -- ", start, end)
    longest = 150 if commas * 40 > size else 60 if is_stopped(text[start:end]) else 25
    if size <= longest and end - start <= 2000:
        if end > start:
            yield start, end
        return
    starts, ends = zip(*(word.span() for word in _WORD.finditer(text, start, end)), strict=True)
    by_word = {index: hints[offset] for index, offset in enumerate(starts) if offset in hints}
    words = [text[left:right] for left, right in zip(starts, ends, strict=True)]
    for first, following in pairwise([0, *run_ons.cuts(words, by_word), len(words)]):
        yield starts[first], ends[following - 1]
