"""Copies of sentences in the other shapes that they reach a detector in."""

import re
from collections.abc import Sequence

import numpy as np

from checkworthy.artifacts.manifest import Strict
from checkworthy.finetune.rows import Rows
from training.data import names


class Options(Strict):
    """The keys of a recipe's `data` table that say which copies to make."""

    swaps: int = 0
    """How many copies with other names each row gets that names a party or a politician."""
    captions: float = 0.0
    """The share of rows that lose their capitals and punctuation."""
    passages: int = 0


def augmented(rows: Rows, options: Options, random: np.random.Generator) -> Rows:
    copies = [names.swapped_copies(rows, random) for _ in range(options.swaps)]
    if options.passages:
        copies.append(passages(rows, options.passages, 75, random))
    return with_captions(sum(copies, rows), options.captions, random)


def as_caption(text: str) -> str:
    """Lower case and without punctuation, as speech-to-text gives it. Numbers keep theirs."""
    return " ".join(re.sub(r"(?<!\d)[.,]|[.,](?!\d)|[^\w\s$%'.,]", " ", text.lower()).split())


def with_captions(rows: Rows, share: float, random: np.random.Generator) -> Rows:
    return rows.with_texts([as_caption(text) if random.random() < share else text for text in rows.texts])


def variations(texts: Sequence[str], count: int, random: np.random.Generator) -> list[str]:
    """New texts for a teacher to score: a stretch of one, one with words left out, or the halves of two."""
    sentences = [words for words in map(str.split, texts) if 6 <= len(words) <= 40]
    made = []
    for first, second in random.integers(len(sentences), size=(count, 2)):
        words, other, way = sentences[first], sentences[second], random.integers(3)
        cut = random.integers(2, len(words) - 2)
        if way == 0:
            words = words[:cut] if cut > len(words) / 2 else [words[cut].capitalize(), *words[cut + 1 :]]
        elif way == 1:
            words = [word for word in words if random.random() > 0.25] or words
        else:
            words = words[:cut] + other[random.integers(2, len(other) - 2) :]
        made.append(" ".join(words).rstrip(",;:.") + ("" if words[-1].endswith(("?", "!")) else "."))
    return made


def passages(rows: Rows, count: int, max_words: int, random: np.random.Generator) -> Rows:
    """Several sentences in a row, half of them hiding one claim, so that filler does not water a claim down."""
    claims, filler = np.flatnonzero(rows.targets[:, 0] >= 0.5), np.flatnonzero(rows.targets[:, 0] < 0.5)
    texts, targets = [], []
    for number in range(count):
        room = random.integers(max_words // 2, max_words)
        chosen = [random.choice(claims)] if number % 2 else []
        room -= sum(len(rows.texts[position].split()) for position in chosen)
        for position in random.choice(filler, 12):
            if (words := len(rows.texts[position].split())) <= room:
                chosen.append(position)
                room -= words
        lead = max(chosen, key=lambda position: rows.targets[position, 0])
        random.shuffle(chosen)
        texts.append(" ".join(rows.texts[position] for position in chosen))
        targets.append(rows.targets[lead])
    return Rows.of(texts, targets)
