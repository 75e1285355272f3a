"""The figures in a sentence, however they are written: "1.500 millones", "yüzde kırk", "one in five"."""

from checkworthy.languages.figures import english, general
from checkworthy.languages.figures.figure import Figure, Unit

__all__ = ["Figure", "Unit", "figures_in"]


def figures_in(text: str, language: str | None = None) -> list[Figure]:
    """In the order written. Shares count as percentages, so "one in five" equals "20 percent"."""
    return english.figures_in(text) if language in (None, "en") else general.figures_in(text, language)
