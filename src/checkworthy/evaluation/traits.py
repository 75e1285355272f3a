"""Surface traits by which errors are grouped, after the error analysis of Hüsünbeyi et al. (2022, section 5)."""

import re

from checkworthy.languages import word_count
from checkworthy.text.posts.patterns import MENTION, URL

_SHORT_WORDS = 10
_LONG_WORDS = 30
_LINK = re.compile(URL)
_HANDLE = re.compile(MENTION)
_IN_PROSE = {
    "hashtag": re.compile(r"(?<![\w&])#\w"),
    "quotation": re.compile(r"""["“”„«»]|(?<!\w)['‘]\w.{0,300}?['’](?!\w)"""),
    "question": re.compile("[?¿؟？]"),
    "exclamation": re.compile("[!¡！]"),
    "sarcasm mark (!)": re.compile(r"\(!+\)"),
    "number": re.compile(r"(?<![\w#])(?<![^\W\d]-)\d"),  # not the digits of a name such as COVID-19
}
_LENGTHS = (f"under {_SHORT_WORDS} words", f"{_SHORT_WORDS} to {_LONG_WORDS} words", f"over {_LONG_WORDS} words")
TRAITS = ("mention", "link", *_IN_PROSE, *_LENGTHS)


def traits_of(text: str) -> list[str]:
    """The names in `TRAITS` that fit a text. One of them is always its length."""
    unlinked, links = _LINK.subn(" ", text)
    prose, mentions = _HANDLE.subn(" ", unlinked)
    words = word_count(text)
    return [
        *(name for name, count in (("mention", mentions), ("link", links)) if count),
        *(name for name, pattern in _IN_PROSE.items() if pattern.search(prose)),
        _LENGTHS[(words >= _SHORT_WORDS) + (words > _LONG_WORDS)],
    ]
