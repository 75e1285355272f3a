"""How often the language of one sentence of real speech is told, with nothing around it to go by.

A sentence counts as being in the language of its file, though a speaker may quote another.
"""

import random
from collections import Counter

from benchmarks.common import save
from checkworthy.languages import detect
from training.data import speech

SENTENCES = {"en": 20_000, "es": 2_000, "pt": 2_000, "fr": 2_000, "de": 2_000, "tr": 2_000}
FEWEST_WORDS = 4


def main() -> None:
    figures = {}
    for language, count in SENTENCES.items():
        texts = [said.text for source in speech.sources(language) for said in speech.read(source)]
        drawn = random.Random(0).sample([text for text in texts if len(text.split()) >= FEWEST_WORDS], count)
        found = Counter(detect([text]) for text in drawn)
        right, untold = found[language], found[None]
        figures[language] = {"sentences": count, "right": right, "untold": untold, "wrong": count - right - untold}
    save("language_detection", figures)


if __name__ == "__main__":
    main()
