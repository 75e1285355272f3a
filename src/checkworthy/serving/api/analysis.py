"""From a request's options to a job for the engine, and from its results to the reply."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from checkworthy.plan import Plan
from checkworthy.results import Result
from checkworthy.sentence import Sentence
from checkworthy.serving.api import replies
from checkworthy.serving.api.exchange import Exchange, current_engine
from checkworthy.serving.api.schemas import Options
from checkworthy.serving.problems import Problem
from checkworthy.serving.workers.catalog import ExplainTask
from checkworthy.serving.workers.engine import Job
from checkworthy.serving.workers.matching import Matching

Items = Sequence[str | Sentence]
Planner = Callable[..., Plan]


class Analysis:
    """One request's model, reducer and threshold, settled before any work is done."""

    def __init__(self, request: Request, options: Options, *, attribute: bool = False, reduce: bool = False) -> None:
        self.engine, self._exchange, self._options = current_engine(), Exchange.of(request.scope), options
        model = self.engine.default_model if options.model is None else options.model
        self.detector = self.engine.detector(model)
        self._exchange.model = model
        self._reducer = None if options.reducer is None else self.engine.detector(options.reducer)
        threshold = self.detector.threshold_for(options.threshold, options.recall)
        self._task = ExplainTask(model, threshold, attribute, reduce, options.reducer if reduce else None)
        self._stream = replies.NDJSON in request.headers.get("accept", "")
        self.about: dict[str, Any] = {"model": model, "threshold": threshold}
        """The fields of the reply that stand before its results."""
        self.matching = None if self.engine.fact_checks is None else Matching(self.engine.fact_checks)
        if self.matching:
            self._exchange.cleanup.callback(self.matching.ended.set)

    async def results(self, items: Items, planner: Planner, **wanted: Any) -> list[Result]:
        """`planner` is one of the detector's, or wraps one. `wanted` holds its keywords beyond those of `Options`."""
        return [result async for part in await self._parts(items, planner, **wanted) for result in part]

    async def reply(self, items: Items, planner: Planner, **wanted: Any) -> Response:
        """The `results` as one JSON object, or as a stream if the caller asked for one."""
        if self._stream:
            return await replies.stream_reply(self.about, await self._parts(items, planner, **wanted))
        results = await self.results(items, planner, **wanted)
        return replies.results_reply(self.about, results=map(Result.to_dict, results))

    async def _parts(self, items: Items, planner: Planner, **wanted: Any) -> AsyncGenerator[list[Result]]:
        self._exchange.texts = len(items)
        plan = partial(
            planner,
            items,
            threshold=self._task.threshold,
            reducer=self._reducer if self._task.reduce else None,
            any_language=self._options.any_language,
            fact_checks=self.matching if self._options.fact_checks else None,
            **wanted,
        )
        job = Job(self._task, [item if isinstance(item, str) else item.text for item in items], plan, self._stream)
        return await self._exchange.cleanup.enter_async_context(aclosing(self.engine.run(job)))


async def answer_texts(
    request: Request, texts: list[str], fields: dict[str, Any], *, attribute: bool = False, reduce: bool = False
) -> Response:
    """The reply to a `TextsRequest`, whose validated options BentoML hands over one by one."""
    analysis = Analysis(request, Options(**fields), attribute=attribute, reduce=reduce)
    explained = "all" if attribute or reduce else "none"
    return await analysis.reply(texts, analysis.detector.plan, explained=explained, posts=True)


async def answer_matches(request: Request, texts: list[str], fields: dict[str, Any]) -> Response:
    """As `answer_texts`, with the nearest fact-checks for every text."""
    analysis = Analysis(request, Options(**fields))
    if (matching := analysis.matching) is None:
        raise Problem("no_fact_checks", "This service has no index of fact-checks (CHECKWORTHY_FACT_CHECKS).")
    analysis.engine.limit("max_match_texts", len(texts), "The request has {:,} texts to match")

    def planner(items: Items, **options: Any) -> Plan:
        plan = analysis.detector.plan(items, **options)
        return replace(plan, select=lambda results, _: matching.attach(results, likely_only=False))

    return await analysis.reply(texts, planner)
