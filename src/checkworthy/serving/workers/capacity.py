"""Admission: a request is refused at once, or accepted whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from checkworthy.serving import metrics
from checkworthy.serving.problems import Problem

LARGEST_SHARE = 16


class Capacity:
    """Room for `requests` requests or `size` units of work, whichever runs out first. Used on the event loop only.

    A large request counts for at most a sixteenth of the room. It takes turns with the others, a slice at a time,
    so one archive is no reason to refuse a single sentence.
    """

    def __init__(self, queue: str, requests: int, size: int, model: str = "all") -> None:
        self._queue = queue
        self._max_requests, self._max_size = requests, size
        self._requests = self._size = 0
        self._fill = metrics.QUEUE_FILL.labels(model, queue)

    def require_room(self) -> None:
        """Refuse the request if the queue is full."""
        if self._requests >= self._max_requests or self._size >= self._max_size:
            raise Problem("overloaded", f"The {self._queue} queue is full. Try again shortly.")

    @contextmanager
    def admit(self, size: int) -> Iterator[None]:
        """Hold a place for a request of this size, or refuse it."""
        self.require_room()
        share = min(size, -(-self._max_size // LARGEST_SHARE))
        self._add(1, share)
        try:
            yield
        finally:
            self._add(-1, -share)

    def _add(self, requests: int, size: int) -> None:
        self._requests += requests
        self._size += size
        self._fill.set(min(1, max(self._requests / self._max_requests, self._size / self._max_size)))
