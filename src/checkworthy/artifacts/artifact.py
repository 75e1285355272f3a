"""A model on disk: a folder with a manifest, weights, a tokenizer and a model card."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from checkworthy import atomic
from checkworthy.artifacts.manifest import FORMAT_VERSION, Manifest
from checkworthy.errors import InputError, ModelError

MANIFEST = "manifest.json"
WEIGHTS = "weights.safetensors"
TOKENIZER = "tokenizer.json"
LEXICON = "lexicon.json"
CARD = "README.md"
FILES = (MANIFEST, WEIGHTS, TOKENIZER, LEXICON, CARD)
SHIPPED = Path(__file__).parent / "shipped"


@dataclass(frozen=True)
class Artifact:
    """A model's folder, and the manifest that its files have been checked against."""

    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> "Artifact":
        """Read the manifest and check every file against it."""
        artifact = cls(folder, read_manifest(folder))
        required = [WEIGHTS] if artifact.manifest.network.needs_base else [WEIGHTS, TOKENIZER]
        for name in sorted({*required, *artifact.manifest.checksums}):
            path = artifact.weights if name == WEIGHTS else folder / name
            if name not in FILES or not path.is_file():
                raise ModelError(f"The model in {folder} is damaged: {name} is missing.")
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != artifact.manifest.checksums.get(name):
                    raise ModelError(f"The model in {folder} is damaged: {name} does not match its checksum.")
        return artifact

    @property
    def weights(self) -> Path:
        """The weights file. Shipped models that read different outputs of one network have one copy between them."""
        if (self.folder / WEIGHTS).exists():
            return self.folder / WEIGHTS
        shipped = {read_manifest(path.parent).checksums[WEIGHTS]: path for path in SHIPPED.glob(f"*/{WEIGHTS}")}
        return shipped.get(self.manifest.checksums.get(WEIGHTS, ""), self.folder / WEIGHTS)

    def file(self, name: str) -> Path | None:
        """The path of an optional file, such as the lexicon; None if this model has none."""
        return self.folder / name if name in self.manifest.checksums else None


def read_manifest(folder: Path) -> Manifest:
    """A model's settings, without reading or checking its other files."""
    try:
        record = json.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError:
        raise ModelError(f"{folder} is not a checkworthy model: it has no {MANIFEST}.") from None
    except (OSError, ValueError) as error:
        raise ModelError(f"The model in {folder} is damaged: {MANIFEST} cannot be read ({error}).") from None
    version = record.get("format_version") if isinstance(record, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ModelError(
            f"The model in {folder} has format version {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade checkworthy."
        )
    try:
        return Manifest.model_validate(record)
    except ValidationError as error:
        raise ModelError(f"The model in {folder} is damaged: {MANIFEST}: {first_problem(error)}.") from None


def first_problem(error: ValidationError) -> str:
    """The first invalid setting and what is wrong with it, in a few words."""
    problem = error.errors()[0]
    return " ".join([*map(str, problem["loc"]), problem["msg"].lower()])


def check_replaceable(folder: Path) -> None:
    """Refuse a destination that holds anything but an earlier artifact."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a new folder for the model.")
    names = {path.name for path in folder.iterdir()}
    if names and not {MANIFEST, WEIGHTS} <= names <= set(FILES):
        raise InputError(f"{folder} holds files that are not a model's. Name a new or empty folder.")


def write_artifact(folder: Path, manifest: Manifest, files: Mapping[str, bytes], card: str) -> None:
    """Write the artifact beside `folder` and move it in whole, so an interrupted run leaves no half of one."""
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    record = manifest.model_copy(update={"checksums": checksums}).model_dump_json(indent=1)
    with atomic.replace_folder(folder) as draft:
        for name, content in {**files, CARD: card.encode(), MANIFEST: record.encode() + b"\n"}.items():
            (draft / name).write_bytes(content)
        check_replaceable(folder)
