"""`FactChecks`: an open index, which answers "have we checked this before?"."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from checkworthy.errors import InputError
from checkworthy.fact_checks import store
from checkworthy.fact_checks.encoder import Encoder
from checkworthy.fact_checks.likely import evidence, is_likely
from checkworthy.fact_checks.likeness import reprioritised
from checkworthy.fact_checks.ranking import Candidates, Query, candidates, same_speaker
from checkworthy.results import Match, Result, are_strangers
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.same_claim.wording.claims import Wording, differences

NEAREST = 5
_QUERIES_AT_ONCE = 256

Progress = Callable[[str, int, int], None]


class FactChecks:
    """A desk's earlier fact-checks, to match sentences against. It never changes, and threads may share it."""

    def __init__(self, index: store.Index, threads: int) -> None:
        self.index, self.encoder = index, Encoder(index.encoder, threads)
        self.fingerprint, self.encoder_name = index.fingerprint, index.encoder.name
        self._hidden: frozenset[int] = frozenset()

    @classmethod
    def load(cls, path: str | Path, *, threads: int | None = None) -> "FactChecks":
        """Open a folder that `checkworthy index` wrote. Raises `ModelError` if it is missing, damaged or too new."""
        return cls(store.read_index(Path(path)), threads or usable_cores())

    def __len__(self) -> int:
        return len(self.index.vectors)

    def checked_before(self, day: str | date | None) -> "FactChecks":
        """The same index without the fact-checks that are dated `day` or later. Those with no date stay."""
        if day is None:
            return self
        try:
            first = date.fromisoformat(str(day)[:10].strip()).isoformat()
        except ValueError:
            raise InputError(f"Give the date as year-month-day, such as 2024-05-02, not {day!r}.") from None
        earlier = copy(self)
        earlier._hidden = frozenset(r for r, dated in enumerate(self.index.columns["date"]) if (dated or "") >= first)
        return earlier

    def match(self, texts: Sequence[str | Query], progress: Progress | None = None) -> list[list[Match]]:
        """The five nearest fact-checks of each text, best first, likely or not. A blank text has none."""
        if isinstance(texts, str) or not all(isinstance(text, str | Query) for text in texts):
            raise InputError("Give a list of texts, even for one: match([text]).")
        queries = [Query(text) if isinstance(text, str) else text for text in texts]
        distinct = [query for query in dict.fromkeys(queries) if query.text.strip()]
        matches: dict[Query, list[Match]] = {}
        for start in range(0, len(distinct), _QUERIES_AT_ONCE):
            if progress:
                progress("Matching", start, len(distinct))
            batch = distinct[start : start + _QUERIES_AT_ONCE]
            for query, found in zip(batch, candidates(self.index, self.encoder, batch), strict=True):
                matches[query] = self._best(query, found)
        return [list(matches.get(query, ())) for query in queries]

    def attach(
        self,
        results: Sequence[Result],
        transcript: Sequence[Result] = (),
        *,
        likely_only: bool = True,
        progress: Progress | None = None,
    ) -> list[Result]:
        """The results with their `fact_checks`, found with the help of who spoke and of what was said around each.

        `transcript` holds the sentences before and after them. Leave it out for texts that are unrelated, as posts are.
        """
        spoken = {(said.file, said.index): said for said in transcript}

        def beside(result: Result, step: int) -> str:
            said = spoken.get((result.file, result.index + step))
            return said.text if said and not are_strangers(result, said) else ""

        queries = [Query(result.text, result.speaker, beside(result, -1), beside(result, 1)) for result in results]
        return [
            replace(
                result, fact_checks=[match for match in matches if match.likely], closest_fact_checks=_closest(matches)
            )
            if likely_only
            else replace(result, fact_checks=matches)
            for result, matches in zip(results, self.match(queries, progress), strict=True)
        ]

    def reprioritised(self, ranked: Sequence[Result]) -> list[Result]:
        """Claims in order of priority, after raising those that are like what the desk has checked."""
        return reprioritised(ranked, self.encoder, self.index.vectors[:, 0])

    def _best(self, query: Query, found: Candidates) -> list[Match]:
        said, scores, matches = Wording.of(query.text), found.scores, []
        for place in [n for n in np.argsort(-scores, kind="stable") if found.rows[n] not in self._hidden][:NEAREST]:
            fields = {name: values[found.rows[place]] for name, values in self.index.columns.items()}
            checked = Wording.of(fields["claim"])
            speakers = same_speaker(query.speaker, fields["claimant"])
            likely = is_likely(evidence(said, checked, float(found.signals["claim"][place]), speakers))
            similarity = round(float(np.clip(scores[place] / found.own_score, 0, 1)), 3)
            matches.append(
                Match(**fields, similarity=similarity, likely=likely, differences=differences(said, checked))
            )
        return matches


def _closest(matches: Sequence[Match]) -> list[Match]:
    return [match for match in matches if not match.likely and match.similarity >= 0.5][:3]
