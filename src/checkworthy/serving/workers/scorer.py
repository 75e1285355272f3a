"""Scoring, in the worker itself."""

from collections.abc import Sequence
from typing import NamedTuple

from checkworthy.detector import Detector
from checkworthy.results import Assessment
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers.batching import Batcher
from checkworthy.serving.workers.capacity import Capacity
from checkworthy.serving.workers.catalog import WARM_UP


class ScoreTask(NamedTuple):
    """Texts for one model can share a batch."""

    model: str


class Scorer:
    """One model's queue and thread. Each model has its own, so a slow one holds up only its own callers."""

    def __init__(self, name: str, detector: Detector, settings: Settings) -> None:
        self.capacity = Capacity("score", settings.score_queue_requests, settings.score_queue_chars, name)
        self._task = ScoreTask(name)
        self._batcher = Batcher[ScoreTask]("score", lambda _, texts: detector.assess(texts), settings.score_batch_chars)
        self.close = self._batcher.close
        detector.assess([WARM_UP])

    async def assess(self, texts: Sequence[str]) -> list[Assessment]:
        """What `Detector.assess` gives, from batches that other requests share."""
        found: dict[int, Assessment] = {}
        # Slices of similar lengths need the least padding.
        by_length = sorted(range(len(texts)), key=lambda place: len(texts[place]))
        for places, size in self._batcher.slices(by_length, texts.__getitem__):
            batch = await self._batcher.submit(self._task, [texts[place] for place in places], size)
            found.update(zip(places, batch, strict=True))
        return [found[place] for place in range(len(texts))]
