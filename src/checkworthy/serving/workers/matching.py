"""The operator's index of fact-checks, as one request uses it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING, Any

from checkworthy.results import Result

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks


def load(path: str, threads: int) -> "FactChecks":
    """Open an index. A service without one does not import its libraries."""
    from checkworthy.fact_checks import FactChecks

    return FactChecks.load(path, threads=threads)


def check(path: str) -> None:
    """Raise a ModelError if the index cannot be opened."""
    load(path, 1)


@dataclass
class Matching:
    """Stands in for the index in a plan. Matching an archive takes minutes, so it stops when its request ends."""

    index: "FactChecks"
    ended: Event = field(default_factory=Event)

    def attach(self, results: Sequence[Result], transcript: Sequence[Result] = (), **options: Any) -> list[Result]:
        """As `FactChecks.attach`."""
        return self.index.attach(results, transcript, **options | {"progress": self._go_on})

    def reprioritised(self, ranked: Sequence[Result]) -> list[Result]:
        """As `FactChecks.reprioritised`, which embeds only a few sentences."""
        return self.index.reprioritised(ranked)

    def _go_on(self, *_: object) -> None:
        if self.ended.is_set():
            raise TimeoutError
