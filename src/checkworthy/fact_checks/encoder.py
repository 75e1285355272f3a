"""The encoder of an index. The index keeps a copy of it, so that a later release can still match against it."""

from collections.abc import Mapping
from dataclasses import dataclass

from checkworthy.artifacts import hub
from checkworthy.same_claim import Judge
from checkworthy.same_claim.encoder import Encoder, stored_files
from checkworthy.same_claim.judge import ENGLISH_BASE, english_files

DEFAULT_ENCODER = ENGLISH_BASE[0]


@dataclass(frozen=True)
class StoredEncoder:
    """An encoder as an index holds it: where it came from, and the content of its files."""

    name: str
    revision: str | None
    files: Mapping[str, bytes]

    @classmethod
    def fetch(cls, name: str = DEFAULT_ENCODER) -> "StoredEncoder":
        """The default is the judge's own. Another BERT sentence encoder is read from the hub or a folder."""
        if name == DEFAULT_ENCODER:
            return cls(*ENGLISH_BASE, english_files())
        folder = hub.base_folder(name, None)
        return cls(name, hub.revision_of(folder), stored_files(folder))

    def opened(self) -> Encoder:
        """The judge's is opened only once."""
        return Judge.load().encoder if self.files == english_files() else Encoder.of_files(self.files)
