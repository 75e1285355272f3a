"""Unlabelled political speech in six languages. A position is a file's row, from 0 and without its header."""

import csv
import lzma
import zlib
from functools import cache
from typing import NamedTuple

import numpy as np

from training.workspace import DATA

_SHORTEST, LONGEST = 3, 70
"""Words in a sentence that is learned from."""


class Said(NamedTuple):
    """A sentence and the speech, briefing or sitting that it is from."""

    document: str
    text: str


def sources(language: str) -> list[str]:
    """The files in a language, by the names that the labels give them."""
    return sorted(path.relative_to(DATA).as_posix() for path in DATA.glob(f"speech/{language}-*.tsv.xz"))


@cache
def read(source: str) -> list[Said]:
    with lzma.open(DATA / source, "rt", encoding="utf-8", newline="") as file:
        return [Said(row["document"], row["text"]) for row in csv.DictReader(file, delimiter="\t")]


def is_held_out(source: str, document: str) -> bool:
    """No model reads a tenth of the English documents, or a fifth of the others."""
    return zlib.crc32(document.encode()) % (10 if source.startswith("speech/en-") else 5) == 0


def open_texts(source: str) -> list[str]:
    """The sentences of a file that a model may learn from."""
    said = (text for document, text in read(source) if not is_held_out(source, document))
    return [text for text in said if _SHORTEST <= len(text.split()) <= LONGEST]


def sample(source: str, most: int | None) -> list[str]:
    """Up to `most` different open sentences of a file, at random. A larger sample begins with the smaller one."""
    texts = list(dict.fromkeys(open_texts(source)))
    return [texts[place] for place in np.random.default_rng(0).permutation(len(texts))[:most]]
