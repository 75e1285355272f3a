"""Whether a line stops at the end of a sentence, in any script and in the language being read."""

import re

from checkworthy.languages import Language
from checkworthy.transcripts import options

CLOSERS = "\"'”’»)]“«」』）"
FULL_WIDTH_STOPS = "。？！"
"""No space follows these."""
STOPS = f".?!{FULL_WIDTH_STOPS}؟۔।॥։።፧။។\u037e"
LONGEST_QUOTE = 300
"""A quotation up to this many characters stays in one piece."""

_STOPS = tuple(STOPS)
_WORD_AND_STOP = re.compile(r"\w+(?=\.$)")


def is_stopped(text: str) -> bool:
    """Whether the text ends with the punctuation of a sentence."""
    return text.removesuffix(" »").rstrip(CLOSERS).endswith(_STOPS)


def dangles(text: str, language: Language | None = None) -> bool:
    """Whether the text stops where a sentence cannot."""
    language = language or options.language()
    commas = (",", "，", "、", "،", "؛") + (";",) * (language.code != "el")
    return text.endswith(commas) or text[-20:].rpartition(" ")[2].lower() in language.dangling


def ends_sentence(text: str) -> bool:
    """Whether a new turn could well begin after the text: it is finished, or was cut off with a dash."""
    end = text[-12:]
    if end.endswith(("-", "—", "–", "…", ")", "]", "）")):
        return True
    return is_stopped(end) and not (
        (word := _WORD_AND_STOP.search(end)) and word[0].lower() in options.language().short_titles
    )
