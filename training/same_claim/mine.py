"""Gathers groups of near claims to be labelled: `python -m training.same_claim.mine SOURCE COUNT`."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from checkworthy import Detector
from checkworthy.same_claim import Judge
from checkworthy.same_claim.terms import terms_of
from training.data import speech

LEAST_SCORE, SMALLEST, LARGEST = 0.2, 4, 8
MEANING = 0.6
"""The share of the encoder's cosine in two sentences' likeness. The rest is that of their weighted words."""
LEAST, LEAST_OF_THE_NEAREST, MOST = 0.42, 0.55, 0.86
"""Two sentences that are more alike than the last teach nothing."""
_NEIGHBOURS, _PASSED_OVER = 60, 0.35


def near_groups(texts: Sequence[str], scores: np.ndarray) -> Iterator[list[int]]:
    """The places of a claim and of sentences near it, the more check-worthy claims mostly first."""
    random, vectors = Random(0), Judge.load().encoder.embed(texts, 2)
    words = TfidfVectorizer(analyzer=terms_of, binary=True, dtype=np.float32).fit_transform(texts)

    def likeness(rows: Sequence[int], columns: np.ndarray | slice) -> np.ndarray:
        by_words = (words[columns] @ words[rows].T).T.toarray()
        return MEANING * vectors[rows] @ vectors[columns].T + (1 - MEANING) * by_words

    used: set[int] = set()
    for anchor in sorted(range(len(texts)), key=lambda place: -scores[place] - 0.8 * random.random()):
        if anchor in used:
            continue
        ranked = np.argsort(-likeness([anchor], slice(None))[0])[:_NEIGHBOURS].tolist()
        near = [anchor, *(place for place in ranked if place != anchor and place not in used)]
        among, group = likeness(near, np.array(near)), [0]
        for place in range(1, len(near)):
            wanted = len(group) < SMALLEST or (among[0, place] >= LEAST and random.random() >= _PASSED_OVER)
            if wanted and len(group) < LARGEST and among[group, place].max() <= MOST:
                group.append(place)
        if len(group) >= SMALLEST and among[0, group[1]] >= LEAST_OF_THE_NEAREST:
            used.update(found := [near[place] for place in group])
            yield found


if __name__ == "__main__":
    source, count = sys.argv[1], int(sys.argv[2])
    positions = {
        text: position
        for position, (document, text) in enumerate(speech.read(source))
        if 3 <= text.count(" ") < 48 and not text.endswith("?") and not speech.is_held_out(source, document)
    }
    found = dict(zip(positions, Detector.load("default").probabilities(list(positions)), strict=True))
    claims = [text for text, score in found.items() if score >= LEAST_SCORE]
    for places in islice(near_groups(claims, np.array([found[text] for text in claims])), count):
        print(*(f"{positions[claims[place]]}\t{claims[place]}" for place in places), sep="\n", end="\n\n")
