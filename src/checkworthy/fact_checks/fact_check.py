"""One fact-check of a desk's archive."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class FactCheck:
    """A claim that was checked. Every field is plain text from the archive, and `url` is http(s)."""

    id: str
    claim: str
    claimant: str | None = None
    rating: str | None = None
    date: str | None = None
    """ISO 8601, and no more exact than the archive: 2024-05-02, 2024-05 or 2024."""
    url: str | None = None
    title: str | None = None
    article: str | None = None
    """Searched by its words. An index does not keep its text."""
