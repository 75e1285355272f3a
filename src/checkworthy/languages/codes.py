"""Languages' codes (ISO 639-1) and names, from CLDR."""

import re
from functools import cache
from typing import TYPE_CHECKING

from checkworthy.errors import InputError

if TYPE_CHECKING:
    from babel import Locale

SAME_AS = {"nb": "no", "nn": "no", "iw": "he", "jw": "jv", "in": "id", "fil": "tl", "sco": "en"}
"""Codes that are out of date, or that name a variety which is read as the wider language."""
_COMMONEST = frozenset({"en", "es", "pt", "fr", "de", "it", "nl", "tr", "no"})


def language_code(given: str) -> str:
    """The code of a language as a user may type it: "pt", "pt-BR", "por", "Portuguese" or "português"."""
    typed = given.strip().casefold()
    code = re.split("[-_]", typed)[0]
    if code not in _COMMONEST:
        from babel.core import get_global

        code = _by_name().get(typed) or (
            code if len(code) == 2 else get_global("language_aliases").get(code, code).partition("_")[0]
        )
        code = SAME_AS.get(code, code)
        if code not in _english().languages and code != "tl":
            raise InputError(f"There is no language “{given[:40]}”. Give its ISO 639-1 code, such as es, de or ar.")
    return code


def language_name(code: str) -> str:
    """The language's name in English."""
    return _english().languages.get(code, code)


@cache
def locale_of(code: str) -> "Locale | None":
    """What CLDR knows of the language, if anything."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        return None


@cache
def _english() -> "Locale":
    from babel import Locale

    return Locale("en")


@cache
def _by_name() -> dict[str, str]:
    own = {"español": "es", "português": "pt", "français": "fr", "deutsch": "de", "italiano": "it"}
    own |= {"nederlands": "nl", "türkçe": "tr", "norsk": "no"}
    return {name.casefold(): code for code, name in _english().languages.items() if len(code) == 2} | own
