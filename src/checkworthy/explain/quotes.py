"""The shortest unbroken stretch of a sentence that still states its claim."""

from collections.abc import Callable, Sequence

from checkworthy.results import Quote


def quotes(texts: Sequence[str], probabilities: Callable[[Sequence[str]], list[float]]) -> list[Quote]:
    """A quote for each text."""
    return [Quote(text, 0, len(text)) for text in texts]
