"""From what a user calls a model to its artifact."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from checkworthy.artifacts import hub
from checkworthy.artifacts.artifact import FILES, MANIFEST, SHIPPED, Artifact, read_manifest
from checkworthy.artifacts.manifest import Manifest
from checkworthy.errors import ModelError

__all__ = ["SHIPPED", "ModelInfo", "find", "shipped", "shipped_names"]


@dataclass(frozen=True, slots=True)
class ModelInfo:
    """What a user needs to choose a model, and to say which one gave a result."""

    name: str
    version: str
    task: str
    threshold: float
    languages: tuple[str, ...]
    unit: str
    description: str
    base_model: str | None
    """The hub repository that must be fetched once, if any."""
    fingerprint: str
    """Changes whenever the weights or any setting do, and not when a release adds a setting."""

    @classmethod
    def of(cls, manifest: Manifest) -> "ModelInfo":
        """The summary of a manifest."""
        settings = manifest.model_dump_json(exclude_unset=True, by_alias=True)
        return cls(
            **manifest.about.model_dump(),
            threshold=manifest.calibration.threshold,
            base_model=manifest.network.base if manifest.network.needs_base else None,
            fingerprint=hashlib.sha256(settings.encode()).hexdigest()[:16],
        )


def shipped_names() -> list[str]:
    """The names of the models that come with the package, `default` first."""
    names = (path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))
    return sorted(names, key=lambda name: (name != "default", name))


def shipped() -> list[ModelInfo]:
    """The models that come with the package, none of them loaded."""
    return [ModelInfo.of(read_manifest(SHIPPED / name)) for name in shipped_names()]


def find(model: str | Path) -> Artifact:
    """A shipped model by name, else a folder, else a hub repository."""
    if isinstance(model, str) and model in shipped_names():
        return Artifact.open(SHIPPED / model)
    if model and Path(model).expanduser().is_dir():
        return Artifact.open(Path(model).expanduser())
    unknown = f"Unknown model {str(model)!r}: it is not a folder or one of {', '.join(shipped_names())}"
    if not (isinstance(model, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model)):
        raise ModelError(f"{unknown}.")
    try:
        folder = hub.download(model, FILES)
    except hub.HubError as error:
        raise ModelError(f"{unknown}, and the Hugging Face hub did not give it ({error}).") from None
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"The hub repository {model} is not a checkworthy model: it has no {MANIFEST}.")
    return Artifact.open(folder)
