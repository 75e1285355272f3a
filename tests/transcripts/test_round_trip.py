"""A small, seeded version of `python -m benchmarks.speakers`, with invented speech."""

import random

import pytest

from benchmarks.speakers.scoring import compare, written
from benchmarks.speakers.writers import SHAPES, WRITERS, Turn

PEOPLE = [("Dana", "Okoro"), ("Ray", "Lund"), ("Eve", "Marsh"), ("Tomas", "Vidal")]
SENTENCES = [
    *("We built 4,000 homes in the U.S. last year.", "That is not what the audit found.", "Why did it cost so much?"),
    *("Here is the truth: rents rose.", "I agree with Senator Lund on that.", "Thank you, Governor.", "No."),
    *("40 percent of them left.", "FEMA paid for half of it.", "I have one word for NATO: pay.", "Let me finish --"),
    *("We said “never again.”", "The call came at 4:57 that day.", "It went to Mr. Vidal and his firm."),
]


def debate(seed):
    dice, turns, seen, rank = random.Random(seed), [], set(), 0
    for number in range(16):
        rank = (rank + (1 if number < 8 else dice.randrange(1, len(PEOPLE)))) % len(PEOPLE)
        sentences = tuple(dice.sample(SENTENCES, dice.randint(1, 6)))
        turns.append(
            Turn(*PEOPLE[rank], rank, rank not in seen, sentences, 20 * number + 1, dice.choice(["", "applause"]))
        )
        seen.add(rank)
    return turns


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("layout", WRITERS)
def test_every_word_comes_back_once_and_from_its_speaker(layout, shape):
    writer = WRITERS[layout]
    counts = compare(*written(debate(f"{layout} {shape}"), writer, shape if writer.reflows else "as published"))
    assert counts["right"] > 16
    assert [counts[fault] for fault in ("wrong", "unnamed", "lost", "added")] == [0, 0, 0, 0]
