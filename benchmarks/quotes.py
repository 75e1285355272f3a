"""The reading of quotes in docs/shortlist.md: python -m benchmarks.quotes

readings/quotes.csv holds model-read judgements by source and position. A judgement is of one stretch, so a quote that
the rules or the model now cut otherwise is printed, to be read again, and is not counted.
"""

import csv
import hashlib
from collections import Counter
from functools import cache
from pathlib import Path

from benchmarks.common import DATA, debate_texts, save
from checkworthy import Detector, read_transcript
from checkworthy.explain.quotes import quotes

READINGS = Path(__file__).parent / "readings" / "quotes.csv"
LONG_WORDS = 20


def checksum(text: str) -> str:
    """Finds a sentence again when a change to a reader has moved its index."""
    return hashlib.sha256(text.strip().encode()).hexdigest()[:12]


@cache
def sentences_of(source: str) -> dict[str, str]:
    return {checksum(sentence.text): sentence.text for sentence in read_transcript(DATA / source)}


def verdicts(detector: Detector) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    with READINGS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts = [sentences_of(row["source"]).get(row["checksum"], "") for row in rows]
    for row, text, quote in zip(rows, texts, quotes(texts, detector.probabilities), strict=True):
        verdict = row["verdict"] if text else "not found"
        if text and (quote.start, quote.end) != (int(row["start"]), int(row["end"])):
            verdict = "to read again"
            print(
                f"{row['checksum']} {quote.start},{quote.end}: {text[: quote.start]}[[{quote.text}]]{text[quote.end :]}"
            )
        counts.setdefault(row["sample"], Counter())[verdict] += 1
    return counts


def words_kept(detector: Detector) -> dict[str, float]:
    long = [text for text in debate_texts() if len(text.split()) >= LONG_WORDS]
    claims = detector.add_quotes([result for result in detector.score(long) if result.flagged])
    kept = sum(len(claim.quote.text.split()) for claim in claims if claim.quote)
    return {"sentences": len(claims), "share": round(kept / sum(len(claim.text.split()) for claim in claims), 3)}


if __name__ == "__main__":
    default = Detector.load()
    save("quotes", {"verdicts": verdicts(default), "words_kept": words_kept(default)})
