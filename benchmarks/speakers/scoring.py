"""Compares what was read with what was written, word by word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.speakers.writers import SHAPES, Turn, Writer
from checkworthy.transcripts import parse_transcript

_RUN = 4


def round_trip(turns: Sequence[Turn], writer: Writer, shape: str) -> Counter[str]:
    """Counts of sentences (`right`, `wrong`, `unnamed`) and of words (`lost`, `added`).

    A sentence is wrong if it has a speaker and even one of its words was someone else's.
    """
    sentences = parse_transcript(SHAPES[shape](writer.write(turns)))
    said = [(word, writer.speaker(turn)) for turn in turns for word in _words(turn.text)]
    read = [(word, sentence.index) for sentence in sentences for word in _words(sentence.text)]
    pairs = list(_aligned([word for word, _ in said], [word for word, _ in read]))
    wrong = {read[j][1] for i, j in pairs if sentences[read[j][1]].speaker not in (None, said[i][1])}
    unnamed = sum(sentence.speaker is None for sentence in sentences)
    right = len(sentences) - len(wrong) - unnamed
    return Counter(
        right=right, wrong=len(wrong), unnamed=unnamed, lost=len(said) - len(pairs), added=len(read) - len(pairs)
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _aligned(said: list[str], read: list[str]) -> Iterator[tuple[int, int]]:
    """The places of equal words. After a difference, it goes on at the nearest run of words that agree."""
    i = j = 0
    while i < len(said) and j < len(read):
        if said[i] != read[j]:
            skips = ((a, total - a) for total in range(1, 400) for a in range(total + 1))
            a, b = next(((a, b) for a, b in skips if said[i + a : i + a + _RUN] == read[j + b : j + b + _RUN]), (1, 1))
            i, j = i + a, j + b
            continue
        yield i, j
        i, j = i + 1, j + 1
