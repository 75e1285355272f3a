"""One file's bytes to its output's bytes. The same code runs on one machine and in a Ray worker."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import Any

from checkworthy.detector import Detector
from checkworthy.errors import InputError, ModelError
from checkworthy.languages import language_code
from checkworthy.plan import Plan
from checkworthy.reports import FORMATS, Report, render_report
from checkworthy.sentence import Transcript, unsettled_notice
from checkworthy.shortlist import ENTRIES
from checkworthy.transcripts import parse_transcript

OUTPUT_VERSION = 2
"""Outputs of another version are written again, so that a folder never mixes two. Version 2 added `quote`."""


@dataclass(frozen=True)
class Options:
    """The choices that decide what an output holds. They mean what they do to `checkworthy score`."""

    model: str | None = None
    format: str = "jsonl"
    threshold: float | None = None
    recall: float | None = None
    top: int | None = None
    explain: bool = False
    reducer: str | None = None
    lines: bool = False
    text_column: str | None = None
    any_language: bool = False
    shortlist: bool = False
    """Write each file's shortlist, of `top` entries, in place of every sentence."""
    fact_checks: str | None = None
    """The folder of an index."""
    checked_before: str | None = None
    language: str | None = None
    said_by: str | None = None
    speech_model: str | None = None

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise InputError(f"A batch writes {', '.join(FORMATS)}; not {self.format}.")
        if self.top is not None and self.top < 1:
            raise InputError(f"top must be at least 1, not {self.top}.")
        if self.reducer and not self.explain:
            raise InputError("--reducer only matters with --explain. Add --explain, or leave it out.")
        if self.checked_before and not self.fact_checks:
            raise InputError("--checked-before only matters with --fact-checks. Add an index, or leave it out.")
        if self.language:
            language_code(self.language)


@dataclass(frozen=True)
class Outcome:
    """An input's output and the key of what it was made from, or the reason that there is none."""

    name: str
    key: str = ""
    content: bytes = b""
    error: str | None = None
    notice: str | None = None
    """Tells what was left out in reading, with `unsettled`."""
    unsettled: str | None = None
    """Tells of sentences whose speaker could not be settled."""


class Scorer:
    """The loaded models of one run. `recipe` names everything but the input that decides an output."""

    def __init__(self, options: Options, *, device: str = "auto", threads: int | None = None) -> None:
        self.options = options
        self._detector = Detector.load(options.model, device=device, threads=threads)
        self._detector.threshold_for(options.threshold, options.recall)
        self._reducer = Detector.load(options.reducer, device=device, threads=threads) if options.reducer else None
        self._index = None
        if options.fact_checks:
            from checkworthy.fact_checks import FactChecks

            self._index = FactChecks.load(options.fact_checks, threads=threads).checked_before(options.checked_before)
        # Models and the index count by content, not by where they lie. The format is in each output's name.
        facts = asdict(options) | {
            "model": [info.fingerprint for info in self._detector.models.values()],
            "reducer": self._reducer.info.fingerprint if self._reducer else None,
            "fact_checks": None if self._index is None else self._index.fingerprint,
            "format": None,
            "release": version("checkworthy"),
            "output_version": OUTPUT_VERSION,
        }
        self.recipe = json.dumps(facts, sort_keys=True)

    def key(self, data: bytes | str) -> str:
        """Changes with the file, the models, the options and the release."""
        return hashlib.sha256(self.recipe.encode() + (data.encode() if isinstance(data, str) else data)).hexdigest()

    def score(self, name: str, data: bytes | str) -> Outcome:
        """The outcome for the file `name`, from its bytes or its captions. Only a fault of the model is raised."""
        filename = PurePosixPath(name).name.encode(errors="replace").decode()  # Old names may not be UTF-8.
        try:
            return self._score(name, filename, data)
        except ModelError:
            raise  # Every other file would fail in the same way.
        except InputError as error:
            return Outcome(name, error=str(error).removeprefix(f"{filename}: "))
        except Exception as error:  # A fault that one file brings out must not cost the rest of the archive.
            return Outcome(name, error=f"Unexpected {type(error).__name__}: {error}")

    def _score(self, name: str, filename: str, data: bytes | str) -> Outcome:
        options, detector = self.options, self._detector
        posts = options.lines or detector.reads_posts
        layout: dict[str, Any] = {"lines": options.lines, "split": not posts, "text_column": options.text_column}
        sentences = parse_transcript(
            data,
            filename=filename,
            said_by=options.said_by,
            language=options.language,
            **(layout if isinstance(data, bytes) else {}),
        )
        try:
            plan = self._plan(sentences, posts)
        except ModelError as error:  # The model for this file's language is out of reach. Others may not need it.
            return Outcome(name, error=str(error))
        results = detector.run(plan, reducer=self._reducer)
        if plan.model != detector.name:
            results = [replace(result, model=plan.model_of(result)) for result in results]
        report = Report.of(plan, results, filename, *sentences.warnings, posts=posts, shortlist=options.shortlist)
        content = render_report(report, options.format)
        return Outcome(name, self.key(data), content, notice=sentences.notice, unsettled=unsettled_notice(sentences))

    def _plan(self, sentences: Transcript, posts: bool) -> Plan:
        options = self.options
        shared: dict[str, Any] = {
            "threshold": options.threshold,
            "recall": options.recall,
            "fact_checks": self._index,
            "posts": posts,
            "reducer": self._reducer,
            "language": options.language,
            "any_language": options.any_language,
        }
        if options.shortlist:
            top = options.top or ENTRIES
            return self._detector.plan_shortlist(sentences, top=top, explain=options.explain, **shared)
        return self._detector.plan(
            sentences,
            top=options.top,
            context=options.format == "html",
            explained="flagged" if options.explain else "none",
            **shared,
        )
