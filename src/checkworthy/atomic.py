"""Files and folders that appear whole or not at all, and leave no draft behind when the process is stopped."""

import os
import secrets
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replace_folder(folder: Path) -> Iterator[Path]:
    """An empty draft beside `folder` for the block to fill. It takes the place of `folder` if the block ends well.

    Whatever `folder` held is then gone, so the caller checks that it may be, best as the block's last step.
    """
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with _unwind_on_sigterm(), tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        draft, earlier = Path(scratch, "draft"), Path(scratch, "earlier")
        draft.mkdir()
        yield draft
        for path in filter(Path.is_file, draft.rglob("*")):
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        try:
            if folder.exists():
                folder.rename(earlier)
            draft.rename(folder)
        finally:
            if earlier.exists() and not folder.exists():
                earlier.rename(folder)


@contextmanager
def replace_file(path: Path) -> Iterator[BinaryIO]:
    """A draft beside `path` for the block to write. If the block ends well, it takes the file's place and its mode."""
    path = path.resolve()
    draft = path.with_name(f".checkworthy-{secrets.token_hex(6)}.part")
    with _unwind_on_sigterm():
        try:
            with draft.open("xb") as stream:
                if path.exists():
                    shutil.copymode(path, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


class _Terminated(BaseException):
    """SIGTERM, as an exception that runs `finally` blocks."""


@contextmanager
def _unwind_on_sigterm() -> Iterator[None]:
    """Lets the block clean up before SIGTERM ends the process. A program that handles the signal keeps its handler."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    terminated = False

    def unwind(*_: object) -> None:
        nonlocal terminated
        if not terminated:  # A second signal must not cut the clean-up short.
            terminated = True
            raise _Terminated

    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if terminated:
            signal.raise_signal(signal.SIGTERM)
