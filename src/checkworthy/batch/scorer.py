"""One file's bytes to its output's bytes. The same code runs on one machine and in a Ray worker."""

import hashlib
import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import PurePosixPath

from checkworthy.detector import Detector
from checkworthy.errors import InputError, ModelError
from checkworthy.reports import FORMATS, render
from checkworthy.transcripts import parse_transcript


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


class Scorer:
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
        }
        self.recipe = json.dumps(facts, sort_keys=True)

    def key(self, data: bytes) -> str:
        """Changes with the file, the models, the options and the release."""
        return hashlib.sha256(self.recipe.encode() + data).hexdigest()

    def score(self, name: str, data: bytes) -> Outcome:
        filename = PurePosixPath(name).name
        try:
            return Outcome(name, self.key(data), self._render(filename, data))
        except ModelError:
            raise  # Every other file would fail in the same way.
        except InputError as error:
            return Outcome(name, error=str(error).removeprefix(f"{filename}: "))
        except Exception as error:  # A fault that one file brings out must not cost the rest of the archive.
            return Outcome(name, error=f"Unexpected {type(error).__name__}: {error}")

    def _render(self, filename: str, data: bytes) -> bytes:
        options, detector = self.options, self._detector
        filename = filename.encode(errors="replace").decode()  # Old archives hold names that are not UTF-8.
        sentences = parse_transcript(
            data,
            filename=filename,
            lines=options.lines,
            split=detector.info.unit != "post",
            text_column=options.text_column,
        )
        results = detector.analyze(
            sentences,
            threshold=self._threshold,
            top=options.top,
            explain=options.explain,
            reducer=self._reducer,
            any_language=options.any_language,
        )
        return render(results, options.format, title=filename, model=detector.name, threshold=self._threshold)
