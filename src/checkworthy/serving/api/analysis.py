"""From a request's options to a plan for the engine, and from its results to the reply."""

from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import aclosing
from threading import Event
from typing import TYPE_CHECKING, Any

from starlette.requests import Request
from starlette.responses import Response

from checkworthy.errors import LanguageError
from checkworthy.plan import Item, Plan
from checkworthy.results import Result
from checkworthy.serving.api import replies
from checkworthy.serving.api.exchange import Exchange, current_engine
from checkworthy.serving.api.outline import shading
from checkworthy.serving.api.schemas import Options, Said
from checkworthy.serving.problems import Problem
from checkworthy.serving.workers.engine import Job
from checkworthy.text.language import MULTILINGUAL_MODEL

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

Items = Sequence[Item] | Mapping[str, Sequence[Item]]
Planner = Callable[..., Plan]


class Analysis:
    """One request's models and options, checked before any work is done."""

    def __init__(self, request: Request, options: Options, *, attribute: bool = False, reduce: bool = False) -> None:
        self.engine, self._exchange, self._options = current_engine(), Exchange.of(request.scope), options
        self.detector = self.engine.by_language if options.model is None else self.engine.detector(options.model)
        self._exchange.model = self.detector.name
        reducer = None if options.reducer is None else self.engine.detector(options.reducer)
        self._reducer = reducer if reduce else None
        self.detector.threshold_for(options.threshold, options.recall)
        if options.checked_before is not None:
            self.require_fact_checks()
        self.about: dict[str, Any] = {}
        """The fields of the reply that stand before its results. `model` and `threshold` come with the plan."""
        self._ended = Event()
        self._exchange.cleanup.callback(self._ended.set)
        stream = replies.NDJSON in request.headers.get("accept", "")
        self._job = Job(attribute, reduce, options.reducer if reduce else None, stream, self._stop_if_ended)

    def require_fact_checks(self) -> None:
        """Refuse the request if the service has no index."""
        if self.engine.fact_checks is None:
            raise Problem("no_fact_checks", "This service has no index of fact-checks (CHECKWORTHY_FACT_CHECKS).")

    async def results(self, items: Items, planner: Planner, **wanted: Any) -> list[Result]:
        """`planner` is one of the detector's, or wraps one. `wanted` holds its keywords beyond those of `Options`."""
        return [result async for part in await self._parts(items, planner, **wanted) for result in part]

    async def reply(self, items: Items, planner: Planner, **wanted: Any) -> Response:
        """The `results` as one JSON object, or as a stream if the caller asked for one."""
        if self._job.stream:
            parts = await self._parts(items, planner, **wanted)
            return await replies.stream_reply(self.about, parts)
        results = await self.results(items, planner, **wanted)
        return replies.results_reply(self.about, results=map(Result.to_dict, results))

    async def _parts(self, items: Items, planner: Planner, **wanted: Any) -> AsyncGenerator[list[Result]]:
        every = [item for one in items.values() for item in one] if isinstance(items, Mapping) else items
        texts = [item if isinstance(item, str) else item.text for item in every]
        self._exchange.texts = len(texts)
        given = {name: getattr(self._options, name) for name in ("threshold", "recall", "language", "any_language")}
        given |= {"reducer": self._reducer, "fact_checks": await self._fact_checks(), **wanted}
        try:
            plan = await self.engine.plan(self.detector.name, texts, lambda: planner(items, **given))
        except LanguageError as error:
            if MULTILINGUAL_MODEL in self.engine.detectors:
                raise
            start = f"checkworthy serve --model default --model {MULTILINGUAL_MODEL}"
            raise LanguageError(f"{error} This service has not enabled that model; `{start}` does.") from None
        self._exchange.model = next(iter(plan.thresholds))
        self.about = {"model": plan.model, "threshold": plan.threshold} | self.about
        return await self._exchange.cleanup.enter_async_context(aclosing(self.engine.run(plan, self._job)))

    async def _fact_checks(self) -> "FactChecks | None":
        index, day = self.engine.fact_checks, self._options.checked_before
        if index is None or not self._options.fact_checks:
            return None
        return await self.engine.off_loop_if(day is not None, lambda: index.checked_before(day))

    def _stop_if_ended(self, *_: object) -> None:
        """Folding or matching an archive can take minutes, on a thread that nothing else would stop."""
        if self._ended.is_set():
            raise TimeoutError


async def answer_texts(
    request: Request, texts: list[str | Said], fields: dict[str, Any], *, attribute: bool = False, reduce: bool = False
) -> Response:
    """The reply to a `TextsRequest`, whose validated options BentoML hands over one by one."""
    shaded = fields.pop("shading", False)
    analysis = Analysis(request, Options(**fields), attribute=attribute, reduce=reduce)
    wanted = {"explained": "all" if attribute or reduce else "none", "posts": True}
    if not shaded:
        return await analysis.reply(_items(texts), analysis.detector.plan, **wanted)
    results = await analysis.results(_items(texts), analysis.detector.plan, **wanted)
    return replies.results_reply(analysis.about, results=map(Result.to_dict, results), shading=map(shading, results))


async def answer_matches(request: Request, texts: list[str | Said], fields: dict[str, Any]) -> Response:
    """As `answer_texts`, with the nearest fact-checks for every text."""
    analysis = Analysis(request, Options.model_validate(fields | {"fact_checks": True}))
    analysis.require_fact_checks()
    analysis.engine.limit("max_match_texts", len(texts), "The request has {:,} texts to match")
    return await analysis.reply(_items(texts), analysis.detector.plan, nearest=True, posts=True)


def _items(texts: list[str | Said]) -> list[Item]:
    return [
        said if isinstance(said, str) else Result(index, said.text, 0, False, said.speaker, id=said.id)
        for index, said in enumerate(texts)
    ]
