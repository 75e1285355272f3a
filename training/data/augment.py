"""Copies of debate sentences in the other shapes that they reach a detector in."""

import re

import numpy as np

from checkworthy import Detector
from checkworthy.finetune.rows import Rows


def as_caption(text: str) -> str:
    """Lower case and without punctuation, as speech-to-text gives it. Numbers keep theirs."""
    return " ".join(re.sub(r"(?<!\d)[.,]|[.,](?!\d)|[^\w\s$%'.,]", " ", text.lower()).split())


def with_captions(rows: Rows, share: float, random: np.random.Generator) -> Rows:
    return rows.with_texts([as_caption(text) if random.random() < share else text for text in rows.texts])


def reduced_claims(rows: Rows, count: int, random: np.random.Generator) -> Rows:
    """Up to `count` claims as `bilstm` reduces them, with their labels."""
    claims = rows.take(random.permutation(np.flatnonzero(rows.labels == 1))[:count])
    results = Detector.load("bilstm").explain(claims.texts, attribute=False)
    kept = {at: found.reduced.text for at, found in enumerate(results) if found.flagged and found.reduced}
    return claims.take(list(kept)).with_texts(list(kept.values()))


def passages(rows: Rows, count: int, max_words: int, random: np.random.Generator) -> Rows:
    """Several sentences in a row, half of them hiding one claim, so that filler does not water a claim down."""
    claims, filler = (np.flatnonzero(rows.labels == label) for label in (1, 0))
    texts, targets = [], []
    for number in range(count):
        room = random.integers(max_words // 2, max_words)
        chosen = [random.choice(claims)] if number % 2 else []
        room -= sum(len(rows.texts[position].split()) for position in chosen)
        for position in random.choice(filler, 12):
            if (words := len(rows.texts[position].split())) <= room:
                chosen.append(position)
                room -= words
        random.shuffle(chosen)
        texts.append(" ".join(rows.texts[position] for position in chosen))
        targets.append(rows.targets[chosen].max(axis=0))
    return Rows.of(texts, targets)
