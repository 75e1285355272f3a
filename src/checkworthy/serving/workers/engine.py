"""Carries out a detector's plans with the shared queues, within the limits."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TypeVar

from checkworthy.detector import Detector
from checkworthy.plan import Plan
from checkworthy.results import Result
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.sentence import Sentence
from checkworthy.serving import metrics
from checkworthy.serving.problems import Problem, past_limit
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers import catalog, matching
from checkworthy.serving.workers.batching import size_of
from checkworthy.serving.workers.catalog import ExplainTask
from checkworthy.serving.workers.explainer import Explainer
from checkworthy.serving.workers.files import Files
from checkworthy.serving.workers.scorer import Scorer

T = TypeVar("T")

INLINE_SIZE = 20_000
"""Work on more characters than this leaves the event loop, which must stay free to answer the others."""
STREAM_STEP = 128
SLOW_WORK_THREADS = 32
"""Twice as many as the large requests that a queue admits, so that small ones do not wait behind them."""


@dataclass(frozen=True, slots=True)
class Job:
    """One request's analysis."""

    task: ExplainTask
    texts: Sequence[str]
    plan: Callable[[], Plan]
    """Checks the texts, which takes time, so it is called only once the job is admitted."""
    stream: bool = False


class Engine:
    """The enabled models and the queues before them."""

    def __init__(self, settings: Settings, sources: Sequence[catalog.Source]) -> None:
        """Returns once every model is loaded and warm, for scoring and for explaining."""
        self.settings, self.files = settings, Files(settings)
        cores = max(1, usable_cores() // settings.workers)
        with ThreadPoolExecutor(1) as beside:
            loading = beside.submit(catalog.load, sources, settings.score_device, settings.score_threads or cores)
            threads = settings.explain_threads or max(1, cores // 2)
            self._explainer = Explainer(sources, settings, threads) if settings.explanations else None
        self.detectors = loading.result()
        self.default_model = next(iter(self.detectors))
        if self._explainer:
            self._explainer.require_same_models(catalog.fingerprints(self.detectors))
        self._scorers = {name: Scorer(name, detector, settings) for name, detector in self.detectors.items()}
        self.fact_checks = matching.load(settings.fact_checks, cores) if settings.fact_checks else None
        self._threads = ThreadPoolExecutor(SLOW_WORK_THREADS, "slow-work")
        metrics.start(list(self.detectors))

    def close(self) -> None:
        """Stop the threads and the child processes."""
        self.files.close()
        if self._explainer:
            self._explainer.close()
        for scorer in self._scorers.values():
            scorer.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    @property
    def explainer(self) -> Explainer:
        if self._explainer is None:
            raise Problem("no_explanations", "This service gives no explanations (CHECKWORTHY_EXPLANATIONS).")
        return self._explainer

    def detector(self, name: str) -> Detector:
        """The enabled model that callers know by this name."""
        if name not in self.detectors:
            raise Problem("unknown_model", f"No model {name!r} is enabled here. Use: {', '.join(self.detectors)}.")
        return self.detectors[name]

    async def run(self, job: Job) -> AsyncGenerator[list[Result]]:
        """What `Detector.run` gives, a part at a time. Any refusal comes before the first part."""
        self.limit("max_texts", len(job.texts), "The request has {:,} texts")
        scorer, size = self._scorers[job.task.model], size_of(job.texts)
        with scorer.capacity.admit(size):
            plan = await self._off_loop_if(size > INLINE_SIZE, job.plan)
            if plan.explained != "none":
                self._limit_explaining(plan.texts if plan.explained == "all" and not plan.select else [])
                self.explainer.capacity.require_room()
            said = [item for item in plan.items if item.columns or item.speaker]
            if said and plan.select is None:
                await self._off_loop_if(True, lambda: self.limit_reply(said))
            if job.stream and plan.select is None and plan.explained == "none":
                for start in range(0, len(plan.texts), STREAM_STEP):
                    yield await self._score(job.task.model, plan, start, start + STREAM_STEP)
                return
            results = await self._score(job.task.model, plan, 0, len(plan.texts))

        done, places = 0, plan.to_explain(results)
        if chosen := [results[place] for place in places]:
            texts, remaining = [result.text for result in chosen], iter(places)
            self._limit_explaining(texts)
            with self.explainer.capacity.admit(size_of(texts)):
                async for explained in self.explainer.explain(job.task, chosen):
                    for result, place in zip(explained, remaining, strict=False):
                        results[place] = result
                    yield results[done : place + 1]
                    done = place + 1
        yield results[done:]

    async def _score(self, model: str, plan: Plan, start: int, end: int) -> list[Result]:
        texts = plan.texts[start:end]
        assessments = await self._scorers[model].assess(texts)

        def finish() -> list[Result]:
            results = (replace(plan, select=None) if plan.select else plan).results(assessments, start)
            metrics.count_scored(model, results)
            if plan.select:
                self.limit_reply(results := plan.select(results, assessments))
            return results

        return await self._off_loop_if(plan.select is not None or size_of(texts) > INLINE_SIZE, finish)

    def limit_reply(self, said: Sequence[Sentence | Result]) -> None:
        """A row's cells and a speaker's name repeat with each sentence, so a small file can make a vast reply."""
        shown = (one.to_dict() if isinstance(one, Result) else (one.text, one.speaker, {**one.columns}) for one in said)
        for size in accumulate(len(json.dumps(record)) for record in shown):
            self.limit("max_reply_bytes", size, "The reply would have too many bytes. Use `top`, or drop long columns")

    def _limit_explaining(self, texts: Sequence[str]) -> None:
        lengths = [len(text) for text in texts]
        self.limit("max_explain_texts", len(lengths), "The request has {:,} texts to explain")
        self.limit("max_explain_text_chars", max(lengths, default=0), "A text to explain has {:,} characters")
        self.limit("max_explain_chars", sum(lengths), "The request has {:,} characters to explain")

    def limit(self, setting: str, amount: int, what: str) -> None:
        """Refuse an amount that is past this setting. `what` may have a place for it."""
        if amount > (limit := getattr(self.settings, setting)):
            raise past_limit(what.format(amount), limit, setting)

    async def _off_loop_if(self, slow: bool, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work) if slow else work()
