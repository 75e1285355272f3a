"""The language of each of a file's texts, and which of several models reads it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from checkworthy.languages import detect, detect_each


class Routes(NamedTuple):
    """Where a file's texts go. A model is given by its place among those that were offered."""

    languages: Sequence[str | None]
    models: list[int]
    main: int
    """The model of the file's own language. It also takes the texts whose language no model knows, or may refuse."""


def routes(texts: Sequence[str], languages: Sequence[str | None], known: Sequence[Collection[str]]) -> Routes:
    """Each text goes to the first model that knows its language, by the codes in `known`, where empty means any.

    `languages` has what is already settled for each text. If nothing is, it is detected where that can matter.
    """
    if len(known) == 1 and len(known[0]) == 1:
        return Routes(languages, [0] * len(texts), 0)
    if any(languages):
        usual = max(dict.fromkeys(filter(None, languages)), key=languages.count)
        languages = [language or usual for language in languages]
    else:
        usual = detect(texts) or ""
        languages = detect_each(texts, usual or None)

    def first_to_know(language: str | None, otherwise: int) -> int:
        return next((at for at, codes in enumerate(known) if language in codes or not codes), otherwise)

    main = first_to_know(usual, len(known) - 1 if usual else 0)
    chosen = {language: first_to_know(language, main) for language in set(languages)}
    return Routes(languages, [chosen[language] for language in languages], main)
