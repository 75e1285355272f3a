"""How many of a debate's flagged claims are still found with no capitals, punctuation or speakers.

The debate becomes one line of lower-case words, as a bare speech recogniser gives it. A claim is a sentence flagged
in the original. It counts as found only if one single flagged piece holds more than half of its words, by position.
Long pieces would make that easy, so their length and the share of all words flagged are reported too.
"""

import re
from collections import Counter
from itertools import accumulate, pairwise
from statistics import median

from benchmarks.common import DATA, save
from checkworthy import Detector, read_transcript
from checkworthy.transcripts import parse_transcript

TARGET = 0.85


def bare_words(text: str) -> list[str]:
    """Apostrophes, and marks inside a number, are spelling and stay."""
    return re.findall(r"\d+(?:[.,]\d+)+|\w+(?:'\w+)*", text.lower())


def last_debate() -> list[str]:
    """The last of debates_2020.csv. No setting of the cutting was chosen on it."""
    sentences = read_transcript(DATA / "transcripts" / "debates_2020.csv")
    return [sentence.text for sentence in sentences if sentence.columns["title"] == sentences[-1].columns["title"]]


def main() -> None:
    detector = Detector.load("default")
    sentences = [result for result in detector.score(last_debate()) if bare_words(result.text)]
    words = [bare_words(sentence.text) for sentence in sentences]
    pieces = detector.score(parse_transcript(" ".join(word for sentence in words for word in sentence)))
    piece_of_word = [piece for piece in pieces for _ in piece.text.split()]
    spans = list(pairwise(accumulate(map(len, words), initial=0)))
    if len(piece_of_word) != spans[-1][1]:
        raise SystemExit("Words were lost or added in cutting.")
    claims = [span for span, sentence in zip(spans, sentences, strict=True) if sentence.flagged]
    held = []
    for start, end in claims:
        overlaps = Counter(piece.index for piece in piece_of_word[start:end] if piece.flagged)
        held.append(max(overlaps.values(), default=0) / (end - start))
    sizes = [len(piece.text.split()) for piece in pieces]
    found = sum(share > 0.5 for share in held) / len(claims)
    save(
        "unpunctuated",
        {
            "definition": "found: one flagged piece holds more than half of the claim's words",
            "claims": len(claims),
            "found": round(found, 3),
            "target": TARGET,
            "met": found >= TARGET,
            "found_with_four_fifths_of_words": round(sum(share >= 0.8 for share in held) / len(claims), 3),
            "sentences": len(sentences),
            "pieces": len(pieces),
            "median_piece_words": median(sizes),
            "longest_piece_words": max(sizes),
            "words_flagged_before": round(sum(end - start for start, end in claims) / len(piece_of_word), 3),
            "words_flagged_after": round(sum(piece.flagged for piece in piece_of_word) / len(piece_of_word), 3),
        },
    )


if __name__ == "__main__":
    main()
