"""How many known repeats are folded, how many folds are right, and whether any minimal pair is folded.

All in readings/ is model-labelled or model-written, and but for folded_pairs.csv was made before any training.
earlier_groups.csv, from the transcripts before 2017, and choosing_pairs.tsv are only for choosing (`fit`).
gathered_repeats.csv has repeats in debates_2020.csv that were found by searching for phrases. foreign_pairs.csv has the
pairs of held-out Spanish and German speech that share most words. folded_pairs.csv has verdicts on a random sample of
what a shortlist of those debates folds: one for `choosing`, and later ones for `reporting`. --unread prints a new one.
"""

import csv
import random
import re
import sys
from collections import Counter

from benchmarks.common import save
from benchmarks.fact_checks.data import READINGS, debates_2020, rows_of
from checkworthy import Detector, Result, Sentence
from checkworthy.shortlist.repeats import fold
from training.data import speech
from training.same_claim.pairs import near_misses, plain

SAMPLE = 120
DEBATES = list(debates_2020())[-6:]
SENTENCES = {
    row[0]: Result(int(row[0]), row[2], 1.0, True, row[1], file=debate)
    for debate, rows in debates_2020().items()
    for row in rows
}


def is_folded(entry: Result, repeat: Result) -> bool:
    return bool(fold([entry, repeat], top=1)[0].repeats)


def are_folded(one: str, other: str, language: str) -> bool:
    """From one speaker in one transcript, where no guard on whose claim it is can help."""
    return is_folded(*(Result(n, text, 1.0, True, "A", language=language) for n, text in enumerate((one, other))))


def table(name: str) -> list[dict[str, str]]:
    with (READINGS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def print_unread() -> None:
    """The file holds some debates twice, so each pair of wordings counts once."""
    sources = {
        name: [Sentence(int(r[0]), r[2], r[1]) for r in rows]
        for name, rows in debates_2020().items()
        if name in DEBATES
    }
    entries = Detector.load("default").shortlist(sources, top=len(SENTENCES), flagged=True)
    folded = {
        tuple(re.sub(r"\\r|[^a-z0-9]", "", said.text.lower()) for said in (entry, again)): (entry, again)
        for entry in entries
        for again in entry.repeats or ()
    }
    read = {(int(row["entry"]), int(row["repeat"])) for row in rows_of(READINGS / "folded_pairs.csv")}
    reworded = [
        pair for texts, pair in folded.items() if len(set(texts)) > 1 and (pair[0].index, pair[1].index) not in read
    ]
    print(f"{len(entries):,} entries, {len(reworded):,} repeats in other words")
    for pair in random.Random(0).sample(reworded, min(SAMPLE, len(reworded))):
        print(*(f"{said.index}\t{said.speaker}: {said.text}" for said in pair), sep="\t")


def english() -> dict[str, object]:
    read = [row for row in rows_of(READINGS / "folded_pairs.csv") if row["reading"] == "reporting"]
    same = [row["same_claim"] == "1" for row in read if is_folded(SENTENCES[row["entry"]], SENTENCES[row["repeat"]])]
    gathered = rows_of(READINGS / "gathered_repeats.csv")
    found = Counter(row["gathering"] for row in gathered if is_folded(SENTENCES[row["one"]], SENTENCES[row["other"]]))
    return {
        "gathered": Counter(row["gathering"] for row in gathered),
        "found": found,
        "folds_read": len(same),
        "same_claim": sum(same),
    }


def foreign(language: str) -> dict[str, object]:
    written = [row for row in table("written_repeats.tsv") if row["language"] == language]
    real = Counter(
        (row["same_claim"] == "1", are_folded(said[int(row["one"])].text, said[int(row["other"])].text, language))
        for row in rows_of(READINGS / "foreign_pairs.csv")
        if row["source"].startswith(f"speech/{language}") and (said := speech.read(row["source"]))
    )
    return {
        "written": len(written),
        "found": sum(are_folded(row["one"], row["other"], language) for row in written),
        "real_pairs": real.total(),
        "real_repeats": real[True, True] + real[True, False],
        "real_found": real[True, True],
        "real_wrongly_folded": real[False, True],
    }


def minimal(language: str) -> dict[str, object]:
    marked = [row["text"] for row in table("minimal_pairs.tsv") if row["language"] == language]
    pairs = [(plain(text), other) for text in marked for other, _ in near_misses(text)]
    folded = [pair for pair in pairs if are_folded(*pair, language) or are_folded(*pair[::-1], language)]
    return {"minimal_pairs": len(pairs), "minimal_folded": [" | ".join(pair) for pair in folded]}


if __name__ == "__main__":
    if "--unread" in sys.argv:
        print_unread()
    else:
        others = {language: foreign(language) | minimal(language) for language in ("es", "de")}
        save("fact_checks/repeats", {"en": english() | minimal("en")} | others)
