"""From sentences to results through the runners, within the limits. It knows nothing of HTTP."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

from checkworthy.detector import Detector
from checkworthy.plan import Plan
from checkworthy.results import Assessment, Result, ranked
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.sentence import Sentence
from checkworthy.serving import catalog, metrics
from checkworthy.serving.batching import size_of
from checkworthy.serving.capacity import Capacity
from checkworthy.serving.model_process import ExplainTask
from checkworthy.serving.problems import Problem, past_limit
from checkworthy.serving.runners import Explainer, Scorer
from checkworthy.serving.settings import Settings

T = TypeVar("T")

FILE_QUEUE_REQUESTS = 256
INLINE_SIZE = 20_000
"""Work on more characters than this leaves the event loop, which must stay free to answer the others."""
STREAM_STEP = 128


@dataclass(frozen=True, slots=True)
class Job:
    sentences: Sequence[Sentence]
    task: ExplainTask
    any_language: bool
    flagged_only: bool = False
    """Explain only the flagged sentences."""
    top: int | None = None
    stream: bool = False


async def aside(size: int, work: Callable[[], T]) -> T:
    return work() if size <= INLINE_SIZE else await asyncio.to_thread(work)


class Engine:
    def __init__(self, settings: Settings, sources: Sequence[catalog.Source]) -> None:
        """Returns once every model is loaded and warm, for scoring and for explaining."""
        self._settings = settings
        cores = max(1, usable_cores() // settings.workers)
        self._explainer = Explainer(sources, settings, settings.explain_threads or max(1, cores // 2))
        self.detectors = catalog.load(sources, settings.score_device, settings.score_threads or cores)
        self.default_model = next(iter(self.detectors))
        self._scorer = Scorer(self.detectors, settings)
        self._file_capacity = Capacity("file", FILE_QUEUE_REQUESTS, settings.max_held_bytes)
        self._file_threads = ThreadPoolExecutor(2, "files")
        self._explainer.wait_until_warm(catalog.fingerprints(self.detectors))
        metrics.start(list(self.detectors))

    def close(self) -> None:
        self._explainer.close()
        self._scorer.close()
        self._file_threads.shutdown(cancel_futures=True)

    def detector(self, name: str) -> Detector:
        if name not in self.detectors:
            raise Problem("unknown_model", f"No model {name!r} is enabled here. Use: {', '.join(self.detectors)}.")
        return self.detectors[name]

    async def on_file_thread(self, size: int, work: Callable[[], T]) -> T:
        """Read or write a file's content, behind a bounded queue."""
        with self._file_capacity.admit(size):
            return await asyncio.get_running_loop().run_in_executor(self._file_threads, work)

    def limit_texts(self, count: int) -> None:
        if count > self._settings.max_texts:
            raise past_limit(f"The request has {count:,} texts", self._settings.max_texts, "max_texts")

    async def run(self, job: Job) -> AsyncGenerator[list[Result]]:
        """The results in order, a part at a time. Any refusal comes before the first part."""
        self.limit_texts(len(job.sentences))
        task, texts = job.task, [sentence.text for sentence in job.sentences]
        explains, size = task.attribute or task.reduce, size_of(texts)
        if explains:
            if not job.flagged_only:
                self._limit_explaining(texts)
            self._explainer.capacity.require_room()

        with self._scorer.capacity[task.model].admit(size):
            await aside(size, lambda: self._check(job, texts))
            if job.stream and not explains and job.top is None:
                for start in range(0, len(texts), STREAM_STEP):
                    yield await self._score(task, job.sentences[start : start + STREAM_STEP])
                return
            results = await self._score(task, job.sentences)
        if job.top is not None:
            results = ranked(results, job.top)

        done = 0
        places = [
            place for place, result in enumerate(results) if explains and (result.flagged or not job.flagged_only)
        ]
        if places:
            chosen = [results[place] for place in places]
            texts = [result.text for result in chosen]
            self._limit_explaining(texts)
            with self._explainer.capacity.admit(size_of(texts)):
                remaining = iter(places)
                async for explained in self._explainer.explain(task, chosen):
                    for result, place in zip(explained, remaining, strict=False):
                        # The scoring runner's verdict stands, whichever device the explanation ran on.
                        results[place] = replace(result, score=results[place].score, flagged=results[place].flagged)
                    yield results[done : place + 1]
                    done = place + 1
        yield results[done:]

    def _check(self, job: Job, texts: list[str]) -> None:
        for name in filter(None, (job.task.model, job.task.reducer)):
            self.detectors[name].check(texts, any_language=job.any_language)

    async def _score(self, task: ExplainTask, sentences: Sequence[Sentence]) -> list[Result]:
        texts = [sentence.text for sentence in sentences]
        scores = await self._scorer.score(task.model, texts)

        def finish() -> list[Result]:
            results = Plan(sentences, texts, task.threshold).results([Assessment(score) for score in scores])
            metrics.count_scored(task.model, results)
            return results

        return await aside(size_of(texts), finish)

    def _limit_explaining(self, texts: Sequence[str]) -> None:
        lengths = [len(text) for text in texts]
        for setting, amount, what in (
            ("max_explain_texts", len(lengths), "The request has {:,} texts to explain"),
            ("max_explain_text_chars", max(lengths, default=0), "A text to explain has {:,} characters"),
            ("max_explain_chars", sum(lengths), "The request has {:,} characters to explain"),
        ):
            if amount > (limit := getattr(self._settings, setting)):
                raise past_limit(what.format(amount), limit, setting)
