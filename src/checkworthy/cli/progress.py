"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

PATIENCE = 0.7
"""Seconds of work before a terminal shows a bar."""
LOG_INTERVAL = 10.0
"""Seconds between plain lines when standard error is a file or a pipe."""


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a callable of (stage, done, total). The bar is gone again when the block ends."""
    display = _Display()
    try:
        yield display.update
    finally:
        if display.bar:
            display.bar.stop()


class _Display:
    def __init__(self) -> None:
        self.bar: Progress | None = None
        self._tasks: dict[str, TaskID] = {}
        self._since = time.monotonic()

    def update(self, stage: str, done: int, total: int) -> None:
        waited = time.monotonic() - self._since
        label = stage[:1].upper() + stage[1:]
        if not sys.stderr.isatty():
            if waited >= LOG_INTERVAL and done < total:
                self._since = time.monotonic()
                print(f"{label}: {done:,} of {total:,}", file=sys.stderr)
        elif waited >= PATIENCE and (self.bar or done < total):
            self.bar = self.bar or _started_bar()
            if label not in self._tasks:
                self._tasks[label] = self.bar.add_task(label, total=total, completed=done)
            self.bar.update(self._tasks[label], completed=done, total=total)


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    bar.start()
    return bar
