"""Finds pairs of claims that share rare words, to be labelled: `python -m training.same_claim.mine SOURCE COUNT`."""

import re
import sys
from collections.abc import Iterator

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from training.data import speech

_FACTUAL = re.compile(
    r"\d|illion|percent|per cent|\w{3}est\b|\b(?:than|voted|passed|signed|cut|doubled?|half|record|paid|pays?|lost|"
    r"created|ever|caused?|died|killed|banned|opposed|increased?|costs?|twice|third)\b"
)
_POOL, _NEIGHBOURS, _APART, _AT_ONCE = 30_000, 3, 100, 500
LEAST_OVERLAP, MOST_OVERLAP = 0.25, 0.9


def near_pairs(source: str, anchors: int, *, held_out: bool = False) -> Iterator[tuple[int, int, float]]:
    """The positions of two sentences that stand well apart, and the cosine of their weighted words."""
    said, random = speech.read(source), np.random.default_rng(0)
    english = source.startswith("speech/en-")
    usable = {
        text: position
        for position, (document, text) in enumerate(said)
        if 5 <= text.count(" ") < 38
        and "?" not in text
        and (_FACTUAL.search(text) or not english)
        and speech.is_held_out(source, document) == held_out
    }
    pool = random.permutation(list(usable.values()))[:_POOL]
    vectorizer = TfidfVectorizer(token_pattern=r"\w[\w,.]*\w|\d", max_df=0.05, binary=True, dtype=np.float32)
    words = vectorizer.fit_transform([said[position].text for position in pool])
    by_word = words.T.tocsr()
    for start in range(0, min(anchors, len(pool)), _AT_ONCE):
        for anchor, row in zip(pool[start:], words[start : start + _AT_ONCE] @ by_word, strict=False):
            near = np.flatnonzero((row.data >= LEAST_OVERLAP) & (row.data <= MOST_OVERLAP))
            for place in near[np.argsort(-row.data[near])[:_NEIGHBOURS]]:
                if abs((other := pool[row.indices[place]]) - anchor) > _APART:
                    yield int(anchor), int(other), float(row.data[place])


if __name__ == "__main__":
    sentences = speech.read(sys.argv[1])
    for one, another, overlap in near_pairs(sys.argv[1], int(sys.argv[2])):
        print(one, another, f"{overlap:.2f}", sentences[one].text, sentences[another].text, sep="\t")
