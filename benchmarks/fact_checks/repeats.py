"""How many folded pairs of debates_2020.csv are the same claim, and how many known repeats are folded.

readings/folded_pairs.csv has a model's verdicts on pairs that differ in wording: a first random 100, whose errors led
to stricter rules, and then all the others that were folded. --unread prints those that have no verdict.
readings/gathered_repeats.csv has 50 pairs that a model gathered by searching for phrases, before any was folded.
"""

import re
import sys

from benchmarks.common import save
from benchmarks.fact_checks.data import READINGS, debates_2020, rows_of
from checkworthy import Detector, Result, Sentence
from checkworthy.shortlist.repeats import fold

SENTENCES = {
    row[0]: Result(int(row[0]), row[2], 1.0, True, row[1], file=debate)
    for debate, rows in debates_2020().items()
    for row in rows
}


def is_folded(entry: str, repeat: str) -> bool:
    return bool(fold([SENTENCES[entry], SENTENCES[repeat]], top=1)[0].repeats)


def print_unread() -> None:
    """The file holds some debates twice, so each pair of wordings counts once."""
    sources = {name: [Sentence(int(r[0]), r[2], r[1]) for r in rows] for name, rows in debates_2020().items()}
    entries = Detector.load("default").shortlist(sources, top=len(SENTENCES), flagged=True)
    folded = {
        tuple(re.sub(r"\\r|[^a-z0-9]", "", said.text.lower()) for said in (entry, again)): (entry, again)
        for entry in entries
        for again in entry.repeats or ()
    }
    reworded = [pair for (first, second), pair in folded.items() if first != second]
    print(f"{len(entries):,} entries, {len(reworded):,} repeats in other words")
    read = {(int(row["entry"]), int(row["repeat"])) for row in rows_of(READINGS / "folded_pairs.csv")}
    for pair in [pair for pair in reworded if (pair[0].index, pair[1].index) not in read]:
        print(*(f"{said.index}\t{said.speaker}: {said.text}" for said in pair), sep="\t")


def figures() -> dict[str, object]:
    read = [row for row in rows_of(READINGS / "folded_pairs.csv") if is_folded(row["entry"], row["repeat"])]
    verdicts = {
        name: [row["same_claim"] == "1" for row in read if row["reading"] == name] for name in ("first", "second")
    }
    gathered = [(row["one"], row["other"]) for row in rows_of(READINGS / "gathered_repeats.csv")]
    return {
        **{f"{name}_reading": {"folded": len(same), "same_claim": sum(same)} for name, same in verdicts.items()},
        "gathered": len(gathered),
        "found": sum(is_folded(*pair) for pair in gathered),
    }


if __name__ == "__main__":
    if "--unread" in sys.argv:
        print_unread()
    else:
        save("fact_checks/repeats", figures())
