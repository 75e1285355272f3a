"""`FactChecks`: an open index, which answers "have we checked this before?"."""

import math
import threading
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from checkworthy.artifacts import hub
from checkworthy.errors import InputError
from checkworthy.fact_checks import store
from checkworthy.fact_checks.differences import differences
from checkworthy.fact_checks.indexing import vectors_of
from checkworthy.fact_checks.match_probability import WORTH_A_LOOK, closeness, is_likely
from checkworthy.fact_checks.ranking import EARLIER, Candidates, Query, Search, same_speaker
from checkworthy.languages import detect, detect_each
from checkworthy.results import Match, Result, breaks
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.same_claim import Judge, Statement, Verdict
from checkworthy.same_claim.judge import MULTILINGUAL, MULTILINGUAL_BASE
from checkworthy.same_claim.wording import Wording

NEAREST, CLOSEST = 5, 3
JUDGED = 8
"""The best candidates of a search, which the judge then reads."""
JUDGE_WEIGHT = 0.13
"""Of its log-odds, beside the search's score."""
_LEAST_COSINE, _UNJUDGED = 0.4, 0.003
"""A candidate whose claim is no nearer is spared the judge, and gets this probability."""
_NO_DETAIL = -0.7
"""And this in place of a verdict's `detail`."""
_UNKNOWN_SPEAKER = 0.5
"""Halfway between the same speaker and another."""
_QUERIES_AT_ONCE = 32
_EMBEDDED_ON_THE_SPOT = 2_000
"""An English index of up to this many fact-checks gets its multilingual vectors when they are first needed."""

Progress = Callable[[str, int, int], None]


class Judged(NamedTuple):
    """A candidate, and all that speaks for it."""

    row: int
    score: float
    """Orders the candidates. 1 is about what a fact-check of the very sentence would get."""
    evidence: dict[str, float]


class FactChecks:
    """A desk's earlier fact-checks, to match sentences against. It never changes, and threads may share it."""

    def __init__(self, index: store.Index, threads: int) -> None:
        self.index, self._threads = index, threads
        self.fingerprint, self.encoder_name = index.fingerprint, index.encoder.name
        if index.multilingual is not None:
            hub.base_folder(*MULTILINGUAL_BASE)  # Now, and not while a request waits.
        self.encoder = index.encoder.opened()
        self._shown: np.ndarray | None = None
        self._multilingual = [] if index.multilingual is None else [index.multilingual]
        self._lock = threading.Lock()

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
            first = date.fromisoformat(str(day).strip()[:10]).isoformat()
        except ValueError:
            raise InputError(f"Give the date as year-month-day, such as 2024-05-02, not {day!r}.") from None
        earlier, shown = copy(self), np.array([(dated or "") < first for dated in self.index.columns["date"]])
        earlier._shown = shown if self._shown is None else shown & self._shown
        return earlier

    def match(self, texts: Sequence[str | Query], progress: Progress | None = None) -> list[list[Match]]:
        """The five nearest fact-checks of each text, best first, likely or not. A blank text has none."""
        if isinstance(texts, str) or not all(isinstance(text, str | Query) for text in texts):
            raise InputError("Give a list of texts, even for one: match([text]).")
        plain = [text for text in texts if isinstance(text, str)]
        languages = dict(zip(plain, detect_each(plain, detect(plain)), strict=True)) if plain else {}
        queries = [Query(text, language=languages[text]) if isinstance(text, str) else text for text in texts]
        found = self.judged(queries, progress)
        return [self._matches(query, near[:NEAREST]) for query, near in zip(queries, found, strict=True)]

    def attach(
        self,
        results: Sequence[Result],
        transcript: Sequence[Result] = (),
        *,
        likely_only: bool = True,
        progress: Progress | None = None,
    ) -> list[Result]:
        """The results with their likely `fact_checks` and their `closest_fact_checks`, or else with the five nearest.

        Who spoke and what was said around each helps to find them. `transcript` holds the sentences before and after.
        Leave it out for texts that are unrelated, as posts are.
        """
        spoken, strangers = {(said.file, said.index): said.text for said in transcript}, breaks(transcript)

        def beside(result: Result, step: int) -> str:
            first, last = sorted((result.index, result.index + step))
            apart = any((result.file, index) in strangers for index in range(first + 1, last + 1))
            return "" if apart else spoken.get((result.file, result.index + step), "")

        def query_of(one: Result) -> Query:
            earlier = " ".join(beside(one, step) for step in range(-1 - EARLIER, -1))
            return Query(
                one.text, one.speaker, beside(one, -1), beside(one, 1), one.language, earlier.strip(), one.score
            )

        queries = list(map(query_of, results))
        if not likely_only:
            nearest = self.match(queries, progress)
            return [replace(result, fact_checks=matches) for result, matches in zip(results, nearest, strict=True)]
        attached = []
        for result, query, near in zip(results, queries, self.judged(queries, progress), strict=True):
            matches = self._matches(query, [one for one in near if closeness(one.evidence) >= WORTH_A_LOOK])
            likely, closest = ([match for match in matches if match.likely == wanted] for wanted in (True, False))
            attached.append(replace(result, fact_checks=likely[:NEAREST], closest_fact_checks=closest[:CLOSEST]))
        return attached

    def judged(self, queries: Sequence[Query], progress: Progress | None = None) -> list[list[Judged]]:
        """The best candidates of each, in order. What one gets does not depend on the others."""
        distinct = [query for query in dict.fromkeys(queries) if query.text.strip()]
        found: dict[Query, list[Judged]] = {}
        for language in dict.fromkeys(query.language for query in distinct):
            judge = Judge.load([language, *self.index.languages], threads=self._threads)
            search, own = self._search(judge), [query for query in distinct if query.language == language]
            for start in range(0, len(own), _QUERIES_AT_ONCE):
                if progress:
                    progress("Matching", len(found), len(distinct))
                batch = own[start : start + _QUERIES_AT_ONCE]
                found |= zip(batch, self._judged(judge, batch, search.candidates(batch)), strict=True)
        return [found.get(query, []) for query in queries]

    def _search(self, judge: Judge) -> Search:
        if judge.name != MULTILINGUAL:
            return Search(
                self.index, self.index.vectors, partial(self.encoder.embed, threads=self._threads), self._shown
            )
        with self._lock:
            if not self._multilingual:
                if len(self) > _EMBEDDED_ON_THE_SPOT:
                    raise InputError(
                        "This index is for English claims only. To match other languages against it, "
                        "run `checkworthy index` again with --multilingual."
                    )
                columns = self.index.columns
                self._multilingual.append(vectors_of(columns["claim"], columns["title"], judge.encoder, self._threads))
        return Search(
            self.index, self._multilingual[0], partial(judge.encoder.embed, threads=self._threads), self._shown
        )

    def _judged(self, judge: Judge, queries: Sequence[Query], found: Sequence[Candidates]) -> list[list[Judged]]:
        best = [np.argsort(-near.scores, kind="stable")[:JUDGED].tolist() for near in found]
        pairs = {
            (number, place): (Statement(query.text, language=query.language), self._checked(near.rows[place]))
            for number, (query, near) in enumerate(zip(queries, found, strict=True))
            for place in best[number]
            if near.signals["claim"][place] >= _LEAST_COSINE
        }
        verdicts = dict(zip(pairs, judge.compare(list(pairs.values())), strict=True))
        return [
            sorted(
                (self._weighed(query, near, place, verdicts.get((number, place))) for place in best[number]),
                key=lambda one: -one.score,
            )
            for number, (query, near) in enumerate(zip(queries, found, strict=True))
        ]

    def _weighed(self, query: Query, near: Candidates, place: int, verdict: Verdict | None) -> Judged:
        row, log_odds = int(near.rows[place]), _log_odds(verdict.probability if verdict else 0)
        speaker = same_speaker(query.speaker, self.index.columns["claimant"][row])
        evidence = {name: float(values[place]) for name, values in near.signals.items()}
        evidence |= {
            "judge": log_odds,
            "detail": verdict.detail if verdict else _NO_DETAIL,
            "worth": math.sqrt(query.worth),
            "same_speaker": _UNKNOWN_SPEAKER if speaker is None else float(speaker),
            "crowding": near.crowding,
        }
        score = (near.scores[place] + JUDGE_WEIGHT * (log_odds - _log_odds(1))) / near.own_score
        return Judged(row, float(score), evidence)

    def _checked(self, row: int) -> Statement:
        return Statement(self.index.columns["claim"][row], language=self.index.columns["language"][row])

    def _matches(self, query: Query, near: Sequence[Judged]) -> list[Match]:
        said = Wording.of(query.text, query.language)
        return [
            Match(
                **{name: self.index.columns[name][one.row] for name in store.FIELDS},
                similarity=round(min(max(one.score, 0), 1), 3),
                likely=is_likely(one.evidence),
                differences=differences(said, Wording.of(checked.text, checked.language)),
            )
            for one, checked in ((one, self._checked(one.row)) for one in near)
        ]


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _UNJUDGED), 1 - _UNJUDGED)
    return math.log(probability / (1 - probability))
