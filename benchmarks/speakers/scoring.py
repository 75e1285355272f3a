"""Compares what was read with what was written, word by word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.speakers.writers import SHAPES, Turn, Writer
from checkworthy.transcripts import parse_transcript

_RUN = 4


def written(turns: Sequence[Turn], writer: Writer, shape: str) -> tuple[str, list[tuple[str | None, str]]]:
    """The text, and whose each stretch of its words is."""
    return SHAPES[shape](writer.write(turns)), [(writer.speaker(turn), turn.text) for turn in turns]


def compare(text: str, stretches: Sequence[tuple[str | None, str]], show: str | None = None) -> Counter[str]:
    """Counts of sentences (`right`, `wrong`, `unnamed`) and of words (`lost`, `added`).

    A sentence is wrong if it has a speaker and even one of its words was someone else's, or nobody's.
    """
    sentences = parse_transcript(text)
    said = [(word, speaker) for speaker, words in stretches for word in _words(words)]
    read = [(word, sentence.index) for sentence in sentences for word in _words(sentence.text)]
    pairs = list(_aligned([word for word, _ in said], [word for word, _ in read]))
    wrong = {read[j][1]: said[i][1] for i, j in pairs if sentences[read[j][1]].speaker not in (None, said[i][1])}
    nobodys = {read[j][1] for i, j in pairs if said[i][1] is None}
    unnamed = {sentence.index for sentence in sentences if sentence.speaker is None} - nobodys
    for kind, faults in (("wrong", wrong), ("unnamed", unnamed)) if show else ():
        for at in sorted(at for at in faults if at - 1 not in faults)[:2]:
            lead = " / ".join(sentence.text for sentence in sentences[max(0, at - 1) : at])[-30:]
            print(f"{show}; {len(faults)} {kind}: {lead} / {sentences[at].speaker}: {sentences[at].text[:90]}")
    lost = sum(speaker is not None for _, speaker in said) - sum(said[i][1] is not None for i, _ in pairs)
    right = len(sentences) - len(wrong) - len(unnamed)
    return Counter(right=right, wrong=len(wrong), unnamed=len(unnamed), lost=lost, added=len(read) - len(pairs))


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
