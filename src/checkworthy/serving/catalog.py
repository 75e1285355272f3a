"""The models that the operator enabled, and the names that callers know them by."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from checkworthy.detector import Detector
from checkworthy.errors import ModelError

_NAMED = re.compile(r"([\w.-]+)=(.+)")
_STORE_TAG = re.compile(r"checkworthy-[\w.-]+(:[\w.-]+)?")


class Source(NamedTuple):
    name: str | None
    """The artifact's own name is used if this is None."""
    location: str


def parse_source(entry: str) -> Source:
    named = None if Path(entry).exists() else _NAMED.fullmatch(entry)
    return Source(named[1], named[2]) if named else Source(None, entry)


def is_in_store(source: Source) -> bool:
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
    detectors: dict[str, Detector] = {}
    for source in sources:
        detector = Detector.load(source.location, device=device, threads=threads)
        name = source.name or detector.name
        if name in detectors:
            raise ModelError(f"Two enabled models are named {name!r}. Rename one with NAME={source.location}.")
        detectors[name] = detector
    return detectors


def fingerprints(detectors: Mapping[str, Detector]) -> dict[str, str]:
    return {name: detector.info.fingerprint for name, detector in detectors.items()}
