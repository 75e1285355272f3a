"""The output folder: atomic writes, and a record of which files are ours and what they were made from.

The record is a journal of JSON lines. A line is on disk before its output appears, and counts only while a file with
that checksum is there. So a kill at any moment leaves neither a half-written output nor one that is unaccounted for.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from checkworthy.errors import InputError

STATE = ".checkworthy-batch"
FORMAT_VERSION = 1
STALE = ".stale"
EDITED = ".edited"


class Entry(NamedTuple):
    """One line of the journal: an output, and the checksum of its content."""

    name: str
    key: str
    """The digest of everything that the output was made from."""
    sha256: str


class Blocked(InputError):
    """One output cannot be written, though others may be."""


class OutputFolder:
    """A folder that a batch keeps up to date. The output of the input `a/b.txt` is named `a/b.txt.FORMAT`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.edited: list[str] = []
        """The new names of outputs that something else had changed."""
        self._entries = _read_state(root / STATE)
        self._current: set[str] = set()
        self._stale: dict[str, str] = {}

    @classmethod
    @contextmanager
    def open(cls, root: Path) -> Iterator["OutputFolder"]:
        """Hold the folder against other runs. The system frees the lock of a killed one."""
        with ExitStack() as stack:
            try:
                root.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(root / f"{STATE}.lock", timeout=0))
                folder = cls(root)
                yield folder
                folder._save_state()
            except Timeout:
                raise InputError(f"Another batch is writing to {root}.") from None
            except OSError as error:
                raise InputError(f"Cannot write to {root}: {error.strerror or error}.") from error

    def review(self, key_of: Callable[[str], str | None]) -> None:
        """Leave under their own names only the outputs that this run would write again.

        This comes before any scoring, so that an interrupted run never leaves a mixture of old and new.
        """
        for name, entry in list(self._entries.items()):
            path, stale = self.root / name, self.root / (name + STALE)
            is_current = entry.key == key_of(name.rpartition(".")[0])
            if _checksum(path) == entry.sha256:
                if is_current:
                    self._current.add(name)
                else:
                    self._stale[name] = self._rename(name, STALE)
            elif _checksum(stale) == entry.sha256:
                if is_current and not os.path.lexists(path):
                    stale.rename(path)
                    self._current.add(name)
                else:
                    self._stale[name] = name + STALE
            else:
                if os.path.lexists(path):
                    self.edited.append(self._rename(name, EDITED))
                del self._entries[name]
        self._save_state()

    def is_current(self, name: str) -> bool:
        """Whether this output is there and up to date, as `review` found or `write` made it."""
        return name in self._current

    def stale(self) -> list[str]:
        """The names under which out-of-date outputs are now kept."""
        return sorted(self._stale.values())

    def write(self, name: str, key: str, content: bytes) -> None:
        """Record an output, then put it in place whole. Raises `Blocked` where that would replace another's file."""
        path = self.root / name
        entry = Entry(name, key, hashlib.sha256(content).hexdigest())
        if os.path.lexists(path) and _checksum(path) != entry.sha256:
            raise Blocked(f"{path} is in the way, and batch did not write it. Move it, or choose another folder.")
        draft = self._draft(content)
        if name in self._stale:
            stale = self.root / self._stale.pop(name)
            if _checksum(stale) == self._entries.pop(name).sha256:
                stale.unlink()
        _write(self.root / STATE, _line(entry._asdict()), "ab")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(path)
        except OSError as error:
            raise Blocked(f"Cannot write {path}: {error.strerror}.") from error
        self._entries[name] = entry
        self._current.add(name)

    def _rename(self, name: str, suffix: str) -> str:
        """Add `suffix` to a file's name, and a number where that name is taken."""
        candidates = (f"{name}{suffix}{number or ''}" for number in count())
        free = next(candidate for candidate in candidates if not os.path.lexists(self.root / candidate))
        (self.root / name).rename(self.root / free)
        return free

    def _save_state(self) -> None:
        lines = [{"format_version": FORMAT_VERSION}, *(entry._asdict() for entry in sorted(self._entries.values()))]
        self._draft(b"".join(map(_line, lines))).replace(self.root / STATE)

    def _draft(self, content: bytes) -> Path:
        # There is one writer, so one name serves, and the next run overwrites what a killed run left.
        draft = self.root / f"{STATE}.draft"
        draft.unlink(missing_ok=True)
        _write(draft, content, "xb")
        return draft


def _read_state(path: Path) -> dict[str, Entry]:
    if not path.exists():
        return {}
    try:
        # What follows the last line break is empty, or a line that a kill cut short.
        header, *lines = map(json.loads, path.read_bytes().split(b"\n")[:-1])
        version = header["format_version"]
        entries = [Entry(**line) for line in lines] if version == FORMAT_VERSION else []
        if any(Path(entry.name).anchor or ".." in Path(entry.name).parts or not entry.name for entry in entries):
            raise ValueError("a name outside the folder")
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{path} is damaged. Delete it, or choose another output folder.") from error
    if version != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this checkworthy reads version {FORMAT_VERSION}. "
            "Upgrade it, or choose another output folder."
        )
    return {entry.name: entry for entry in entries}


def _line(record: object) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _write(path: Path, content: bytes, mode: str) -> None:
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _checksum(path: Path) -> str | None:
    if not os.path.isfile(path) or path.is_symlink():  # noqa: PTH113 - pathlib raises on a name that is too long
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
