"""Styled Unicode, as posts and pasted headlines have it, read as the plain text that a person sees."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_STYLES = ("<font>", "<wide>", "<small>", "<circle>", "<square>", "<noBreak>")
"""Unicode's own tags for a character that is another in a different dress. Powers and fractions mean more, and stay."""
_STYLED_LETTER = re.compile(r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE (?:CIRCLED|SQUARED) LATIN CAPITAL LETTER) ([A-Z])")
_INVISIBLE = "\u00ad\u200b\u2060\ufeff\u0332\u0333\u0335\u0336"
"""Soft hyphens, zero-width spaces, and the marks that underline or strike through a letter."""


def plain(text: str) -> tuple[str, Sequence[int]]:
    """The text in ordinary letters and digits, and where each of its characters stood in the original."""
    if text.isascii():
        return text, range(len(text))
    forms = list(map(_plain_form, text))
    return "".join(forms), [place for place, form in enumerate(forms) for _ in form]


@lru_cache(4096)
def _plain_form(character: str) -> str:
    if character in _INVISIBLE:
        return ""
    name, parts = unicodedata.name(character, ""), unicodedata.decomposition(character)
    if parts.startswith(_STYLES) or name.startswith("LATIN SMALL LIGATURE") or unicodedata.category(character) == "Zs":
        return unicodedata.normalize("NFKC", character)
    if letter := _STYLED_LETTER.fullmatch(name):
        return letter[1].lower()
    return character
