"""Finds a Whisper model, and converts it for CTranslate2 the first time that it is used."""

import hashlib
import shutil
from pathlib import Path

from checkworthy.artifacts import hub
from checkworthy.atomic import replace_folder
from checkworthy.errors import ModelError

DEFAULTS = {"cpu": "small", "cuda": "large-v3-turbo"}
"""`small` leaves a CPU the time to follow a stream. On a GPU, turbo is near the best and far faster."""

_SIZES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")
_REVISIONS = {
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
}
_CONVERTED = "model.bin"
_COPIED = ("tokenizer.json", "preprocessor_config.json")
_FILES = ("*.json", "merges.txt", "vocabulary.txt", "model.safetensors", _CONVERTED)


def source_of(name: str) -> str:
    """The folder or the hub's repository that a name such as `small` stands for."""
    size = {"turbo": "large-v3-turbo", "large": "large-v3"}.get(short := name.lower().removeprefix("whisper-"), short)
    if size.removesuffix(".en") in _SIZES:
        return f"openai/whisper-{size}"
    if Path(name).is_dir():
        return str(Path(name).resolve())
    if name.count("/") != 1 or name.startswith((".", "/")):
        raise ModelError(f"There is no speech model {name!r}. Name one of {', '.join(_SIZES)}, a folder or a hub id.")
    return name


def folder_of(source: str, precision: str) -> Path:
    """The model in CTranslate2's format. One that has been converted needs no network."""
    from huggingface_hub import cached_assets_path

    local = Path(source) if Path(source).is_absolute() else None
    version = max((path.stat().st_mtime_ns for path in local.iterdir()), default=0) if local else _REVISIONS.get(source)
    key = hashlib.sha256(f"{source} {version} {precision}".encode()).hexdigest()[:12]
    try:
        if local and (local / _CONVERTED).is_file():
            return local
        converted = cached_assets_path("checkworthy", "speech-models") / f"{Path(source).name}-{key}"
        if not (converted / _CONVERTED).is_file():
            original = local or _download(source)
            if (original / _CONVERTED).is_file():
                return original
            with replace_folder(converted) as draft:
                _convert(original, draft, precision)
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        raise ModelError(f"The speech model {source} cannot be made ready: {str(error).splitlines()[0]}") from error
    return converted


def _download(repository: str) -> Path:
    try:
        return hub.download(repository, _FILES, _REVISIONS.get(repository))
    except hub.HubError as error:
        raise ModelError(
            f"The speech model {repository} could not be fetched from the Hugging Face hub ({error}). Where the hub "
            f"can be reached, run `hf download {repository} --local-dir whisper`; then add --speech-model whisper."
        ) from None


def _convert(original: Path, target: Path, precision: str) -> None:
    from ctranslate2.converters import TransformersConverter
    from transformers.utils import logging

    logging.disable_progress_bar()
    TransformersConverter(str(original)).convert(str(target), quantization=precision, force=True)
    for name in _COPIED:
        shutil.copyfile(original / name, target / name)
