"""Fills a desk with real sentences in a small part of the time that adding them would take.

The texts, the tables and the indexes are real, and are written by the desk's own code. What the models would give is
stood in for:

- Scores are drawn from the real ones of a sample, the higher for a longer sentence and one with a figure.
- Only word-for-word repeats are grouped, and these files have next to none.
- A claim's vector is the real one of a sampled claim, with noise. But the claims that share most words with those of
  the timed debate, or with a timed search, have their own. So the timed work finds real neighbours to judge.
- Every sentence counts as English, which makes the one table of vectors as large as it can be.
"""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

import numpy as np
import sqlalchemy as sa
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import DATA
from checkworthy import Detector, Result
from checkworthy.desk import Desk, Origin, mentions, schema, transcripts, vectors
from checkworthy.desk.desk import with_priorities
from checkworthy.same_claim.search import in_8_bits
from training.data import speech

TRANSCRIPT, A_DAY = 2_000, 5
"""Sentences in a transcript, and transcripts in a day."""
FIRST_DAY = date(2026, 1, 1)
SAMPLE = 3_000
SPEAKERS = 300
OWN_VECTORS = 10
"""For each claim of the debate."""
_NOISE = 0.5
_FIGURE = re.compile(r"\d|percent|illion")


def corpus(count: int) -> Iterator[list[Result]]:
    """Transcripts of scored sentences. They are shuffled, so that a tenth of them is like the whole."""
    files = sorted(path.relative_to(DATA).as_posix() for path in DATA.glob("speech/*.tsv.xz"))
    said = [one for file in files for one in speech.read(file)]
    chance = random.Random(0)
    texts = chance.sample([one.text for one in said if one.text.isascii()], SAMPLE)
    detector = Detector.load("default")
    sample = sorted(detector.run(with_priorities(detector.plan(texts, any_language=True))), key=lambda one: one.score)

    def worth(text: str) -> float:
        return bool(_FIGURE.search(text)) + len(text) / 200 + zlib.crc32(text.encode()) / 2**32

    scale = np.sort([worth(text) for text in texts])
    starts = chance.sample(range(0, len(said) - TRANSCRIPT + 1, TRANSCRIPT), count // TRANSCRIPT)
    for start in starts:
        part = said[start : start + TRANSCRIPT]
        drawn = np.searchsorted(scale, [worth(one.text) for one in part]).clip(max=SAMPLE - 1).tolist()
        yield [
            Result(
                *(
                    index,
                    text,
                    like.score,
                    like.flagged,
                    speaker(zlib.crc32(document.encode()) % SPEAKERS),
                    4.0 * index,
                ),
                priority=round(like.priority * chance.uniform(0.98, 1), 6),
                kind=like.kind,
                needs_context=like.needs_context,
            )
            for index, ((document, text), like) in enumerate(zip(part, (sample[at] for at in drawn), strict=True))
        ]


def speaker(number: int) -> str:
    return f"Speaker {number}"


class Filler:
    """Stores transcripts, one after another."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._count = desk, 0
        self._claims: dict[str, int] = {}

    def store(self, results: Sequence[Result]) -> None:
        origin = Origin(f"Transcript {self._count}", FIRST_DAY + timedelta(self._count // A_DAY))
        fields = origin.row() | {"id": f"t{self._count}", "model": "default", "threshold": 0.5, "posts": False}
        self._count += 1
        with self._desk.database.writing() as writing:
            transcript = transcripts.create(writing, fields)
            keys = mentions.store_sentences(writing, transcript, results)
            claims, new = [one for one in results if one.flagged], {}
            for one in claims:
                if one.text not in self._claims:
                    new[self._claims.setdefault(one.text, writing.key())] = one.index
            said = [(one, self._claims[one.text]) for one in claims]
            ids = {key: f"{transcript.id}-{index}" for key, index in new.items()}
            mentions.store_mentions(writing, transcript, keys, said, ids, set(new.values()))
            vectors.store(writing, transcript.key, True, [keys[index] for index in new.values()])


class StandIns:
    """Gives a filled desk's leading sentences their vectors."""

    def __init__(self, timed_texts: Sequence[str]) -> None:
        self._timed, self._judge = timed_texts, vectors.judge_for(True)
        self._made: dict[int, np.ndarray] = {}

    def give(self, desk: Desk) -> None:
        table, sentences = schema.vectors, schema.sentences
        with desk.database.writing() as writing:
            blocks = writing.execute(sa.select(*table.c["key", "judge", "sentence_keys"]).order_by(table.c.key)).all()
            if blocks[0].judge == self._judge.name:
                return
            leading = sa.select(sentences.c.text).join(schema.mentions).where(schema.mentions.c.leads)
            count = sum(len(block.sentence_keys) // 8 for block in blocks)
            if count not in self._made:  # Both databases have the same sentences.
                self._made[count] = self._make(writing.connection.scalars(leading.order_by(sentences.c.key)).all())
            start = 0
            for block in blocks:
                numbers = self._made[count][start : (start := start + len(block.sentence_keys) // 8)].tobytes()
                writing.execute(
                    sa.update(table).filter_by(key=block.key).values(judge=self._judge.name, numbers=numbers)
                )

    def _make(self, texts: Sequence[str]) -> np.ndarray:
        chance = np.random.default_rng(0)
        sample = self._judge.vectors([texts[at] for at in chance.choice(len(texts), SAMPLE)]).astype(np.float32)
        noise = 20 * _NOISE * chance.standard_normal((4 * SAMPLE, sample.shape[1]), np.float32)
        parts = np.array_split(np.arange(len(texts)), len(texts) // 10_000 + 1)
        made = np.vstack(
            [in_8_bits(chance.choice(sample, len(part)) + chance.choice(noise, len(part))) for part in parts]
        )
        words = TfidfVectorizer(stop_words="english", binary=True, dtype=np.float32)
        stored = words.fit_transform(texts).T.tocsr()
        shared = words.transform(self._timed) @ stored
        near = sorted({int(at) for row in shared for at in row.indices[np.argsort(-row.data)[:OWN_VECTORS]]})
        made[near] = self._judge.vectors([texts[at] for at in near])
        return made
