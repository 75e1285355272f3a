"""One file's bytes to its output's bytes. The same code runs on one machine and in a Ray worker."""

import hashlib
import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import PurePosixPath

from checkworthy.detector import Detector
from checkworthy.errors import InputError, ModelError
from checkworthy.reports import FORMATS, render
from checkworthy.sentence import unsettled_notice
from checkworthy.transcripts import parse_transcript

OUTPUT_VERSION = 2
"""Outputs of another version are written again, so that a folder never mixes two. Version 2 added `quote`."""


@dataclass(frozen=True)
class Options:
    """The choices that decide what an output holds. They mean what they do to `checkworthy score`."""

    model: str = "default"
    format: str = "jsonl"
    threshold: float | None = None
    recall: float | None = None
    top: int | None = None
    explain: bool = False
    reducer: str | None = None
    lines: bool = False
    text_column: str | None = None
    any_language: bool = False

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise InputError(f"A batch writes {', '.join(FORMATS)}; not {self.format}.")
        if self.top is not None and self.top < 1:
            raise InputError(f"top must be at least 1, not {self.top}.")
        if self.reducer and not self.explain:
            raise InputError("--reducer only matters with --explain. Add --explain, or leave it out.")


@dataclass(frozen=True)
class Outcome:
    """An input's output and the key of what it was made from, or the reason that there is none."""

    name: str
    key: str = ""
    content: bytes = b""
    error: str | None = None
    notice: str | None = None
    """Tells of sentences whose speaker could not be settled."""


class Scorer:
    """The loaded models of one run. `recipe` names everything but the input that decides an output."""

    def __init__(self, options: Options, *, device: str = "auto", threads: int | None = None) -> None:
        self.options = options
        self._detector = Detector.load(options.model, device=device, threads=threads)
        self._threshold = self._detector.threshold_for(options.threshold, options.recall)
        self._reducer = Detector.load(options.reducer, device=device, threads=threads) if options.reducer else None
        # Models count by content, not by where they lie. The format is in each output's name.
        facts = asdict(options) | {
            "model": self._detector.info.fingerprint,
            "reducer": self._reducer.info.fingerprint if self._reducer else None,
            "threshold": self._threshold,
            "recall": None,
            "format": None,
            "release": version("checkworthy"),
            "output_version": OUTPUT_VERSION,
        }
        self.recipe = json.dumps(facts, sort_keys=True)

    def key(self, data: bytes) -> str:
        """Changes with the file, the models, the options and the release."""
        return hashlib.sha256(self.recipe.encode() + data).hexdigest()

    def score(self, name: str, data: bytes) -> Outcome:
        """The outcome for the file `name`. Only a fault of the model is raised."""
        filename = PurePosixPath(name).name.encode(errors="replace").decode()  # Old names may not be UTF-8.
        try:
            return self._score(name, filename, data)
        except ModelError:
            raise  # Every other file would fail in the same way.
        except InputError as error:
            return Outcome(name, error=str(error).removeprefix(f"{filename}: "))
        except Exception as error:  # A fault that one file brings out must not cost the rest of the archive.
            return Outcome(name, error=f"Unexpected {type(error).__name__}: {error}")

    def _score(self, name: str, filename: str, data: bytes) -> Outcome:
        options, detector, threshold = self.options, self._detector, self._threshold
        posts = options.lines or detector.reads_posts
        sentences = parse_transcript(
            data, filename=filename, lines=options.lines, split=not posts, text_column=options.text_column
        )
        results = detector.analyze(
            sentences,
            threshold=threshold,
            top=options.top,
            context=options.format == "html",
            posts=posts,
            explain=options.explain,
            reducer=self._reducer,
            any_language=options.any_language,
        )
        content = render(results, options.format, title=filename, model=detector.name, threshold=threshold, posts=posts)
        return Outcome(name, self.key(data), content, notice=unsettled_notice(sentences))
