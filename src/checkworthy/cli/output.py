"""Where results go, and in which format."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from checkworthy.atomic import replace_file
from checkworthy.errors import InputError
from checkworthy.reports import FORMATS, Report, render_report

if TYPE_CHECKING:
    from rich.console import Console

STDIN = "-"

_BY_SUFFIX = {f".{name}": name for name in FORMATS} | {".htm": "html", ".ndjson": "jsonl", ".txt": "table", "": "table"}


class Output:
    """Standard output, or the file of `-o`. What can be refused is refused here, before the work is done."""

    def __init__(self, path: Path | None = None, format: str | None = None, inputs: Iterable[str] = ()) -> None:
        self.path = None if str(path) == "-" else path
        chosen = format or _BY_SUFFIX.get(self.path.suffix.lower() if self.path else "")
        if chosen is None:
            raise InputError(f"The name {path} does not tell the format. Add --format: table, {', '.join(FORMATS)}.")
        self.format = chosen
        if self.path:
            with _writing(self.path):
                _check_target(self.path, inputs)
        elif chosen == "xlsx" and sys.stdout.isatty():
            raise InputError("An xlsx workbook cannot be shown in a terminal. Add -o claims.xlsx.")

    def write(self, report: Report) -> None:
        """Write the report whole, in the chosen format."""
        if self.format == "table":
            from checkworthy.reports.terminal import print_ranking
            from checkworthy.reports.terminal_shortlist import print_shortlist

            with self.stream(atomic=True) as stream, console_on(stream) as console:
                (print_shortlist if report.shortlist else print_ranking)(console, report)
        else:
            content = render_report(report, self.format)
            with self.stream(atomic=True) as stream:
                send(stream, content)

    @contextmanager
    def stream(self, *, atomic: bool) -> Iterator[BinaryIO]:
        """With `atomic`, a file appears whole or not at all, and one that was there survives a failure."""
        with _writing(self.path or "standard output"):
            if self.path is None:
                yield sys.stdout.buffer
            elif not atomic or _is_special(self.path):
                with self.path.open("wb") as stream:
                    yield stream
            else:
                with replace_file(self.path) as stream:
                    yield stream


def send(stream: BinaryIO, content: bytes) -> None:
    """Write at once. Only a terminal gets anything but the exact bytes."""
    if stream.isatty():
        from checkworthy.reports.terminal import printable_lines

        content = printable_lines(content.decode("utf-8-sig")).encode()
    stream.write(content)
    stream.flush()


def warn(message: str) -> None:
    """Tell the user something on standard error. It may quote their text, which a terminal must not obey."""
    from checkworthy.reports.terminal import printable_lines

    print(printable_lines(message), file=sys.stderr)


@contextmanager
def console_on(stream: BinaryIO) -> Iterator["Console"]:
    """A console that takes text literally. Lines wrap only in a terminal, or at the width that COLUMNS gives."""
    from rich.console import Console

    from checkworthy.reports.terminal import UNWRAPPED

    terminal = stream.isatty()
    text = io.TextIOWrapper(stream, sys.stdout.encoding if terminal else "utf-8", errors="replace", write_through=True)
    width = None if terminal or "COLUMNS" in os.environ else UNWRAPPED
    try:
        yield Console(file=text, width=width, markup=False, emoji=False, highlight=False)
    finally:
        text.detach()


@contextmanager
def _writing(where: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has seen enough, as `head` does; Typer then exits quietly.
    except OSError as error:
        raise InputError(f"Cannot write to {where}: {error.strerror or error}.") from error


def _is_special(path: Path) -> bool:
    """A pipe or a device, which must be written to and not replaced. /dev/stdout is one even when it is a file."""
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


def _check_target(path: Path, inputs: Iterable[str]) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give -o the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write to {path}: there is no folder {path.parent}.")
    needed = [path] if path.exists() else []
    if not _is_special(path):
        needed.append(path.resolve().parent)
    if not all(os.access(place, os.W_OK) for place in needed):
        raise InputError(f"Cannot write to {path}: permission denied.")
    if path.is_file() and any(_same_file(path, name) for name in inputs):
        raise InputError(f"{path} is also an input, and would be lost. Give -o another name.")


def _same_file(path: Path, name: str) -> bool:
    with suppress(OSError):  # An input that cannot be opened is reported when it is read.
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()) if name == STDIN else Path(name).stat())
    return False
