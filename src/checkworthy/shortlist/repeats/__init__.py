"""One entry to a claim, with every other time that it was said."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from checkworthy.results import Mention, Result
from checkworthy.shortlist.repeats.claim import Claim
from checkworthy.shortlist.repeats.same_claim import repeats

_COMMON = 200
"""A key that this many entries have no longer helps to find one."""
_COMPARED = 12
"""The entries that share most keys with a sentence. So it costs the same however many came before it."""


def fold(ranked: Sequence[Result], others: Sequence[Result] = (), *, top: int | None = None) -> list[Result]:
    """The first `top` distinct claims of `ranked`, in its order, each with its `repeats`.

    A sentence that repeats a better one is no entry. It is compared with entries only, so repeats form no chains.
    Sentences in `others`, such as those of a speaker who was filtered out, can be repeats but never entries.
    """
    entries: list[tuple[Claim, list[Result]]] = []
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for place, result in enumerate(chain(ranked, others)):
        claim = Claim.of(result)
        keys = _keys(claim)
        telling = (found for key in keys if len(found := holders.get(key, ())) < _COMMON)
        sharing = Counter(chain.from_iterable(telling))
        near = sorted(entry for entry, shared in sharing.most_common(_COMPARED) if shared > 1)
        if (same := next((entry for entry in near if repeats(claim, entries[entry][0])), None)) is not None:
            entries[same][1].append(result)
        elif place < len(ranked) and (top is None or len(entries) < top):
            for key in keys:
                holders[key].append(len(entries))
            entries.append((claim, []))
    return [
        replace(
            claim.result, repeats=[Mention.of(said) for said in sorted(again, key=lambda r: (r.file or "", r.index))]
        )
        for claim, again in entries
    ]


def most_repeated(entries: Sequence[Result]) -> list[Result]:
    """The most often said first, then those that more speakers said, and otherwise in the order given."""

    def reach(entry: Result) -> tuple[int, int]:
        again = entry.repeats or []
        return len(again), len({entry.speaker, *(said.speaker for said in again)})

    return sorted(entries, key=reach, reverse=True)


def _keys(claim: Claim) -> list[Hashable]:
    """Pairs of terms, and the whole, still find an entry once its single terms have become common."""
    terms = claim.terms
    return list(dict.fromkeys([*terms, *pairwise(terms), " ".join(terms) + ".", claim.result.text]))
