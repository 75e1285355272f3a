"""Every use of BentoML's private modules. pyproject.toml holds BentoML to one minor version for their sake."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import bentoml
import bentoml.serving
import click
from _bentoml_impl.server import serve_http
from _bentoml_impl.server.app import ContextMiddleware, ServiceAppFactory
from bentoml._internal.configuration.containers import BentoMLContainer
from bentoml._internal.utils import circus
from bentoml._internal.utils.analytics.usage_stats import do_not_track
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from checkworthy.serving.api.documentation import completed
from checkworthy.serving.api.schemas import read

IN_A_CONTAINER = bentoml.serving.running_inside_container()
# There BentoML would leave a dead worker dead, and keep its port open with nobody to answer.
bentoml.serving.running_inside_container = lambda: False  # type: ignore[assignment]

# `bentoml serve` and `bentoml build` have already read and cached this variable when they import the service.
os.environ["BENTOML_DO_NOT_TRACK"] = "true"
do_not_track.cache_clear()


class _PrivateSupervisor(circus.Arbiter):
    """BentoML's own takes commands on a loopback port, with no key, so any local user could run a program as ours."""

    def __init__(self, *args: Any, **options: Any) -> None:
        # Only the plugin behind `bentoml serve --reload` talks to it from outside its process.
        folder = TemporaryDirectory(prefix="checkworthy-") if options.get("plugins") else None
        root = f"ipc://{folder.name}/" if folder else "inproc://"
        super().__init__(*args, **options | {"endpoint": f"{root}control", "pubsub_endpoint": f"{root}events"})
        if folder:
            self.exit_stack.enter_context(folder)


circus.Arbiter = _PrivateSupervisor  # type: ignore[misc]


class _AppFactory(ServiceAppFactory):
    @property
    def middlewares(self) -> list[Middleware]:
        """Only the service's own: BentoML's put the URL, which can hold users' text, in metrics, traces and logs."""
        own = [Middleware(kind, **options) for kind, options in self.service.middlewares]
        return [*own, Middleware(ContextMiddleware, context=self.service.context)]

    async def api_endpoint_wrapper(self, name: str, request: Request) -> Response:
        """Call an API as BentoML does, but with a bounded parser, and leave its errors to the middleware.

        BentoML's own would log an error's message, and inspects the method anew for each request.
        """
        api = self.service.apis[name]
        fields = vars(await read(request, api.input_spec))
        return await api.func(self._service_instance, self.service.context, **fields)

    async def openapi_spec_view(self, req: Request) -> Response:
        return JSONResponse(self.service.openapi_spec)


class Service(bentoml.Service):
    """A BentoML service whose own middleware answers every error."""

    def to_asgi(self, is_main: bool = True) -> Starlette:
        """BentoML's application, with its routes, probes and mounted applications."""
        self.inject_config()
        app = _AppFactory(self, is_main=is_main)()
        app.add_exception_handler(HTTPException, _pass_on)
        for mounted, *_ in self.mount_apps:
            mounted.add_exception_handler(Exception, _pass_on)
        return app

    @property
    def openapi_spec(self) -> Any:
        """The document that BentoML and FastAPI write, with what the middleware adds to every route."""
        return completed(super().openapi_spec.asdict())


async def _pass_on(request: Request, error: Exception) -> NoReturn:
    raise error


def host() -> str:
    """The address that the supervisor is about to listen on. BentoML does not pass its --host on to hooks."""
    command = click.get_current_context(silent=True)
    return (command and command.params.get("host")) or BentoMLContainer.http.host.get()


def serve(service: Service, import_string: str, address: str, port: int, folder: str) -> None:
    """What `bentoml serve` does, writing only under `folder`."""
    service.inject_config()
    BentoMLContainer.http.host.set(address)
    # By default all of a user's BentoML servers share one folder of metrics, and each start empties it.
    BentoMLContainer.prometheus_multiproc_dir.set(str(Path(folder, "metrics")))
    # Workers import from their working folder first, so they get one with no Python files in it.
    serve_http(import_string, working_dir=folder, host=address, port=port, timeout_graceful_shutdown=10)
