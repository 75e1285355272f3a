"""Notices when a source that blocks, such as a pipe, has gone quiet."""

import queue
import threading
from collections.abc import Iterable, Iterator

from checkworthy.transcripts.live import LONG_SILENCE, SHORT_SILENCE

_PIECES_AHEAD = 16


def with_silences(pieces: Iterable[str]) -> Iterator[str | None]:
    """The pieces as they arrive, with a None wherever `Feed.silence` is due. They are read in a thread."""
    arrivals: queue.Queue[str | Exception | None] = queue.Queue(_PIECES_AHEAD)

    def receive() -> None:
        try:
            for piece in pieces:
                arrivals.put(piece)
        except Exception as error:
            arrivals.put(error)
        arrivals.put(None)

    threading.Thread(target=receive, daemon=True).start()
    waits: list[float] = []
    while True:
        try:
            piece = arrivals.get(timeout=waits.pop() if waits else None)
        except queue.Empty:
            yield None
            continue
        if piece is None:
            return
        if isinstance(piece, Exception):
            raise piece
        waits = [LONG_SILENCE, SHORT_SILENCE]
        yield piece
