"""Which files of a folder tree are transcripts."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from checkworthy.batch.outputs import STATE
from checkworthy.errors import InputError
from checkworthy.transcripts import MAX_FILE_BYTES, SUFFIXES, limits
from checkworthy.transcripts.recordings import RECORDING_SUFFIXES, captions_beside

# Hidden files, the lock files of open Office documents, and what macOS adds to a zip.
_CLUTTER = (".", "~$", "__MACOSX")


@dataclass
class Listing:
    """What a folder tree holds. Names are relative to it, with forward slashes; the dicts give the reason."""

    transcripts: list[str] = field(default_factory=list)
    ignored: dict[str, str] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)


def find(root: Path, output: Path) -> Listing:
    """List the tree under `root` in name order, less `output` and the folders that other batches wrote."""
    listing = Listing()

    def name(path: str | Path) -> str:
        return Path(path).relative_to(root).as_posix()

    def note_unreadable(error: OSError) -> None:
        listing.unreadable[name(error.filename)] = error.strerror or str(error)

    for parent, folders, files in os.walk(root, onerror=note_unreadable):
        entered = []
        for folder in _visible(parent, folders):
            if folder == output:
                continue
            if os.path.islink(folder):  # noqa: PTH114 - unlike pathlib, os.path does not raise on a closed folder
                listing.ignored[name(folder)] = "a link to a folder"
            elif os.path.lexists(folder / STATE):
                listing.ignored[name(folder)] = "the output of another batch"
            else:
                entered.append(folder.name)
        folders[:] = entered
        for file in _visible(parent, files):
            if file.suffix.lower() in RECORDING_SUFFIXES and captions_beside(file):
                listing.ignored[name(file)] = "its captions are read instead"
            elif file.suffix.lower() in SUFFIXES or file.suffix.lower() in RECORDING_SUFFIXES:
                listing.transcripts.append(name(file))
            else:
                listing.ignored[name(file)] = "not a transcript format"
    return listing


def read(path: Path) -> bytes:
    """A regular file's content. Anything else is an InputError, since reading a pipe would wait for ever."""
    try:
        if not path.is_file():
            raise InputError("It is missing, a broken link or not a regular file.")
        limits.check(path.stat().st_size, MAX_FILE_BYTES, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror}.") from error


def _visible(parent: str, names: list[str]) -> list[Path]:
    return [Path(parent, name) for name in sorted(names) if not name.startswith(_CLUTTER)]
