"""The names that tables and records give a fact-check's fields.

A name is what the field is, after what it belongs to: the check (`review_url`, `claimReview.datePublished`) or the
claim (`claim_date`, `itemReviewed.author.name`). So `claim_url` is not the check's link, and `review_author` is no
claimant. Nor is a bare `author`, which is the fact-checker as often as not.
"""

import re
from functools import cache, lru_cache

from checkworthy.languages import DESCRIBED, describe

Fields = dict[str, dict[int, bool]]
"""For each field, the places that may hold it, best first, each with whether its name alone is enough to tell."""

_CHECK = r"(?:fact(?:check(?:ing|ed|er)?)|claimreview|review|check|article|debunk|verification|report|story|our|extra)"
_OF_CHECK = rf"(?:{_CHECK}s?){{1,3}}"
_OF_CLAIM = r"(?:claimreview)?(?:claim|statement|quote|itemreviewed|creativework)"
_PERSON = r"(?:claimant|speaker|originator|claimer|claimedby|saidby|statedby|madeby|attributedto)(?:full)?(?:name)?"
_RATING = r"(?:rating|verdict|ruling|conclusion|veracity|truthometer|truthvalue|classification|assessment)"
_RATED = rf"(?:{_OF_CHECK}|{_OF_CLAIM})?(?:textual|truth|final|overall|original)?"
_PUBLISHED = r"(?:datepublished|publish(?:ed|ing)?(?:date|at|on|time)?|publicationdate|pubdate)"
_LINK = r"(?:url|link|href|permalink|uri)"

_NAMES = {
    "claim": (
        rf"claim|(?:{_OF_CHECK})?claimreviewed|claimtext",
        r"vclaim|(?:verified|checked|reviewed)claim|claimchecked|statement(?:text)?",
        rf"claims|quote|quotation|assertion|{_OF_CLAIM}(?:text|content)|{_OF_CHECK}claim",
        r"text|sentence",
    ),
    "claimant": (
        rf"(?:{_OF_CLAIM})?{_PERSON}|{_OF_CLAIM}(?:author|maker|by)(?:name)?",
        r"who(?:saidit|said|madetheclaim|claimed)?|(?:person|politician|personality)(?:name)?",
        r"?(?:claim)?source|sourceof(?:the)?claim",
    ),
    "rating": (
        rf"{_RATED}{_RATING}(?:alternatename|textualrating|name|text|label|ruling)?|alternatename",
        rf"{_RATED}(?:label|result|finding|grade)",
        rf"{_RATED}(?:rating){{1,2}}value",
    ),
    "date": (
        rf"{_OF_CHECK}(?:date|{_PUBLISHED})|dateof(?:the)?{_OF_CHECK}|date(?:fact)?(?:checked|reviewed)",
        rf"{_PUBLISHED}|(?:checked|reviewed)(?:date|on|at)?|{_RATING}date",
        r"date",
        rf"{_OF_CLAIM}(?:date|{_PUBLISHED})|dateof(?:the)?{_OF_CLAIM}|date(?:said|stated|claimed)|statedon",
        r"created(?:at)?|timestamp",
    ),
    "url": (
        rf"{_OF_CHECK}(?:analysis)?{_LINK}|{_LINK}(?:to|of)?(?:the)?{_OF_CHECK}",
        rf"(?:page|canonical)?{_LINK}",
        rf"?{_OF_CHECK}",
    ),
    "title": (rf"(?:{_OF_CHECK})?(?:title|headline)",),
    "article": (
        rf"?article|{_OF_CHECK}(?:text|body|content)|body|content|fulltext",
        r"?analysis|explanation|justification",
        r"?text",
    ),
    "id": (r"id", rf"(?:{_OF_CHECK}|v?claim)id|identifier|uid|reference|ref"),
}
"""Best first. After a `?`, it also depends on whether the value is a web address."""


@cache
def _patterns() -> dict[str, list[tuple[re.Pattern[str], bool]]]:
    """The English names, and then those of every described language."""
    patterns = {}
    for target, english in _NAMES.items():
        others = [_plain(name) for code in DESCRIBED for name in describe(code).archive.get(target, "").split()]
        patterns[target] = [(re.compile(name.removeprefix("?")), name[0] != "?") for name in (*english, *others)]
    return patterns


@lru_cache(maxsize=256)
def fields_of(names: tuple[str, ...], claim_column: str | None) -> Fields:
    """Where each field stands among the names. A claim and a claimant have one place: a second would be another's."""
    plain = list(map(_plain, names))
    chosen = {"claim": [(re.compile(re.escape(_plain(claim_column))), True)]} if claim_column else {}
    found: Fields = {}
    for target, patterns in (_patterns() | chosen).items():
        places = [
            (place, sure)
            for pattern, sure in patterns
            for place, name in enumerate(plain)
            if pattern.fullmatch(name) and place not in found.get("claim", ())
        ]
        if places:
            found[target] = dict(places[:1] if target in ("claim", "claimant") else places)
    return found


def _plain(name: str) -> str:
    """Without case, punctuation, a note in brackets, or the `0` of a flattened list."""
    return re.sub(r"\([^()]*\)|(?<=[\W_])0(?=[\W_])|[\W_]", "", name[:200].casefold().replace("ı", "i"))
