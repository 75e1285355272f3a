"""The files that a command reads."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from checkworthy.cli.output import STDIN, warn
from checkworthy.cli.reading import Reader
from checkworthy.errors import CheckworthyError, InputError
from checkworthy.sentence import Transcript

if TYPE_CHECKING:
    from checkworthy.detector import Detector


@dataclass(slots=True)
class Inputs:
    """The files that a command's arguments stand for."""

    title: str
    paths: dict[str, str] = field(default_factory=dict)
    """Each file's path, under the name that its results carry."""
    from_folder: set[str] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What could not be read in the files that were used, such as scanned pages."""

    @classmethod
    def of(cls, arguments: Iterable[str], *, folders: bool = False) -> "Inputs":
        """With `folders`, a folder stands for every transcript under it. A file that is given twice counts once."""
        arguments = list(dict.fromkeys(arguments))
        titles = ["Standard input" if name == STDIN else Path(name).absolute().name for name in arguments]
        inputs = cls(typer.format_filename(", ".join(titles)))
        for argument in arguments:
            if folders and argument != STDIN and Path(argument).is_dir():
                inputs._add_folder(Path(argument), alone=len(arguments) == 1)
            else:
                inputs.paths[typer.format_filename(argument)] = argument
        first = {os.path.realpath(path): name for name, path in reversed(inputs.paths.items())}
        inputs.paths = {name: path for name, path in inputs.paths.items() if first[os.path.realpath(path)] == name}
        return inputs

    @property
    def note(self) -> str | None:
        """Tells a report's reader what is missing from it. None if nothing."""
        unused = [f"Files that could not be used: {', '.join(self.left_out)}."] if self.left_out else []
        return " ".join([*unused, *self.warnings]) or None

    def read(self, reader: Reader, detector: "Detector", *, any_language: bool = False) -> dict[str, Transcript]:
        """Each file's sentences, checked for the detector.

        A file that the user named must be usable. One found in a folder is left out, with a message, if it is not.
        """
        sources = {}
        for name, path in self.paths.items():
            try:
                sentences = reader.read(path, split=not detector.reads_posts)
                if name in self.from_folder:
                    detector.plan({path: sentences}, language=reader.language, any_language=any_language)
            except CheckworthyError as error:
                if name not in self.from_folder:
                    raise
                self._leave_out(name, str(error) if isinstance(error, InputError) else f"{path}: {error}")
                continue
            sources["" if path == STDIN and len(self.paths) == 1 else name] = sentences
            named = "" if path == STDIN else f"{name}: "
            self.warnings += [named + warning for warning in sentences.warnings]
            if notice := sentences.notice:
                warn(named + notice)
        if not sources:
            raise InputError(f"No file in {self.title} can be used.")
        return sources

    def _add_folder(self, folder: Path, alone: bool) -> None:
        from checkworthy.batch.inputs import find

        listing = find(folder, Path(os.devnull))
        for relative, reason in listing.unreadable.items():
            self._leave_out(typer.format_filename(relative), f"{folder / relative}: {reason}.")
        if not listing.transcripts:
            raise InputError(f"{folder}: There is no transcript in this folder.")
        if listing.ignored:
            passed = [f"{name} ({reason})" for name, reason in listing.ignored.items()]
            more = f", and {len(passed) - 3:,} more" if len(passed) > 3 else ""
            warn(f"Not read in {folder}: {', '.join(passed[:3])}{more}.")
        for relative in listing.transcripts:
            name = typer.format_filename(relative if alone else folder / relative)
            if not (folder / relative).is_file():  # Reading a pipe would wait for ever.
                self._leave_out(name, f"{folder / relative}: It is a broken link or not a regular file.")
            elif name not in self.paths:
                self.paths[name] = str(folder / relative)
                self.from_folder.add(name)

    def _leave_out(self, name: str, reason: str) -> None:
        self.left_out.append(name)
        warn(f"Left out {reason}")
