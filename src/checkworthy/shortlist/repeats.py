"""One entry to a claim, with every other time that it was said."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from checkworthy.results import Mention, Result
from checkworthy.same_claim import Judge, Statement, nearest
from checkworthy.same_claim.guards import keep_apart, statistics
from checkworthy.same_claim.reading import Reading
from checkworthy.same_claim.search import cosines_of, in_8_bits, unit_length
from checkworthy.same_claim.wording import Wording

_AT_ONCE = 512
_LEAST_SKETCH_COSINE = 0.5
"""A sentence that comes no nearer to any entry is spared the encoder. Few repeats lie below it."""
_LEAST_CENTRED_COSINE, _ENOUGH_TO_CENTRE = 0.2, 10
"""The same, between sketches less what this many entries or more have in common."""
_COMPARED = 3
"""The entries that a sentence is judged against, however many came before it."""
_SAME_WORDS = 12
"""And this many with its very words, as each speaker's "I voted for it" is an entry."""
_KEPT = 2_000
"""Readings, of about 25 KB each."""
_SEARCHED = 20_000
"""Past this many entries, a new one gathers only what repeats it word for word, so that time stays linear."""


@dataclass(frozen=True, slots=True, eq=False)
class _Entry:
    result: Result
    statement: Statement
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
    An exception raised in `progress` stops the work.
    """
    entries = [
        replace(entry.result, repeats=sorted(map(Mention.of, entry.said_again), key=_place))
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
    results = [*ranked, *others]
    folds = {language: _Fold(Judge.load([language])) for language in set(map(_language, results))}
    entries: list[_Entry] = []
    start = 0
    while start < len(results):
        if progress:
            progress("Folding", start, len(results))
        # A batch is no longer than the list has room for, so either all of it may lead or none.
        room = min(len(ranked) - start, len(ranked) if most is None else most - len(entries))
        some = results[start : start + (min(room, _AT_ONCE) if room > 0 else _AT_ONCE)]
        added = {
            language: folds[language].add([one for one in some if _language(one) == language], room > 0)
            for language in set(map(_language, some))
        }
        entries += [entry for one in some if (entry := next(added[_language(one)]))]
        start += len(some)
    return entries


class _Fold:
    """The entries in one language."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._searched: list[_Entry] = []
        self._sketches = np.zeros((0, judge.width), np.int8)
        self._verbatim: dict[str, list[_Entry]] = {}
        self._by_statistic: dict[tuple[str, str], _Entry] = {}
        self._readings: dict[Statement, Reading] = {}

    def add(self, results: Sequence[Result], may_lead: bool) -> Iterator[_Entry | None]:
        """For each sentence its new entry, or None if it gets none."""
        said = list(map(_statement, results))
        sketches = in_8_bits(self._judge.encoder.sketch([one.text for one in said]))
        near = self._near(sketches, may_lead)
        among = np.tril(cosines_of(sketches, sketches), -1) * may_lead
        close = among >= _LEAST_SKETCH_COSINE
        # The encoder is faster on many sentences at once.
        wanted = [one for one, old, new in zip(said, near, (close | close.T).any(axis=1), strict=True) if old or new]
        wanted += [entry.statement for found in near for _, entry in found]
        self._read(wanted)
        new: dict[int, _Entry] = {}
        for place, (result, statement) in enumerate(zip(results, said, strict=True)):
            found = near[place] + [(among[place, n], new[n]) for n in np.flatnonzero(close[place]).tolist() if n in new]
            best = [entry for _, entry in sorted(found, key=lambda pair: -pair[0])[:_COMPARED]]
            # The first entry to give one of its statistics comes first, so that all who cite it gather there.
            cited = _statistics(statement)
            first = [self._by_statistic[one] for one in cited if one in self._by_statistic]
            if not self._repeats(result, statement, first[:_COMPARED] + best) and may_lead:
                new[place] = _Entry(result, statement)
                self._by_statistic |= {one: new[place] for one in cited if one not in self._by_statistic}
                self._verbatim.setdefault(statement.plain, []).append(new[place])
        if (room := _SEARCHED - len(self._searched)) and new:
            self._searched += list(new.values())[:room]
            self._sketches = np.vstack([self._sketches, sketches[list(new)[:room]]])
        self._readings = dict(list(self._readings.items())[-_KEPT:])
        return (new.get(place) for place in range(len(results)))

    def _near(self, sketches: np.ndarray, may_lead: bool) -> list[list[tuple[float, _Entry]]]:
        """For each sketch, the entries that it may repeat, with their cosines."""
        known, least = self._sketches, _LEAST_SKETCH_COSINE
        if not may_lead and len(known) >= _ENOUGH_TO_CENTRE:
            common = unit_length(known).mean(axis=0)
            if common @ common > least:  # Unrelated sentences would pass, as the multilingual encoder's do.
                sketches, known = (in_8_bits(unit_length(some) - common) for some in (sketches, known))
                least = _LEAST_CENTRED_COSINE
        rows, cosines = nearest(sketches, known, _COMPARED)
        return [
            [(cosine, self._searched[row]) for row, cosine in zip(*found, strict=True) if cosine >= least]
            for found in zip(rows.tolist(), cosines.tolist(), strict=True)
        ]

    def _read(self, statements: Sequence[Statement]) -> None:
        """Those that were needed last stand last."""
        known = {one: self._readings.pop(one) for one in statements if one in self._readings}
        self._readings |= known | self._judge.read(one for one in statements if one not in known)

    def _repeats(self, result: Result, said: Statement, near: Sequence[_Entry]) -> bool:
        """Lists the sentence under the entry that it repeats, or else under one whose claim it makes among others."""
        shared = None
        for entry in dict.fromkeys([*self._verbatim.get(said.plain, [])[-_SAME_WORDS:], *near]):
            if said not in self._readings or entry.statement not in self._readings:
                self._read([said, entry.statement])
            pair = self._readings[said], self._readings[entry.statement]
            if keep_apart(*pair):  # This takes a tenth of the time of a verdict.
                continue
            verdict = self._judge.verdict(*pair)
            if verdict.repeat:
                entry.said_again.append(result)
                return True
            shared = shared or (entry if verdict.shares_claim else None)
        if shared:
            shared.said_again.append(result)
        return False


def _statistics(said: Statement) -> list[tuple[str, str]]:
    """Of a sentence with a digit: reading the words of all would slow the list."""
    return statistics(Wording.of(said.text, said.language)) if any(map(str.isdigit, said.text)) else []


def _language(result: Result) -> str:
    return result.language or "en"


def _statement(result: Result) -> Statement:
    return Statement(result.text, result.speaker, result.file, result.language)


def _place(said: Result | Mention) -> tuple[str, int]:
    return said.file or "", said.index
