"""Where English sentences end. sentencex proposes, and a few rules for transcribed speech amend it."""

import re
from itertools import pairwise

import sentencex

from checkworthy.languages import describe
from checkworthy.transcripts.sentences.stops import LONGEST_QUOTE

_ENGLISH = describe("en")
_WINDOW = 8000
_CLOSERS = "\"'”’»)]"
# An apostrophe looks like the start of a quotation to sentencex, which never splits inside one.
_NO_APOSTROPHES = re.compile(r"['‘’](?:(?<!\w.)(?=\w)|(?<=\w['’]))")
_QUOTES = str.maketrans(dict.fromkeys('"“”«»()[]', " "))
# Everyday words that sentencex takes for abbreviations, and a stop inside a closing bracket.
_MISSED = re.compile(
    r"[.?!](?:(?:\)|(?i:(?<=\b(?:ok|no|me)\.)|(?<=\b(?:may|fed|art|ill|fig)\.)|(?<=\bmiss\.))) +(?=[\"“]?[A-Z])"
    r"|(?<=\bOK\.) +(?=\d)|(?<=\bNo\.) +(?=\d+:))"
)
_ABBREVIATIONS = "|".join(_ENGLISH.short_titles | _ENGLISH.abbreviations)
_NEVER_LAST = re.compile(rf"(?:\b(?:{_ABBREVIATIONS})\.|\. ?\. ?\.|…)$", re.I)
_INITIALS = re.compile(r"\b(?:(?:[a-z]\.){2,}|ft\.|prop\.)$", re.I)
_TRAILER = re.compile(rf"[{re.escape(_CLOSERS)}]*\s*")


def beginnings(text: str) -> list[int]:
    """The offsets, after the first, at which a sentence begins."""
    found = []
    for start, end in pairwise([0, *_ends(text, 0, len(text)), len(text)]):
        found += [start, *(_ends(text, start, end, in_quotes=True) if end - start > LONGEST_QUOTE else [])]
    return found[1:]


def is_complete(sentence: str) -> bool:
    """Whether the stop that the text ends with is that of a sentence."""
    if re.search(r"\w N[oO]\.$", sentence[-6:]):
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
        return (
            following.capitalize() == following and following.lower().replace("’", "'").strip(",") in _ENGLISH.openers
        )
    return True
