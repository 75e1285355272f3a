"""The BentoML service: its APIs, its mounted application, its middleware and its life cycle."""

import asyncio
import gc
import logging
import os
import sys
from functools import partial
from typing import Any, cast

import bentoml
import click
from bentoml.models import BentoModel
from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response

from checkworthy.errors import CheckworthyError, InputError
from checkworthy.sandbox import Child
from checkworthy.serving import framework, logs
from checkworthy.serving.api import claimbuster, connections, documentation, pages, transcripts
from checkworthy.serving.api.access import Access
from checkworthy.serving.api.analysis import answer_matches, answer_texts
from checkworthy.serving.api.limits import Limits
from checkworthy.serving.api.request_log import RequestLog
from checkworthy.serving.api.schemas import ExplainReply, ExplainRequest, ResultsReply, Said, TextsRequest
from checkworthy.serving.drain import SUPERVISOR, Drain
from checkworthy.serving.problems import Problem
from checkworthy.serving.settings import NEEDS_KEYS, Settings
from checkworthy.serving.workers import catalog
from checkworthy.serving.workers.engine import Engine

SETTINGS = Settings.from_environment()
DRAIN = Drain(SETTINGS.drain_seconds)
logger = logging.getLogger("checkworthy.service")

# Uploads, exports, ClaimBuster's routes and the pages. BentoML's own API routes would fetch a URL given for a file.
routers = [transcripts.router, claimbuster.router, pages.router, documentation.router]
DESK = None
if SETTINGS.desk:
    from checkworthy.serving import desk

    DESK = desk.DeskWorker(SETTINGS, DRAIN)
    routers += desk.routers
mounted = FastAPI(routes=[route for router in routers for route in router.routes], openapi_url=None)


class ModelService(framework.Service):
    """Knows which models a Bento holds."""

    def sources(self) -> list[catalog.Source]:
        """The enabled models. In a Bento, a tag of the model store means the version that was packed."""
        packed = self.bento.info.all_models if self.bento else []
        return catalog.resolve(SETTINGS.models, {model.tag.name: str(model.tag) for model in packed})

    def pack_registered_models(self) -> None:
        """Have `bentoml build` pack the newest version of each `checkworthy-<name>` in the model store."""
        names = {model.tag.name for model in bentoml.models.list()}
        self.models = [BentoModel(name) for name in sorted(names) if name.startswith("checkworthy-")]

    def to_asgi(self, is_main: bool = True) -> Any:
        """Called once in each worker, before uvicorn starts."""
        logs.configure()
        DRAIN.follow_supervisor()
        connections.set_timeouts(SETTINGS)
        return super().to_asgi(is_main)


@bentoml.service(
    name="checkworthy",
    service_class=ModelService,
    workers=SETTINGS.workers,
    resources={"cpu": "2", "memory": "4Gi"},
    traffic={"timeout": SETTINGS.body_timeout_seconds + SETTINGS.timeout_seconds},
    http={"host": "0.0.0.0" if framework.IN_A_CONTAINER else "127.0.0.1"},
)
@bentoml.asgi_app(mounted)
class Checkworthy:
    """Finds the claims worth fact-checking."""

    @bentoml.api(route="/v1/score", input_spec=TextsRequest, output_spec=ResultsReply)
    async def score(self, ctx: bentoml.Context, texts: list[str | Said], **options: Any) -> Response:
        """Score texts."""
        return await answer_texts(ctx.request, texts, options)

    @bentoml.api(route="/v1/attribute", input_spec=TextsRequest, output_spec=ResultsReply)
    async def attribute(self, ctx: bentoml.Context, texts: list[str | Said], **options: Any) -> Response:
        """Score texts and weigh each word."""
        return await answer_texts(ctx.request, texts, options, attribute=True)

    @bentoml.api(route="/v1/reduce", input_spec=TextsRequest, output_spec=ResultsReply)
    async def reduce(self, ctx: bentoml.Context, texts: list[str | Said], **options: Any) -> Response:
        """Score texts and reduce each to the words that keep its label."""
        return await answer_texts(ctx.request, texts, options, reduce=True)

    @bentoml.api(route="/v1/explain", input_spec=ExplainRequest, output_spec=ExplainReply)
    async def explain(self, ctx: bentoml.Context, texts: list[str | Said], **options: Any) -> Response:
        """Score, attribute and reduce texts."""
        return await answer_texts(ctx.request, texts, options, attribute=True, reduce=True)

    @bentoml.api(route="/v1/match", input_spec=TextsRequest, output_spec=ResultsReply)
    async def match(self, ctx: bentoml.Context, texts: list[str | Said], **options: Any) -> Response:
        """Score texts and give each its five nearest fact-checks, likely or not."""
        return await answer_matches(ctx.request, texts, options)

    async def __is_ready__(self) -> bool:
        if DRAIN.stopping:
            raise Problem("shutting_down", "The service is stopping.")
        return True

    @bentoml.on_deployment
    @staticmethod
    def check_before_listening() -> None:
        """Runs once, in the supervisor, which would otherwise restart a worker that cannot load for ever."""
        trial = Child("checkworthy-trial", logs.configure)  # So that the supervisor keeps none of their memory.
        try:
            if not SETTINGS.may_listen_on(framework.host()):
                raise InputError(NEEDS_KEYS)
            if DESK:
                desk.check(SETTINGS)
            for device in {SETTINGS.score_device, *[SETTINGS.explain_device] * SETTINGS.explanations}:
                catalog.load_in(trial, service.sources(), device, threads=1, warm=False)
            if SETTINGS.fact_checks:
                trial.call(partial(catalog.check_index, SETTINGS.fact_checks), patience=catalog.LOADING_PATIENCE)
        except CheckworthyError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(2)
        finally:
            trial.stop()
        os.environ[SUPERVISOR] = str(os.getpid())
        logs.configure()

    @bentoml.on_startup
    async def start(self) -> None:
        """Load and warm the models. Uvicorn accepts no connection before this returns."""
        # The event loop and the scoring threads hand the interpreter lock to each other for every batch.
        sys.setswitchinterval(0.001)
        try:
            self.engine = Engine(SETTINGS, service.sources())
            if DESK:
                DESK.start(self.engine)
        except CheckworthyError as error:
            logger.error("%s", error)
            raise
        gc.freeze()  # What is loaded stays for good, so collections need not walk it between requests.
        self.watching = asyncio.create_task(DRAIN.watch())
        logger.info("Ready", extra={"fields": {"models": list(self.engine.detectors)}})

    @bentoml.on_shutdown
    def stop(self) -> None:
        """Runs when the last request has been answered."""
        self.watching.cancel()
        if DESK:
            DESK.stop()
        self.engine.close()


service = cast(ModelService, Checkworthy)
if SETTINGS.cors_origins:
    service.add_asgi_middleware(
        CORSMiddleware,
        allow_origins=[origin.rstrip("/") for origin in SETTINGS.cors_origins],
        allow_methods=["GET", "POST", *["PATCH", "DELETE"] * bool(DESK)],
        allow_headers=["authorization", "last-event-id", "x-api-key", "x-request-id"],
        expose_headers=["content-disposition", "retry-after", "x-checkworthy", "x-request-id"],
    )
service.add_asgi_middleware(RequestLog, drain=DRAIN)
if DESK:
    service.add_asgi_middleware(desk.DeskAccess, settings=SETTINGS, worker=DESK)
else:
    service.add_asgi_middleware(Access, settings=SETTINGS)
service.add_asgi_middleware(Limits, settings=SETTINGS, drain=DRAIN)
