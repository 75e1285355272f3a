"""How many of the matches called likely, over every sentence of the later transcripts, are of the same claim.

A model read a random 100 of them; readings/later_matches.csv has its verdicts. A pair counts as the same claim if the
fact-check rates something that the sentence asserts or denies, of the same subject and measure, whatever the figure.
With --sample, this prints a new 100 to read.
"""

import random
import sys

from benchmarks.common import save
from benchmarks.fact_checks.data import LATER, READINGS, pairs, politifact, query_at, rows_of, transcripts


def likely_matches() -> dict[tuple[str, int, str], str]:
    """The claim of each, by transcript, line and fact-check."""
    places = [(name, line) for name, rows in transcripts().items() if name >= LATER for line in range(1, len(rows) + 1)]
    found = politifact().match([query_at(*place) for place in places])
    return {
        (*place, match.id): f"{match.claimant}: {match.claim}"
        for place, matches in zip(places, found, strict=True)
        for match in matches
        if match.likely
    }


def figures(likely: dict[tuple[str, int, str], str]) -> dict[str, float]:
    readings = {
        (row["transcript"], int(row["line"]), row["fact_check"]): row["same_claim"] == "1"
        for row in rows_of(READINGS / "later_matches.csv")
    }
    verdicts = [same for match, same in readings.items() if match in likely]
    found = [[(pair.transcript, pair.line, one) in likely for one in pair.wanted] for pair in pairs(later=True)]
    return {
        "sentences": sum(len(rows) for name, rows in transcripts().items() if name >= LATER),
        "likely_matches": len(likely),
        "read": len(verdicts),
        "same_claim": sum(verdicts),
        "recall_of_pairs": round(sum(map(sum, found)) / sum(map(len, found)), 3),
        "recall_of_sentences": round(sum(map(any, found)) / len(found), 3),
    }


if __name__ == "__main__":
    called = likely_matches()
    if "--sample" in sys.argv:
        for key in sorted(random.Random(0).sample(sorted(called), min(100, len(called)))):
            query = query_at(*key[:2])
            print(*key, f"{query.speaker}: {query.text}", called[key], sep="\t")
    else:
        save("fact_checks/likely", figures(called))
