"""An index on disk: a folder of fact-checks, their vectors and words, the encoder, and a manifest of checksums."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from checkworthy.atomic import replace_folder
from checkworthy.errors import InputError, ModelError
from checkworthy.fact_checks.encoder import StoredEncoder
from checkworthy.fact_checks.lexical import LexicalIndex
from checkworthy.same_claim import encoder

FORMAT_VERSION = 2
"""Version 1 has no languages, no multilingual vectors, and the encoder's word embeddings in 8 bits."""
MULTILINGUAL = "vectors.multilingual-1.npy"
MANIFEST, FACT_CHECKS, VECTORS = "index.json", "fact-checks.json", "vectors.npy"
CLAIM_WORDS, ARTICLE_WORDS = "claims", "articles"
FIELDS = ("id", "url", "claim", "claimant", "rating", "date", "title")
_FILES = (FACT_CHECKS, VECTORS, *encoder.FILES, *LexicalIndex.files(CLAIM_WORDS), *LexicalIndex.files(ARTICLE_WORDS))
_STRAYS = 0.02
"""Up to this share of an English archive in other languages does not make it a multilingual one."""
_REBUILD = "Build it again with `checkworthy index`."


@dataclass(frozen=True)
class Index:
    """The content of an index. Every part lists the fact-checks in the same order."""

    columns: dict[str, list]
    """The values of each of `FIELDS`, and each claim's `language`."""
    vectors: np.ndarray
    """In 8 bits, for each fact-check: that of its claim, and that of its title or else of its claim again."""
    multilingual: np.ndarray | None
    """The same from the multilingual encoder."""
    languages: frozenset[str]
    claim_words: LexicalIndex
    article_words: LexicalIndex
    encoder: StoredEncoder
    fingerprint: str

    @cached_property
    def prominence(self) -> np.ndarray:
        """The logarithm of how often each one's claimant was checked, from 0 down. Their claims come round most."""
        checked = Counter(filter(None, self.columns["claimant"]))
        often = np.log([checked[claimant] or 1 for claimant in self.columns["claimant"]])
        return often - often.max()


class NewerFormatError(ModelError):
    """A later release wrote the index."""


def read_index(folder: Path) -> Index:
    """Check every file against the manifest, and read it. Raises `ModelError`."""
    if not (folder / MANIFEST).is_file():
        problem = f"it has no {MANIFEST}" if folder.is_dir() else "it is a file" if folder.exists() else "it is missing"
        raise ModelError(
            f"{folder} is not an index of fact-checks: {problem}. Make one: checkworthy index ARCHIVE --output INDEX"
        )
    try:
        content = (folder / MANIFEST).read_bytes()
        manifest = json.loads(content)
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise NewerFormatError(
                f"The index in {folder} has format version {version}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade checkworthy."
            )
        multilingual = MULTILINGUAL in manifest["checksums"]
        for name in [*_FILES, *[MULTILINGUAL] * multilingual]:
            if _checksum(folder / name) != manifest["checksums"][name]:
                raise ValueError(f"{name} does not match its checksum")
        files = {name: (folder / name).read_bytes() for name in encoder.FILES}
        columns = json.loads((folder / FACT_CHECKS).read_bytes())
        columns.setdefault("language", ["en"] * len(columns["claim"]))
        index = Index(
            columns,
            np.load(folder / VECTORS),
            np.load(folder / MULTILINGUAL) if multilingual else None,
            main_languages(columns["language"]),
            LexicalIndex(folder, CLAIM_WORDS),
            LexicalIndex(folder, ARTICLE_WORDS),
            StoredEncoder(manifest["encoder"]["name"], manifest["encoder"]["revision"], files),
            hashlib.sha256(content).hexdigest()[:16],
        )
        if (folder / MANIFEST).read_bytes() != content:
            raise ModelError(f"The index in {folder} was replaced while it was being read. Try again.")
    except OSError as error:
        raise ModelError(f"The index in {folder} cannot be read: {error}. {_REBUILD}") from error
    except (ValueError, KeyError, TypeError) as error:
        problem = f"{MANIFEST} lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ModelError(f"The index in {folder} is damaged: {problem}. {_REBUILD}") from error
    return index


def main_languages(languages: Sequence[str]) -> frozenset[str]:
    """Those of an archive's claims."""
    counts = Counter(languages)
    return frozenset(counts if counts["en"] < (1 - _STRAYS) * len(languages) else ["en"])


@contextmanager
def new_index(folder: Path, stored: StoredEncoder) -> Iterator[Path]:
    """A draft beside `folder` for the block to fill. It takes the place of `folder` only if the block ends well."""
    try:
        with replace_folder(folder) as draft:
            yield draft
            _seal(draft, stored)
            check_replaceable(folder)
    except OSError as error:
        raise InputError(f"Cannot write the index to {folder}: {error.strerror or error}.") from error


def check_replaceable(folder: Path) -> None:
    """Refuse a destination that holds anything but an earlier index."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. An index is a folder: give --output a new name.")
    names = {path.name for path in folder.glob("*")} - {".DS_Store"}
    if names and not (names <= {MANIFEST, MULTILINGUAL, *_FILES} and len(names) > len(_FILES) / 2):
        raise InputError(f"{folder} holds files that are not an index's. Give --output a new or empty folder.")


def _seal(draft: Path, stored: StoredEncoder) -> None:
    for name, content in stored.files.items():
        (draft / name).write_bytes(content)
    manifest = {
        "format_version": FORMAT_VERSION,
        "encoder": {"name": stored.name, "revision": stored.revision},
        "checksums": {path.name: _checksum(path) for path in sorted(draft.iterdir())},
    }
    (draft / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
