"""Counts the readings of six whole shortlists, and prints each entry that has not been read.

No model trains on these texts, and no weight of the order was chosen on them. The readings are model-labelled: an entry
is assignable if, with its context, it makes a definite claim of some consequence that records could settle.
"""

import csv
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.common import DATA, save
from checkworthy import Detector, Result, Sentence, read_transcript
from training.data import speech

READINGS = Path(__file__).parent / "readings" / "lists.csv"
SOURCES = (
    ("records/briefings/2023-09-15.md", ""),
    ("speech/en-white-house-2021-24.tsv.xz", "2023-03-06-press-briefing-by-press-secretary-karine-jean-pie"),
    ("records/commons/pmqs-14.txt", ""),
    ("records/commons/pmqs-16.txt", ""),
    ("speech/en-australia.tsv.xz", "transcript-21997"),
    ("speech/en-australia.tsv.xz", "transcript-41239"),
)
"""A file, and for those of `speech`, which name no speakers, the document in it."""


def sentences(source: str, document: str) -> list[Sentence]:
    if not document:
        return read_transcript(DATA / source)
    texts = [said.text for said in speech.read(source) if said.document == document]
    return [Sentence(index, text, language="en") for index, text in enumerate(texts)]


def counted(entries: list[Result], readings: dict[int, dict[str, str]]) -> dict[str, Any]:
    listed = {entry.index for entry in entries}
    read = [readings[index] for index in listed & readings.keys()]
    for entry in entries:
        if entry.index not in readings:
            print(f"Not read: {entry.index} {entry.speaker or ''}: {entry.text}")
    return {
        "entries": len(entries),
        "read": len(read),
        "assignable": sum(reading["assignable"] == "y" for reading in read),
        "said_twice": sum(int(reading["same_claim_as"] or -1) in listed for reading in read),
        "speakers": Counter(entry.speaker for entry in entries if entry.speaker),
    }


def main() -> None:
    with READINGS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    detector, figures = Detector.load("default", device="cpu"), {}
    for source, document in SOURCES:
        readings = {int(row["index"]): row for row in rows if (row["source"], row["document"]) == (source, document)}
        figures[document or source] = counted(detector.shortlist(sentences(source, document)), readings)
    save("lists", {"model": detector.info.fingerprint, "lists": figures})


if __name__ == "__main__":
    main()
