"""Words, questions and direction in any script, whether or not it has spaces. None of this needs the language."""

import re
import unicodedata
from functools import lru_cache

HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_SOUTHEAST = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
"""The letters and marks of Thai, Lao, Tibetan, Burmese and Khmer."""
_SOUTHEAST_MARKS = (
    "\u0e30-\u0e3a\u0e47-\u0e4e\u0eb0-\u0ebc\u0ec8-\u0ece\u0f71-\u0f87\u0f8d-\u0fbc\u102b-\u103e\u17b4-\u17d3"
)
_VOWELS_WRITTEN_FIRST = "\u0e40-\u0e44\u0ec0-\u0ec4"
UNSPACED = HAN + _HIRAGANA + _KATAKANA + _SOUTHEAST
"""The scripts that put no space between words, as the inside of a character class."""

_OPENING = "「『（《〈【“‘"
_TRAILING = "，。、；：？！」』）》〉】”’…"
_HAS_UNSPACED = re.compile(f"[{UNSPACED}]")
_TOKEN = re.compile(r"\S+")
_BETWEEN_WORDS = re.compile(r"[^\w']+|_")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_QUESTION = re.compile(r"[?？؟፧\u037e]\W*$|[\u0370-\u03ff\d];\W*$|՞")
_GREEK = re.compile("[\u0370-\u03ff]")


@lru_cache(1)
def _unspaced_word() -> re.Pattern[str]:
    """Compiled on first use, as classes this wide take milliseconds."""
    cluster = f"[{_VOWELS_WRITTEN_FIRST}]?[{_SOUTHEAST}][{_SOUTHEAST_MARKS}]{{0,4}}"
    word = rf"[{HAN}]|[{_HIRAGANA}]{{1,4}}|[{_KATAKANA}]{{1,12}}|(?:{cluster}){{1,3}}"
    return re.compile(rf"[{_OPENING}]{{0,4}}(?:{word}|[^\s{UNSPACED}{_OPENING}{_TRAILING}]+)[{_TRAILING}]*|\S")


def has_unspaced(text: str) -> bool:
    """Whether some of the text is in a script that puts no space between words."""
    return not text.isascii() and bool(_HAS_UNSPACED.search(text))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word stands, with its punctuation.

    Without spaces to go by, a word is one Han character, a run of kana, or a few letters of Thai and its neighbours.
    """
    if not has_unspaced(text):
        return [token.span() for token in _TOKEN.finditer(text)]
    return [
        word.span()
        for token in _TOKEN.finditer(text)
        for word in (_unspaced_word().finditer(text, *token.span()) if has_unspaced(token[0]) else [token])
    ]


def split_words(text: str) -> list[str]:
    """As `text.split()`, but a script without spaces is cut too."""
    return [text[start:end] for start, end in word_spans(text)] if has_unspaced(text) else text.split()


def word_count(text: str) -> int:
    """A length that compares between scripts: two Han characters make a word."""
    if not has_unspaced(text):
        return len(text.split())
    words = split_words(text)
    return len(words) - sum(unicodedata.name(word[0], "").startswith("CJK") for word in words) // 2


def bare_words(text: str) -> list[str]:
    """The words in lower case, without punctuation. Vowel signs and accents, which `\\w` may not match, stay."""
    text = unicodedata.normalize("NFC", text).replace("İ", "i").lower().replace("’", "'")
    spaced = _BETWEEN_WORDS.sub(" " if text.isascii() else _keep_marks, text)
    return [bare for word in split_words(spaced) if (bare := word.strip("'"))]


def _keep_marks(gap: re.Match[str]) -> str:
    return "".join(each if unicodedata.category(each) in ("Mn", "Mc") else " " for each in gap[0])


def direction_of(text: str) -> str:
    """ "rtl" if most of the letters are written from right to left, or else "ltr"."""
    if text.isascii():
        return "ltr"
    start = text[:2000]
    return "rtl" if 2 * len(_RIGHT_TO_LEFT.findall(start)) > sum(map(str.isalpha, start)) else "ltr"


def is_question(text: str) -> bool:
    """Whether the sentence has its script's question mark, which in Greek is a semicolon."""
    found = _QUESTION.search(text[-40:])
    return bool(found and (";" not in found[0][:2] or _GREEK.search(text)))
