"""How many of the matches called likely, over every sentence of whole transcripts, are of the same claim.

A model read them, and readings/later_matches.csv has its verdicts. A pair is the same claim if the fact-check rates
something that the sentence asserts or denies, of the same subject, measure and period, whatever the figure.
Matches that have no verdict yet are printed, to be read.
"""

from benchmarks.common import save
from benchmarks.fact_checks.data import (
    LATER,
    READINGS,
    debates_2020,
    pairs,
    politifact,
    queries_in,
    rows_of,
    transcripts,
)

Key = tuple[str, str, str]
"""A transcript, a line of it and a fact-check."""


def likely_matches(sources: dict[str, list[list[str]]]) -> dict[Key, str]:
    return {
        (name, row[0], match.id): f"{row[1]}: {row[2]}\t{match.claimant}: {match.claim}"
        for name, rows in sources.items()
        for row, matches in zip(rows, politifact().match(queries_in(rows)), strict=True)
        for match in matches
        if match.likely
    }


def precision(likely: dict[Key, str]) -> dict[str, int]:
    readings = rows_of(READINGS / "later_matches.csv")
    same = {(row["transcript"], row["line"], row["fact_check"]): row["same_claim"] == "1" for row in readings}
    for key in likely:
        if key not in same:
            print(*key, likely[key], sep="\t")
    verdicts = [same[key] for key in likely if key in same]
    return {"likely": len(likely), "read": len(verdicts), "same_claim": sum(verdicts)}


def recall(likely: dict[Key, str]) -> dict[str, int]:
    """Of the sentences that the lab paired, those with a likely match among their own fact-checks."""
    asked = pairs(later=True)
    found = [any((pair.transcript, str(pair.line), one) in likely for one in pair.wanted) for pair in asked]
    return {"paired_sentences": len(asked), "found": sum(found)}


if __name__ == "__main__":
    later = likely_matches({name: rows for name, rows in transcripts().items() if name >= LATER})
    last_four = likely_matches({name: debates_2020()[name] for name in ("8th", "9th", "10th", "11th")})
    save("fact_checks/likely", {"later": precision(later) | recall(later), "debates_2020": precision(last_four)})
