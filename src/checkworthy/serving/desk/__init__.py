"""The desk over HTTP. A service without a desk never imports this."""

from checkworthy.serving.desk import claims, events, live, transcripts, watches
from checkworthy.serving.desk.access import DeskAccess
from checkworthy.serving.desk.worker import DeskWorker, check

__all__ = ["DeskAccess", "DeskWorker", "check", "routers"]

routers = [part.router for part in (claims, transcripts, live, watches, events)]
