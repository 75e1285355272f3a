"""The models that the operator enabled, and the names that callers know them by. A child process can hold them too."""

import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from checkworthy.detector import Detector
from checkworthy.errors import ModelError
from checkworthy.results import Result
from checkworthy.sandbox import NICENESS, Child, ChildEnded

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

WARM_UP = "Rents rose 40 percent since 2019."
LOADING_PATIENCE = 120
"""Seconds for which a process that loads models may stand still, as it does while it waits for a download."""
_NAMED = re.compile(r"([\w.-]+)=(.+)")
_STORE_TAG = re.compile(r"checkworthy-[\w.-]+(:[\w.-]+)?")
_held: dict[str, Detector] = {}
"""The models of the explaining process, in that process."""


class Source(NamedTuple):
    """Where an enabled model comes from."""

    name: str | None
    """The artifact's own name is used if this is None."""
    location: str


class ExplainTask(NamedTuple):
    """How a request is analysed. Texts of equal tasks can share a batch of explanations."""

    model: str
    threshold: float
    attribute: bool = False
    reduce: bool = False
    reducer: str | None = None


def parse_source(entry: str) -> Source:
    """Read `SOURCE` or `NAME=SOURCE`."""
    named = None if Path(entry).exists() else _NAMED.fullmatch(entry)
    return Source(named[1], named[2]) if named else Source(None, entry)


def is_in_store(source: Source) -> bool:
    """Whether the source is a tag of the BentoML model store."""
    return bool(_STORE_TAG.fullmatch(source.location)) and not Path(source.location).exists()


def resolve(entries: Iterable[str], packed: Mapping[str, str]) -> list[Source]:
    """Turn tags of the BentoML store into folders. `packed` pins a name to the version that a Bento was built with."""
    sources = [parse_source(entry) for entry in dict.fromkeys(entries)]
    return [_from_store(source, packed) if is_in_store(source) else source for source in sources]


def _from_store(source: Source, packed: Mapping[str, str]) -> Source:
    import bentoml

    try:
        model = bentoml.models.get(packed.get(source.location, source.location))
    except (bentoml.exceptions.BentoMLException, ValueError):
        raise ModelError(f"{source.location} is neither a folder nor in the BentoML model store.") from None
    return Source(source.name or model.tag.name, model.path)


def load(sources: Sequence[Source], device: str, threads: int) -> dict[str, Detector]:
    """The detectors, by the names that callers use."""
    detectors: dict[str, Detector] = {}
    for source in sources:
        detector = Detector.load(source.location, device=device, threads=threads)
        name = detector.name = source.name or detector.name
        if name in detectors:
            raise ModelError(f"Two enabled models are named {name!r}. Rename one with NAME={source.location}.")
        detectors[name] = detector
    return detectors


def load_index(path: str, threads: int) -> "FactChecks":
    """Open an index of fact-checks. A service without one does not import its libraries."""
    from checkworthy.fact_checks import FactChecks

    return FactChecks.load(path, threads=threads)


def check_index(path: str) -> None:
    """Raise a ModelError if the index cannot be opened."""
    load_index(path, 1)


def fingerprints(detectors: Mapping[str, Detector]) -> dict[str, str]:
    """What tells these models from any other version of them."""
    return {name: detector.info.fingerprint for name, detector in detectors.items()}


def load_in(child: Child, sources: Sequence[Source], device: str, threads: int, warm: bool = True) -> dict[str, str]:
    """Have a child process load the models for `explain`, and give their fingerprints."""
    try:
        return child.call(partial(_hold, sources, device, threads, warm), patience=LOADING_PATIENCE)
    except (ChildEnded, MemoryError, RuntimeError):
        raise ModelError("The process that loads the models failed. It may have run out of memory.") from None


def explain(task: ExplainTask, results: list[Result]) -> list[Result]:
    """Runs in the child that `load_in` prepared."""
    reducer = _held[task.reducer] if task.reducer else None
    return _held[task.model].add_explanations(results, task.threshold, task.attribute, task.reduce, reducer)


def _hold(sources: Sequence[Source], device: str, threads: int, warm: bool) -> dict[str, str]:
    _held.update(load(sources, device, threads))
    for detector in _held.values() if warm else ():
        detector.explain([WARM_UP], any_language=True)
    # Yield to scoring. On Linux a priority belongs to a thread, and new threads inherit it.
    niceness = os.getpriority(os.PRIO_PROCESS, 0) + NICENESS
    for thread in [int(task.name) for task in Path("/proc/self/task").iterdir()] if sys.platform == "linux" else [0]:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, thread, niceness)
    return fingerprints(_held)
