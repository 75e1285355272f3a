"""Which of a transcript's sentences are claims, and which of those repeat each other or a claim on the desk."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import sqlalchemy as sa

from checkworthy.desk.database import Database, rows_with
from checkworthy.desk.schema import sentences, transcripts
from checkworthy.desk.vectors import Memory, Table, is_english, judge_for, unit
from checkworthy.plan import Progress
from checkworthy.results import Result
from checkworthy.same_claim import Statement
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.selection import NEAR_MISS

COMPARED = 3
"""A sentence is judged against this many of the nearest, however many the desk has."""
_AT_ONCE = 512


def claims_among(results: Sequence[Result], threshold: float, whole: bool = True) -> set[int]:
    """The indexes of the flagged sentences, and of a whole transcript's near misses that its shortlist would show."""
    said = [result for result in results if result.text.strip()]
    best = sorted(said, key=lambda result: -(result.priority or 0))[: ENTRIES if whole else 0]
    near = [result for result in best if max(result.score, result.priority or 0) >= NEAR_MISS * threshold]
    return {result.index for result in (*near, *(result for result in said if result.flagged))}


@dataclass
class Grouping:
    """Claims that one judge has read, best first, and what each is the same as.

    Another sentence is given by its key. One of `results` has no key yet, and is given as `~place`, which is negative.
    """

    results: Sequence[Result]
    source: str
    """The transcript's id."""
    english: bool
    numbers: np.ndarray
    through: int = 0
    """The last block of the desk's vectors that they were compared with."""
    repeats: dict[int, int] = field(default_factory=dict)
    """By place: the leading sentence that it repeats."""
    similar: list[tuple[int, int]] = field(default_factory=list)

    @classmethod
    def all(
        cls, database: Database, memory: Memory, claims: Sequence[Result], source: str, progress: Progress | None = None
    ) -> list["Grouping"]:
        """One for each judge that is needed. This is the slow part of adding, and holds no lock."""
        groupings = []
        for english in {is_english(result.language) for result in claims}:
            part = [result for result in claims if is_english(result.language) == english]
            part.sort(key=lambda result: -(result.priority or 0))
            grouping = cls(part, source, english, judge_for(english).vectors([result.text for result in part]))
            table = memory.table(english)
            with database.reading() as connection:
                grouping.compare(connection, table, range(len(part)), with_each_other=True, progress=progress)
            groupings.append(grouping)
        return groupings

    def catch_up(self, connection: sa.Connection) -> None:
        """Compare with what colleagues have added meanwhile. The caller holds the desk's lock."""
        added = Table(through=self.through).with_stored(connection, judge_for(self.english), self.english)
        if added.blocks:
            self.compare(connection, added, [place for place in range(len(self.results)) if place not in self.repeats])

    def compare(
        self,
        connection: sa.Connection,
        table: Table,
        places: Sequence[int],
        with_each_other: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Judge each against its nearest in the table, and among the better of `results`."""
        judge, self.through = judge_for(self.english), table.through
        least = judge.least_repeat_cosine
        floats = unit(self.numbers)
        for start in range(0, len(places), _AT_ONCE):
            if progress:
                progress("Grouping", start, len(places))
            part = list(places[start : start + _AT_ONCE])
            near = table.near(self.numbers[part], COMPARED, least)
            if with_each_other:
                near = [stored + own for stored, own in zip(near, _better(floats, part, least), strict=True)]
            # Of equals, the sentence that is on the desk already.
            nearest = [[key for _, key in sorted(found, key=lambda pair: -round(pair[0], 3))] for found in near]
            self._judge(connection, {place: keys[:COMPARED] for place, keys in zip(part, nearest, strict=True)})

    def _judge(self, connection: sa.Connection, nearest: dict[int, list[int]]) -> None:
        judge = judge_for(self.english)
        known = self._statements(connection, {~place for place in nearest}.union(*nearest.values()))
        pairs = [(place, other) for place, others in nearest.items() for other in others if other in known]
        verdicts = dict(
            zip(pairs, judge.compare([(known[~place], known[other]) for place, other in pairs]), strict=True)
        )
        for place, others in nearest.items():
            same = [other for other in others if other in known and verdicts[place, other].repeat]
            leading = [other for other in same if ~other not in self.repeats]
            if same and not leading:  # It repeats a repeat, so it must be held against what that one repeats.
                lead = self.repeats[~same[0]]
                known |= self._statements(connection, {lead} - known.keys())
                verdict = verdicts.get((place, lead)) or judge.compare([(known[~place], known[lead])])[0]
                leading = [lead] if verdict.repeat else []
            if leading:
                self.repeats[place] = max(leading, key=lambda other: other >= 0)
            self.similar += [(place, other) for other in others if other in known and verdicts[place, other].likely]

    def _statements(self, connection: sa.Connection, keys: Collection[int]) -> dict[int, Statement]:
        query = sa.select(*sentences.c["key", "text", "speaker"], transcripts.c.id, sentences.c.language).join(
            transcripts
        )
        stored = rows_with(connection, query, sentences.c.key, [key for key in keys if key >= 0])
        own = {key: self.results[~key] for key in keys if key < 0}
        return {key: Statement(*fields) for key, *fields in stored} | {
            key: Statement(result.text, result.speaker, self.source, result.language) for key, result in own.items()
        }


def _better(floats: np.ndarray, places: Sequence[int], least: float) -> Iterator[list[tuple[float, int]]]:
    """For each place, the nearest rows before it. Of equals the first, which is the likeliest to lead."""
    for place, cosines in zip(places, floats[places] @ floats[: places[-1]].T, strict=True):
        near = np.flatnonzero(cosines[:place] >= least)
        near = near[np.argsort(-cosines[near].round(3), kind="stable")[:COMPARED]]
        yield [(float(cosines[other]), ~other) for other in near.tolist()]
