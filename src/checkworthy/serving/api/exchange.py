"""What the middleware and the routes share about one request."""

from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import bentoml
from starlette.types import Scope

from checkworthy.serving.metrics import NO_MODEL
from checkworthy.serving.workers.engine import Engine

PROBES = {"/livez", "/healthz", "/readyz", "/metrics"}
OPEN_ROUTES = PROBES | {"/", "/page/{name}", "/docs", "/docs.json", "/schema.json", "/static_content/{path}"}
"""They do no work on users' text, and need no key. Any other route does."""


@dataclass(slots=True)
class Exchange:
    """The facts that the log and the metrics keep of a request, and what must be released when it ends."""

    id: str
    route: str = "other"
    """The route's template, never the URL."""
    model: str = NO_MODEL
    texts: int = 0
    status: int = 0
    cleanup: AsyncExitStack = field(default_factory=AsyncExitStack)

    @staticmethod
    def of(scope: Scope) -> "Exchange":
        """The one that the outermost middleware made."""
        return scope["exchange"]


def current_engine() -> Engine:
    """The engine of the service that this worker runs."""
    return bentoml.get_current_service().engine
