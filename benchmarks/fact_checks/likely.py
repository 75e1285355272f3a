"""What the later transcripts are shown: likely matches over every sentence, and the closest ones under entries.

A model read them. In readings/later_matches.csv a pair is the same claim if the fact-check rates something that the
sentence asserts or denies, of the same subject, measure and period, whatever the figure. readings/later_entries.csv has
the top seven of 15 shortlists, and whether any of an entry's five nearest fact-checks is worth an editor's look.
Likely matches that have no verdict yet are printed, to be read.
"""

from benchmarks.common import save
from benchmarks.fact_checks.data import LATER, READINGS, pairs, politifact, rows_of, scores, transcripts
from checkworthy import Result

Shown = dict[tuple[str, int], Result]
"""By transcript and line."""


def shown() -> Shown:
    later = {name: rows for name, rows in transcripts().items() if name >= LATER}
    said = [
        Result(int(row[0]), row[2], score, True, row[1], file=name)
        for name, rows in later.items()
        for row, score in zip(rows, scores(name), strict=True)
    ]
    return {(str(result.file), result.index): result for result in politifact().attach(said, said)}


def precision(results: Shown) -> dict[str, int]:
    readings = rows_of(READINGS / "later_matches.csv")
    same = {(row["transcript"], int(row["line"]), row["fact_check"]): row["same_claim"] == "1" for row in readings}
    likely = {(*place, match.id): (said, match) for place, said in results.items() for match in said.fact_checks or ()}
    for key, (said, match) in likely.items():
        if key not in same:
            print(*key, f"{said.speaker}: {said.text}", f"{match.claimant}: {match.claim}", sep="\t")
    verdicts = [same[key] for key in likely if key in same]
    return {"likely": len(likely), "read": len(verdicts), "same_claim": sum(verdicts)}


def recall(results: Shown) -> dict[str, int]:
    """Of the sentences that the lab paired, those that are shown one of their own fact-checks."""
    found = [
        [
            any(match.id in pair.wanted for match in matches or ())
            for matches in (one.fact_checks, one.closest_fact_checks)
        ]
        for pair in pairs(later=True)
        for one in [results[pair.transcript, pair.line]]
    ]
    return {
        "paired_sentences": len(found),
        "as_likely": sum(likely for likely, _ in found),
        "at_all": sum(map(any, found)),
    }


def silence(results: Shown) -> dict[str, int]:
    entries = [row for row in rows_of(READINGS / "later_entries.csv") if row["relevant"] == "0"]
    found = [results[row["transcript"], int(row["line"])] for row in entries]
    empty = sum(not (one.fact_checks or one.closest_fact_checks) for one in found)
    return {"entries_with_nothing_relevant": len(found), "shown_nothing": empty}


if __name__ == "__main__":
    everything = shown()
    save("fact_checks/likely", precision(everything) | recall(everything) | silence(everything))
