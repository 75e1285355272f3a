"""Files from the Hugging Face hub, or from the folder that stands in for it."""

import os
from collections.abc import Sequence
from pathlib import Path

from checkworthy.errors import ModelError

BASES_VARIABLE = "CHECKWORTHY_BASE_MODELS"
_WEIGHTS = "model.safetensors"
_BASE_FILES = ("config.json", _WEIGHTS, "tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt")


class HubError(ModelError):
    """The hub cannot be reached, or does not give out the repository."""


def download(repository: str, files: Sequence[str], revision: str | None = None) -> Path:
    """Fetch the files of a repository that match these patterns into the hub's cache, and give their folder."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, revision=revision, allow_patterns=list(files)))
    except Exception as error:  # The hub client raises its own, its HTTP library's and the system's errors.
        raise HubError(str(error).strip().partition("\n")[0] or type(error).__name__) from error


def base_folder(base: str, revision: str | None) -> Path:
    """Where a pretrained encoder's files are. A pinned revision that is in the cache needs no network."""
    local = [Path(root) / name for root in [os.environ.get(BASES_VARIABLE)] if root for name in (base, Path(base).name)]
    for folder in [*local, Path(base)]:
        if (folder / "config.json").is_file():
            return folder
    if revision and (cached := _cached(base, revision)):
        return cached
    try:
        return download(base, _BASE_FILES, revision)
    except HubError as error:
        pinned = f" --revision {revision}" if revision else ""
        raise ModelError(
            f"This model is built on {base}, which could not be fetched from the Hugging Face hub ({error}). "
            f"Where the hub can be reached, run `hf download {base}{pinned} --local-dir bases/{base}`; "
            f"then copy `bases` here and set {BASES_VARIABLE} to that folder."
        ) from None


def revision_of(folder: Path) -> str | None:
    """The commit that a folder of the hub cache holds."""
    return folder.name if folder.parent.name == "snapshots" else None


def _cached(base: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [
        try_to_load_from_cache(base, name, revision=revision) for name in ("config.json", _WEIGHTS, "tokenizer.json")
    ]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None
