"""Files from the Hugging Face hub, or from the folder that stands in for it."""

import hashlib
import json
import logging
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from checkworthy.errors import ModelError

BASES_VARIABLE = "CHECKWORTHY_BASE_MODELS"
_ESSENTIAL = ("config.json", "model.safetensors", "tokenizer.json")
_BASE_FILES = (*_ESSENTIAL, "tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt")
_KNOWN = Path(__file__).with_name("bases.json")
"""The checksums of the revisions that shipped models pin. Their manifests name only the revision."""
logger = logging.getLogger("checkworthy.hub")


class HubError(ModelError):
    """The hub cannot be reached, or does not give out the repository."""


def download(repository: str, files: Sequence[str], revision: str | None = None) -> Path:
    """Fetch the files of a repository that match these patterns into the hub's cache, and give their folder."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, revision=revision, allow_patterns=list(files)))
    except Exception as error:  # The hub client raises its own, its HTTP library's and the system's errors.
        raise HubError(_cause_of(error)) from error


def base_folder(base: str, revision: str | None, expected: Mapping[str, str] | None = None) -> Path:
    """Where a pretrained encoder's files are: as `local_base`, or else fetched from the hub."""
    if folder := local_base(base, revision, expected):
        return folder
    if revision:
        logger.warning("Fetching %s from the Hugging Face hub. This is needed only once.", base)
    try:
        return download(base, _BASE_FILES, revision)
    except HubError as error:
        failure = f"This model is built on {base}, which could not be fetched from the Hugging Face hub ({error})."
        raise ModelError(f"{failure} {_remedy(base, revision)}") from error


def local_base(base: str, revision: str | None, expected: Mapping[str, str] | None = None) -> Path | None:
    """An encoder's folder, if it takes no network to have it.

    One outside the hub's cache must have the `expected` checksums, or be the revision: another would change scores.
    """
    local = [Path(root) / name for root in [os.environ.get(BASES_VARIABLE)] if root for name in (base, Path(base).name)]
    for folder in [*local, Path(base)]:
        if (folder / "config.json").is_file():
            if difference := _difference(folder, revision, expected or known_checksums(revision)):
                failure = f"{folder} is not the {base} that this model was built on: {difference}."
                raise ModelError(f"{failure} {_remedy(base, revision)}")
            return folder
    return _cached(base, revision) if revision else None


def revision_of(folder: Path) -> str | None:
    """The commit that a folder holds, if it is in the hub's cache or `hf download --local-dir` wrote it."""
    if folder.parent.name == "snapshots":
        return folder.name
    with suppress(OSError, IndexError):
        return (folder / ".cache/huggingface/download/model.safetensors.metadata").read_text().split()[0]
    return None


def checksums(folder: Path) -> dict[str, str]:
    """The SHA-256 of each file of an encoder that its outputs depend on."""
    return {name: _checksum(folder / name) for name in _ESSENTIAL if (folder / name).is_file()}


def known_checksums(revision: str | None) -> dict[str, str]:
    """Empty unless a shipped model pins this revision."""
    return json.loads(_KNOWN.read_bytes()).get(revision, {}).get("checksums", {})


def _remedy(base: str, revision: str | None) -> str:
    pinned = f" --revision {revision}" if revision else ""
    return (
        f"Where the hub can be reached, run `hf download {base}{pinned} --local-dir bases/{base}`; "
        f"then copy `bases` here and set {BASES_VARIABLE} to that folder."
    )


def _difference(folder: Path, revision: str | None, expected: Mapping[str, str]) -> str | None:
    if expected:
        found = checksums(folder)
        wrong = [name for name in expected if found.get(name) != expected[name]]
        return f"its {wrong[0]} {'differs' if wrong[0] in found else 'is missing'}" if wrong else None
    held = revision_of(folder.resolve())
    is_commit = revision is not None and len(revision) == len(held or "")
    return f"it holds revision {held}" if is_commit and held != revision else None


def _checksum(path: Path) -> str:
    state = path.stat()
    return _checksum_when(path.resolve(), state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns)


@cache
def _checksum_when(path: Path, *state: int) -> str:
    """Hashing a gigabyte takes seconds, so the answer is kept on disk for as long as the file is not touched."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    note = caches / "checkworthy" / "sha256-1" / hashlib.sha256(repr((path, state)).encode()).hexdigest()
    with suppress(OSError):
        if len(digest := note.read_bytes()) == hashlib.sha256().digest_size:
            return digest.hex()
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
    except OSError as error:
        raise ModelError(f"{path} cannot be read: {error.strerror}.") from error
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(digest)
    return digest.hex()


def _cause_of(error: BaseException) -> str:
    """The hub client words most failures alike. The error that it began with says which it was."""
    while error.__cause__:
        error = error.__cause__
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}".rstrip(": .")


def _cached(base: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(base, name, revision=revision) for name in _ESSENTIAL]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None
