"""Where sentences end in any language but English.

A claim cut in two is missed, while one joined to its neighbour is still found, so a doubtful full stop ends nothing.
"""

import re
from bisect import bisect_right
from itertools import accumulate

import sentencex

from checkworthy.languages import Language
from checkworthy.transcripts.sentences.stops import CLOSERS, FULL_WIDTH_STOPS, LONGEST_QUOTE, STOPS

_STOP = re.compile(
    rf"[{FULL_WIDTH_STOPS}]{{1,5}}[”’」』）]{{0,3}} ?"
    rf"|(?:(?P<dot>(?<!\.)\.(?! ?\.))|(?P<semicolon>;)|[{STOPS[1:]}])[{re.escape(CLOSERS)}]{{0,3}}(?: »)? "
)
_QUOTED = re.compile(
    "|".join(
        f"{opening}[^{opening}{closing}]{{1,{LONGEST_QUOTE}}}[{closing}]"
        for opening, closing in (*zip('«“"「（', '»”"」）', strict=True), ("„", "“”"), ("»", "«"), (r"\(", r"\)"))
    ).replace("|»", r"|»(?=\w)")
)
_WORD_BEFORE = re.compile(r"(?:(?<![\w.])(?P<initial>[^\W\d])\. )?(?<![^\s(«“„\"'’])(?P<word>[^\s(«“„\"'’]+)$")
_FIRST_LETTER = re.compile(r"[\W_]{0,4}(\w)")
_LOOK = 30


def beginnings(text: str, language: Language) -> list[int]:
    """The offsets, after the first, at which a sentence begins."""
    quotes = [edge for quote in _QUOTED.finditer(text) for edge in (quote.start() + 1, quote.end())]
    has_capitals = not text.islower()
    found = [0]
    for stop in _STOP.finditer(text):
        quoted = bisect_right(quotes, stop.start() + len(stop[0].rstrip())) % 2
        following = _FIRST_LETTER.match(text, stop.end())
        runs_on = following and following[1].islower() and has_capitals and language.cased
        if quoted or runs_on or stop.end() == len(text) or (stop["semicolon"] and language.code != "el"):
            continue
        before, after = text[max(found[-1], stop.start() - _LOOK) : stop.start()], text[stop.end() : stop.end() + _LOOK]
        if not stop["dot"] or not text.startswith(". ", stop.start()) or _is_full_stop(before, after, language):
            found.append(stop.end())
    return found[1:]


def is_complete(sentence: str, language: Language) -> bool:
    """Whether the stop that the text ends with is that of a sentence."""
    return len(sentence) + 1 in beginnings(f"{sentence} Xx", language)


def _is_full_stop(before: str, after: str, language: Language) -> bool:
    """Whether a dot between the two ends a sentence, and not an abbreviation or an ordinal."""
    if not (last := _WORD_BEFORE.search(before)):
        return True
    word = language.fold(last["word"]).replace(".", "")
    if word.isdigit():
        if before == word and len(word) <= 2:  # the number of a point in a list
            return False
        return not (language.ordinal_stop and len(word) <= 3) or language.opens_sentence(after)
    spellings = {word, language.fold(last["initial"] or "") + word}
    if spellings & language.abbreviations or spellings & language.short_titles:
        return False
    initials = word.isalpha() and max(map(len, last["word"].split("."))) == 1
    if initials or spellings & language.last_abbreviations:
        return language.opens_sentence(after)
    if language.described:
        return True
    # sentencex has many languages' abbreviations. Where there are no capitals to go by, any short word may be one.
    ends = accumulate(map(len, sentencex.segment(language.code, f"{before}. {after}")))
    return len(before) + 2 in ends and (language.cased or language.code == "ko" or len(word) > 2)
