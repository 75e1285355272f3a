"""Explanations run in a child process: there they share no interpreter lock with scoring, and can yield to it."""

import logging
import os
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from threading import Event, Lock, Thread

from checkworthy.errors import ModelError
from checkworthy.results import Result
from checkworthy.sandbox import Child
from checkworthy.serving import logs, metrics
from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import Settings
from checkworthy.serving.workers import catalog
from checkworthy.serving.workers.batching import Batcher
from checkworthy.serving.workers.capacity import Capacity
from checkworthy.serving.workers.catalog import ExplainTask

RETRY_SECONDS = 5
logger = logging.getLogger("checkworthy.explainer")
_new_process = partial(Child, "checkworthy-explainer", logs.configure)


class Explainer:
    """A bounded queue before the explaining process, which is replaced when it dies or hangs."""

    def __init__(self, sources: Sequence[catalog.Source], settings: Settings, threads: int) -> None:
        """Returns once the process is warm."""
        self.capacity = Capacity("explain", settings.explain_queue_requests, settings.explain_queue_chars)
        self._load = partial(catalog.load_in, sources=sources, device=settings.explain_device, threads=threads)
        self._child = _new_process()
        self._fingerprints = self._load(self._child)
        self._warm, self._closed, self._using = True, Event(), Lock()
        self._batcher = Batcher("explain", self._run, settings.explain_batch_chars)
        Thread(target=self._keep_alive, name="explainer-watch", daemon=True).start()

    def require_same_models(self, fingerprints: dict[str, str]) -> None:
        """Restart the worker if these are not the first process's models: no score may get another's explanation."""
        if fingerprints != self._fingerprints:
            logger.warning("A model changed on disk; restarting this worker to load it for scoring too")
            self._closed.set()
            self._child.stop()
            os.kill(os.getpid(), signal.SIGTERM)

    async def explain(self, task: ExplainTask, results: Sequence[Result]) -> AsyncIterator[list[Result]]:
        """The results with their explanations, in order, a few at a time."""
        for run, size in self._batcher.slices(results, attrgetter("text")):
            # A row's other cells can be far longer than its text, so they stay on this side.
            explained = await self._batcher.submit(task, [replace(result, columns={}) for result in run], size)
            metrics.EXPLAINED.labels(task.model).inc(len(explained))
            yield [replace(found, columns=result.columns) for found, result in zip(explained, run, strict=True)]

    def close(self) -> None:
        self._closed.set()
        self._child.stop()
        self._batcher.close()

    def _run(self, task: ExplainTask, results: list[Result]) -> list[Result]:
        with self._using:
            self._replace_if_dead()
            return self._child.call(partial(catalog.explain, task, results), self._batcher.abandoned)

    def _keep_alive(self) -> None:
        """So that the next request need not wait for a process to load."""
        while not self._closed.wait(0.5 if self._warm else RETRY_SECONDS):
            with self._using, suppress(Problem):
                self._replace_if_dead()

    def _replace_if_dead(self) -> None:
        if not (self._warm and self._child.alive) and not self._closed.is_set():
            logger.warning("The explaining process died or hung; starting another")
            metrics.EXPLAINER_RESTARTS.inc()
            self._warm = False
            self._child.stop()
            try:
                self._child = _new_process()
                self.require_same_models(self._load(self._child))
            except (ModelError, OSError) as error:
                logger.error("%s", error)
                self._child.stop()
                raise Problem("not_ready", "The explaining process is being replaced. Try again shortly.") from None
            self._warm = True
        if self._closed.is_set():
            raise Problem("shutting_down", "This worker is stopping. Try again shortly.")
