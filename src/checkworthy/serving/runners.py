"""The two runners. Each has its own bounded queue, so that neither kind of work can fill the other's."""

import logging
import os
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter

from checkworthy.detector import Detector
from checkworthy.results import Result
from checkworthy.serving import metrics
from checkworthy.serving.batching import Batcher
from checkworthy.serving.capacity import Capacity
from checkworthy.serving.catalog import Source
from checkworthy.serving.model_process import WARM_UP, ExplainTask, ModelProcess
from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import Settings

logger = logging.getLogger("checkworthy.runners")


@dataclass(frozen=True, slots=True)
class ScoreTask:
    model: str


class Scorer:
    """Scores in the worker. Each model has a queue and a thread, so a slow one holds up only its own callers."""

    def __init__(self, detectors: dict[str, Detector], settings: Settings) -> None:
        self.capacity = {
            name: Capacity("score", settings.score_queue_requests, settings.score_queue_chars, name)
            for name in detectors
        }
        self._detectors = detectors
        self._batchers = {name: Batcher("score", self._run, settings.score_batch_chars) for name in detectors}
        for detector in detectors.values():
            detector.probabilities([WARM_UP])

    async def score(self, model: str, texts: Sequence[str]) -> list[float]:
        batcher = self._batchers[model]
        scores = [0.0] * len(texts)
        # Slices of similar lengths need the least padding.
        by_length = sorted(range(len(texts)), key=lambda place: len(texts[place]))
        for places, size in batcher.slices(by_length, texts.__getitem__):
            batch = await batcher.submit(ScoreTask(model), [texts[place] for place in places], size)
            for place, score in zip(places, batch, strict=True):
                scores[place] = score
        return scores

    def close(self) -> None:
        for batcher in self._batchers.values():
            batcher.close()

    def _run(self, task: ScoreTask, texts: list[str]) -> list[float]:
        return self._detectors[task.model].probabilities(texts)


class Explainer:
    """Explains in a process of lower priority, and replaces that process if it dies."""

    def __init__(self, sources: Sequence[Source], settings: Settings, threads: int) -> None:
        self.capacity = Capacity("explain", settings.explain_queue_requests, settings.explain_queue_chars)
        self._start = lambda: ModelProcess(sources, settings.explain_device, threads, warm=True)
        self._process = self._start()
        self._closed = False
        self._batcher = Batcher("explain", self._run, settings.explain_batch_chars)

    def wait_until_warm(self, fingerprints: dict[str, str]) -> None:
        """`fingerprints` are those of the models that score, which must also be the ones that explain."""
        self._fingerprints = fingerprints
        if self._process.wait_until_loaded() != fingerprints:
            logger.warning("A model changed on disk; restarting this worker to load it for scoring too")
            self._closed = True
            self._process.stop()
            os.kill(os.getpid(), signal.SIGTERM)

    async def explain(self, task: ExplainTask, results: Sequence[Result]) -> AsyncIterator[list[Result]]:
        """The results with their explanations, in order, a few at a time."""
        for run, size in self._batcher.slices(results, attrgetter("text")):
            explained = await self._batcher.submit(task, run, size)
            metrics.EXPLAINED.labels(task.model).inc(len(explained))
            yield explained

    def close(self) -> None:
        self._closed = True
        self._process.stop()
        self._batcher.close()

    def _run(self, task: ExplainTask, results: list[Result]) -> list[Result]:
        with suppress(EOFError, OSError):
            return self._process.explain(task, results)
        if not self._closed:
            logger.warning("The explaining process died; starting another")
            metrics.EXPLAINER_RESTARTS.inc()
            self._process.stop()
            self._process = self._start()
            self.wait_until_warm(self._fingerprints)
        if self._closed:
            raise Problem("shutting_down", "This worker is stopping. Try again shortly.")
        return self._process.explain(task, results)
