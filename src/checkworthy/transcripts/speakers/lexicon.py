"""English words for `tables` and `web_pages`."""

from checkworthy.languages import describe

HEADINGS, SPEECH = describe("en").headings, describe("en").speech


def words(text: str) -> frozenset[str]:
    """The set of the words in a list that is written with spaces between."""
    return frozenset(text.split())
