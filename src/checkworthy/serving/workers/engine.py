"""Carries out a detector's plans with the shared queues, within the limits."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import TypeVar

from checkworthy.detector import Detector
from checkworthy.plan import Plan, Progress
from checkworthy.results import Assessment, Result
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.same_claim import Judge
from checkworthy.sentence import Sentence
from checkworthy.serving import metrics
from checkworthy.serving.problems import Problem, past_limit
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers import catalog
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
    """How one request's plan is carried out."""

    attribute: bool
    reduce: bool
    reducer: str | None
    stream: bool
    progress: Progress
    """Called during folding and matching, which stop if it raises."""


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
        self.by_language = Detector.among(list(self.detectors.values()))
        """For requests that name no model."""
        if self._explainer:
            self._explainer.require_same_models(catalog.fingerprints(self.detectors))
        self._scorers = {name: Scorer(name, detector, settings) for name, detector in self.detectors.items()}
        self.fact_checks = catalog.load_index(settings.fact_checks, cores) if settings.fact_checks else None
        for detector in self.detectors.values():
            Judge.load(detector.info.languages)  # Or the first shortlist would wait for it.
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
            enabled = f"Use: {', '.join(self.detectors)}. `checkworthy serve --model` enables others."
            raise Problem("unknown_model", f"No model {name!r} is enabled here. {enabled}")
        return self.detectors[name]

    async def plan(self, model: str, texts: Sequence[str], make: Callable[[], Plan]) -> Plan:
        """Checking the texts takes time, so `make` is called only if this model's queue has room."""
        self.limit("max_texts", len(texts), "The request has {:,} texts")
        with self._scorers[model].capacity.admit(size := size_of(texts)):
            return await self.off_loop_if(size > INLINE_SIZE, make)

    async def run(self, plan: Plan, job: Job) -> AsyncGenerator[list[Result]]:
        """What `Detector.run` gives, a part at a time. Any refusal comes before the first part."""
        with ExitStack() as admitted:
            for model, places in plan.by_model().items():
                admitted.enter_context(self._scorers[model].capacity.admit(size_of(plan.texts[at] for at in places)))
            if plan.explained != "none":
                self.explainer.capacity.require_room()
                self._limit_explaining(plan.texts if plan.explained == "all" and not plan.select else [])
            said = [item for item in plan.items if item.columns or item.speaker]
            if said and plan.select is None:
                await self.off_loop_if(True, lambda: self.limit_reply(said))
            if job.stream and plan.select is None and plan.explained == "none":
                for start in range(0, len(plan.texts), STREAM_STEP):
                    yield await self._score(plan, job, start, start + STREAM_STEP)
                return
            results = await self._score(plan, job, 0, len(plan.texts))

        done, places = 0, plan.to_explain(results)
        if texts := [results[place].text for place in places]:
            self._limit_explaining(texts)
            with self.explainer.capacity.admit(size_of(texts)):
                remaining = iter(places)
                for model, chosen in groupby([results[place] for place in places], plan.model_of):
                    task = ExplainTask(model, plan.thresholds[model], job.attribute, job.reduce, job.reducer)
                    async for explained in self.explainer.explain(task, list(chosen)):
                        for result, place in zip(explained, remaining, strict=False):
                            results[place] = result
                        yield results[done : place + 1]
                        done = place + 1
        yield results[done:]

    async def _score(self, plan: Plan, job: Job, start: int, end: int) -> list[Result]:
        by_model, found = plan.by_model(start, end), dict[int, Assessment]()
        for model, places in by_model.items():
            found.update(zip(places, await self._scorers[model].assess([plan.texts[at] for at in places]), strict=True))

        def finish() -> list[Result]:
            assessments = [found[place] for place in range(start, start + len(found))]
            results = (replace(plan, select=None) if plan.select else plan).results(assessments, start)
            for model, places in by_model.items():
                metrics.count_scored(model, [results[place - start] for place in places])
            if plan.select:
                self.limit_reply(results := plan.select(results, assessments, job.progress))
            return results

        return await self.off_loop_if(plan.select is not None or size_of(plan.texts[start:end]) > INLINE_SIZE, finish)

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

    async def off_loop_if(self, slow: bool, work: Callable[[], T]) -> T:
        """What `work` gives: from a thread if it is slow, so that the event loop goes on answering the others."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work) if slow else work()
