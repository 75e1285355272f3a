"""Refuses a batch that is plainly in a language that the model was not trained on."""

from collections.abc import Sequence

from checkworthy.errors import LanguageError
from checkworthy.languages import language_name
from checkworthy.languages.detection import survey

MULTILINGUAL_MODEL = "multilingual"
_PLAIN_SHARE = 0.7
_MOST_NAMED = 8


def check_language(texts: Sequence[str], languages: Sequence[str], model: str, known: str | None = None) -> None:
    """Raise LanguageError if the texts, taken together, are plainly in none of `languages` (ISO 639-1; empty: any).

    `known` is the texts' language, if the user has said it.
    """
    if languages and (code := known or _foreign_code(texts, languages)) and code not in languages:
        raise LanguageError(_message(code, languages, model))


def foreign_language(texts: Sequence[str], languages: Sequence[str]) -> str | None:
    """The English name of the texts' language, if it is plainly none of `languages`."""
    return language_name(code) if (code := _foreign_code(texts, languages)) else None


def _foreign_code(texts: Sequence[str], languages: Sequence[str]) -> str | None:
    found = survey(texts)
    if found and found.share >= _PLAIN_SHARE and {found.code, *found.rivals}.isdisjoint(languages):
        return found.code
    return None


def _message(code: str, languages: Sequence[str], model: str) -> str:
    name = language_name(code)
    if len(languages) > _MOST_NAMED:
        cause = f"which is not among the {len(languages)} languages of the model '{model}'"
    else:
        cause = f"but the model '{model}' was trained on {', '.join(map(language_name, languages))} only"
    advice = "" if model == MULTILINGUAL_MODEL else f"For other languages, use the model '{MULTILINGUAL_MODEL}'. "
    return (
        f"The text looks like {name}, {cause}. {advice}"
        "To score it anyway, pass --any-language (any_language over HTTP and in Python)."
    )
