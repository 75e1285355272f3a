"""The BentoML service. BentoML supervises the workers, answers the probes and packs the Bento."""

import asyncio
import logging
import os
import sys
from typing import Any, cast

import bentoml
import click
from bentoml._internal.configuration.containers import BentoMLContainer
from bentoml._internal.utils.analytics.usage_stats import do_not_track
from bentoml.models import BentoModel
from starlette.middleware.cors import CORSMiddleware

from checkworthy.errors import CheckworthyError, InputError
from checkworthy.serving import catalog, logs, openapi
from checkworthy.serving.engine import Engine
from checkworthy.serving.gateway import Gateway
from checkworthy.serving.model_process import ModelProcess
from checkworthy.serving.settings import NEEDS_KEYS, Settings

# `bentoml serve` and `bentoml build` have already read and cached this variable when they import the service.
os.environ["BENTOML_DO_NOT_TRACK"] = "true"
do_not_track.cache_clear()

SETTINGS = Settings.from_environment()
logger = logging.getLogger("checkworthy.service")


class GatewayService(bentoml.Service):
    """A service whose requests go to the gateway first."""

    gateway: Gateway

    def to_asgi(self, is_main: bool = True) -> Any:
        logs.configure()
        self.gateway = Gateway(SETTINGS, super().to_asgi(is_main))
        if not SETTINGS.cors_origins:
            return self.gateway
        return CORSMiddleware(
            self.gateway,
            allow_origins=[origin.rstrip("/") for origin in SETTINGS.cors_origins],
            allow_methods=["GET", "POST"],
            allow_headers=["authorization", "x-api-key", "x-request-id"],
            expose_headers=["content-disposition", "retry-after", "x-checkworthy", "x-request-id"],
        )

    @property
    def openapi_spec(self) -> Any:
        return openapi.document()

    def sources(self) -> list[catalog.Source]:
        packed = self.bento.info.all_models if self.bento else []
        return catalog.resolve(SETTINGS.models, {model.tag.name: str(model.tag) for model in packed})

    def pack_registered_models(self) -> None:
        """Have `bentoml build` pack the newest version of each `checkworthy-<name>` in the model store."""
        names = {model.tag.name for model in bentoml.models.list()}
        self.models = [BentoModel(name) for name in sorted(names) if name.startswith("checkworthy-")]


def _check_host() -> None:
    command = click.get_current_context(silent=True)  # BentoML does not pass its --host on to hooks.
    if not SETTINGS.may_listen_on((command and command.params.get("host")) or BentoMLContainer.http.host.get()):
        raise InputError(NEEDS_KEYS)


def _check_models() -> None:
    """In a process of its own, so that the supervisor keeps none of their memory."""
    for device in {SETTINGS.score_device, SETTINGS.explain_device}:
        trial = ModelProcess(service.sources(), device, threads=1, warm=False)
        try:
            trial.wait_until_loaded()
        finally:
            trial.stop()


@bentoml.service(
    name="checkworthy",
    service_class=GatewayService,
    workers=SETTINGS.workers,
    http={"host": "127.0.0.1"},
    logging={"access": {"enabled": False}},
)
class Checkworthy:
    """Finds the claims worth fact-checking."""

    @bentoml.on_deployment
    @staticmethod
    def check_before_listening() -> None:
        """Runs once, in the supervisor, which would otherwise restart a worker that cannot load for ever."""
        try:
            _check_host()
            _check_models()
        except CheckworthyError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(2)
        logs.configure()

    @bentoml.on_startup
    async def start(self) -> None:
        # The event loop and the scoring threads hand the interpreter lock to each other for every batch.
        sys.setswitchinterval(0.001)
        try:
            self.engine = service.gateway.engine = Engine(SETTINGS, service.sources())
        except CheckworthyError as error:
            logger.error("%s", error)
            raise
        self.watching = asyncio.create_task(service.gateway.drain.watch())
        logger.info("Ready", extra={"fields": {"models": list(self.engine.detectors)}})

    @bentoml.on_shutdown
    def stop(self) -> None:
        self.watching.cancel()
        self.engine.close()


service = cast(GatewayService, Checkworthy)
