"""The paper's preprocessing, keeping track of where each character came from."""

import re
import unicodedata

from checkworthy.languages.detection import has_english
from checkworthy.text.language import foreign_language
from checkworthy.text.posts.patterns import EMOTICON, MENTION, URL

# Twitter's API escapes &, < and >; without this "&amp;" would leave the word "amp".
_PIECE = re.compile(rf"(?P<dropped>{URL}|{MENTION}|&(?:amp|lt|gt|quot);)|(?P<emoticon>{EMOTICON})|.", re.DOTALL)
_APOSTROPHES = "'’"
_DOT_ABOVE = "\u0307"
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
_ZERO_WIDTH_SPACE = "\u200b"
_TURKISH_LETTER = re.compile("[ğışĞİŞ]")


def preprocess(text: str, language: str | None = None) -> tuple[str, list[int]]:
    """Lower-case `text` and keep only letters, numbers, `#`, emoticons and single spaces.

    Returns the cleaned text and, for each of its characters, the index in `text` of the one it came from.
    Links and mentions go whole. An apostrophe leaves no gap ("don't" is "dont"); other punctuation leaves a space, so
    that words and numbers do not run together. `language` "tr" lower-cases I to ı; None decides from the text.
    """
    turkish = language == "tr" or (language is None and "I" in text and _is_turkish(text))
    kept: list[tuple[str, int]] = []

    def add_space(at: int) -> None:
        if kept and kept[-1][0] != " ":
            kept.append((" ", at))

    for piece in _PIECE.finditer(text):
        at, char = piece.start(), piece.group()
        if piece.lastgroup == "dropped":
            add_space(at)
        elif piece.lastgroup == "emoticon":
            add_space(at)
            kept.extend((part, at + offset) for offset, part in enumerate(char))
        elif char == "I" and turkish:
            kept.append(("i" if text.startswith(_DOT_ABOVE, at + 1) else "ı", at))
        elif char.isalnum() or char == "#":
            kept.append((char.lower()[0], at))  # İ alone lower-cases to two characters, i and a dot
        elif (category := unicodedata.category(char))[0] == "M":
            dots_an_i = char == _DOT_ABOVE and text[at - 1 : at] in ("I", "i")
            if kept and kept[-1][0] != " " and not dots_an_i and char not in _EMOJI_MARKS:
                kept.append((char, at))
        elif char not in _APOSTROPHES and (category != "Cf" or char == _ZERO_WIDTH_SPACE):
            add_space(at)
    if kept and kept[-1][0] == " ":
        kept.pop()
    return "".join(char for char, _ in kept), [at for _, at in kept]


def _is_turkish(text: str) -> bool:
    words = text.split()
    if has_english(text):
        return False
    # Turkish letters in a name ("I met Erdoğan") say nothing about the words around it.
    common = [word for word in words if not (word[0].isupper() and word[1:].islower())]
    if "I" not in words and any(map(_TURKISH_LETTER.search, common)):
        return True
    return foreign_language([text], ["en"]) == "Turkish"
