"""Words that speakers add or swap without changing their claim."""

from collections.abc import Iterable

from checkworthy.same_claim.wording.terms import terms_of

_FILLER_WORDS = """
people Americans folks America country nation United States today tonight currently fact truth reality talk understand
remember believe need make sure clear point lot dollars absolutely approximately roughly totally entire whole mention
seen use example course frankly basically simply nickel dime penny ago
"""
_FILLER = frozenset({*terms_of(_FILLER_WORDS), "#0", "#0%"})
_SYNONYMS = (
    "rise increase up grow climb jump soar",
    "fall decrease down drop decline shrink",
    "cut reduce slash",
    "largest biggest greatest",
    "richest wealthiest",
    "jail prison incarcerated",
    "child kid",
    "company corporation",
    "home house",
    "year annually",
    "build construct",
    "create add",
    "die killed dead death",
    "unemployment jobless",
    "person capita",
    "world Earth",
)
_SAME_AS = {term: terms[0] for terms in map(terms_of, _SYNONYMS) for term in terms}


def gist_of(terms: Iterable[str]) -> list[str]:
    """The terms without filler, and with one for words such as "rose" and "went up". Zero counts as a negation."""
    return [_SAME_AS.get(term, term) for term in terms if term not in _FILLER]
