"""PolitiFact's fact-checks, the transcripts of the CheckThat! 2021 lab, and the sentences that it paired with them."""

import csv
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.common import DATA
from checkworthy import Detector, FactChecks
from checkworthy.fact_checks import build_index, read_archive
from checkworthy.fact_checks.ranking import EARLIER, Query

ARCHIVE = DATA / "factchecks" / "politifact.csv"
INDEX = Path(os.environ.get("CHECKWORTHY_RUNS", "runs")) / "politifact-index"
READINGS = Path(__file__).parent / "readings"
LATER = "2017"
"""Settings were chosen on the transcripts whose names, which begin with their dates, sort before this."""
_detector = cache(lambda: Detector.load("default"))


@dataclass(frozen=True)
class Pair:
    """A sentence, and the ids of the fact-checks that the lab paired with it."""

    transcript: str
    line: int
    query: Query
    wanted: frozenset[str]


@cache
def politifact() -> FactChecks:
    """The first call on a machine builds the index, which takes a minute or two."""
    if not INDEX.exists():
        build_index(read_archive([ARCHIVE], site="https://www.politifact.com").fact_checks, INDEX)
    return FactChecks.load(INDEX)


@cache
def transcripts() -> dict[str, list[list[str]]]:
    """Each one's rows of line number, speaker, text and label, earliest first."""
    paths = sorted((DATA / "checkthat2021-debates").glob("*/*.tsv"), key=lambda path: path.name)
    return {path.stem: [row.split("\t") for row in path.read_text("utf-8").rstrip("\n").split("\n")] for path in paths}


@cache
def debates_2020() -> dict[str, list[list[str]]]:
    """In the shape of `transcripts`, by title, with the file's `id` as the line number."""
    debates: dict[str, list[list[str]]] = {}
    for row in rows_of(DATA / "transcripts" / "debates_2020.csv"):
        name = row["title"].replace(" 2020 Democratic Party Primary Debate", "").replace(" ", "")
        debates.setdefault(name, []).append([row["id"], f"{row['first_name']} {row['last_name']}", row["text"]])
    return debates


def queries_in(rows: Sequence[list[str]]) -> list[Query]:
    """Each sentence of a transcript with its speaker and neighbours."""
    texts = ["", *(row[2] for row in rows), ""]
    return [
        Query(row[2], row[1], texts[n], texts[n + 2], earlier=" ".join(texts[max(n - EARLIER, 0) : n]).strip())
        for n, row in enumerate(rows)
    ]


@cache
def scores(transcript: str) -> list[float]:
    """Those of `default`, which a command has before it matches."""
    return _detector().probabilities([row[2] for row in transcripts()[transcript]])


def query_at(transcript: str, line: int) -> Query:
    """Lines count from 1."""
    start = max(line - 2 - EARLIER, 0)
    query = queries_in(transcripts()[transcript][start : line + 1])[line - 1 - start]
    return replace(query, worth=scores(transcript)[line - 1])


def pairs(*, later: bool) -> list[Pair]:
    """The lab spells a transcript's name in several ways, so its date finds it."""
    by_date = {name[:8]: name for name in transcripts()}
    wanted: dict[tuple[str, int], set[str]] = {}
    for row in rows_of(DATA / "factchecks" / "pairs.csv"):
        place = by_date[row["sentence_id"][:8]], int(row["sentence_id"].rpartition("_")[2])
        if (place[0] >= LATER) == later:
            wanted.setdefault(place, set()).add(row["fact_check_id"])
    return [Pair(*place, query_at(*place), frozenset(ids)) for place, ids in sorted(wanted.items())]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def precisions_at_5(found: Iterable[Sequence[str]], asked: Sequence[Pair]) -> np.ndarray:
    """Each sentence's average precision over its first five ids. Their mean is MAP@5."""
    hits = np.array([[one in pair.wanted for one in ids[:5]] for ids, pair in zip(found, asked, strict=True)])
    return (hits * hits.cumsum(axis=1) / np.arange(1, 6)).sum(axis=1) / [len(pair.wanted) for pair in asked]
