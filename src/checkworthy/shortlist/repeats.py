"""One entry to a claim, with every other time that it was said."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from checkworthy.results import Mention, Result
from checkworthy.same_claim.rules import repeats
from checkworthy.same_claim.rules_claim import Claim

_COMMON = 200
"""A key that this many entries have no longer helps to find one."""
_COMPARED = 12
"""The entries that share most keys with a sentence. So it costs the same however many came before it."""


@dataclass(frozen=True, slots=True)
class _Entry:
    claim: Claim
    said_again: list[Result] = field(default_factory=list)


def fold(
    ranked: Sequence[Result],
    others: Sequence[Result] = (),
    *,
    top: int | None = None,
    order: Callable[[list[Result]], list[Result]] | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> list[Result]:
    """The first `top` distinct claims of `ranked`, each with its `repeats`. `order` sorts them anew before the cut.

    A sentence that only repeats a better one is no entry. One that repeats it and says more keeps its own place, and
    is listed as a repeat only if it misses the cut. Each is compared with entries alone, so repeats form no chains.
    Sentences in `others`, such as those of a speaker who was filtered out, can be repeats but never entries.
    """
    entries = [
        replace(entry.claim.result, repeats=sorted(map(Mention.of, entry.said_again), key=_place))
        for entry in _entries(ranked, others, None if order else top, progress)
    ]
    entries = (order(entries) if order else entries)[:top]
    shown = set(map(_place, entries))
    entries = [replace(one, repeats=[m for m in one.repeats or () if _place(m) not in shown]) for one in entries]
    return order(entries) if order else entries


def most_repeated(entries: Sequence[Result]) -> list[Result]:
    """The most often said first, then those that more speakers said, and otherwise in the order given."""

    def reach(entry: Result) -> tuple[int, int]:
        again = entry.repeats or []
        return len(again), len({entry.speaker, *(said.speaker for said in again)})

    return sorted(entries, key=reach, reverse=True)


def _entries(
    ranked: Sequence[Result],
    others: Sequence[Result],
    most: int | None,
    progress: Callable[[str, int, int], None] | None,
) -> list[_Entry]:
    entries: list[_Entry] = []
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for place, result in enumerate(chain(ranked, others)):
        if progress:
            progress("Folding", place, len(ranked) + len(others))
        claim = Claim.of(result)
        keys = _keys(claim)
        sharing = Counter(chain.from_iterable(found for key in keys if len(found := holders.get(key, ())) < _COMMON))
        near = [entries[number] for number, shared in sorted(sharing.most_common(_COMPARED)) if shared > 1]
        if same := next((entry for entry in near if repeats(claim, entry.claim)), None):
            same.said_again.append(result)
            continue
        if within := next((entry for entry in near if repeats(entry.claim, claim)), None):
            within.said_again.append(result)
        if place < len(ranked) and (most is None or len(entries) < most):
            for key in keys:
                holders[key].append(len(entries))
            entries.append(_Entry(claim))
    return entries


def _place(said: Result | Mention) -> tuple[str, int]:
    return said.file or "", said.index


def _keys(claim: Claim) -> list[Hashable]:
    """Pairs of terms, and the whole, still find an entry once its single terms have become common."""
    terms = claim.terms
    return list(dict.fromkeys([*terms, *pairwise(terms), " ".join(terms) + ".", claim.result.text]))
