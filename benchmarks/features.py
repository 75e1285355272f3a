"""Times every feature through the command line, Python and HTTP.

Each is run on a tenth of a usual input and on ten times one. The command's time is from start to exit. Python and the
service have their models loaded and have answered once. Name some features to time only those, and save nothing.
"""

import csv
import random
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.common import COMMAND, DATA, save, seconds
from checkworthy import Detector, FactChecks, Feed, evaluate, read_labels, read_transcript
from checkworthy.batch import run_batch
from checkworthy.desk import Desk
from checkworthy.fact_checks import build_index, read_archive
from checkworthy.reports import render
from checkworthy.runtimes.hardware import usable_cores
from tests.support.server import serve
from training.data import speech

_INTERFACES = ("command", "python", "http")

Work = Callable[[], object] | None


class Inputs:
    """Real texts in files of any size. No two runs share a folder to write in."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count()
        self._said = _rows(DATA / "transcripts" / "debates_2020.csv")
        self._spanish = speech.open_texts(speech.sources("es")[0])

    def fresh(self, suffix: str = "") -> Path:
        return self._folder / f"{next(self._numbers)}{suffix}"

    def debate(self, size: int, start: int = 0, path: Path | None = None) -> Path:
        lines = (f"{row['last_name'].upper()}: {row['text']}\n" for row in self._said[start : start + size])
        return _written(path or self.fresh(".txt"), "".join(lines))

    def spanish(self, size: int) -> Path:
        return _written(self.fresh(".txt"), "\n".join(self._spanish[:size]))

    def claims(self, size: int) -> list[str]:
        return list(islice((row["text"] for row in self._said if re.search(r"\d", row["text"])), size))

    def folder(self, size: int) -> Path:
        (folder := self.fresh()).mkdir()
        for start in range(0, size, 500):
            self.debate(min(size, 500), start, folder / f"{start}.txt")
        return folder

    def table(self, source: Path, size: int) -> Path:
        rows = random.Random(0).sample(_rows(source), size)
        with (path := self.fresh(".csv")).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return path


@dataclass
class Features:
    """Each method gives the same work for the command line, Python and HTTP; None where an interface lacks it."""

    inputs: Inputs
    detector: Detector
    index: Path
    fact_checks: FactChecks
    client: httpx.Client

    def read(self, size: int) -> tuple[Work, ...]:
        file = self.inputs.debate(size)
        return _command("read", file), partial(read_transcript, file), None

    def score(self, size: int) -> tuple[Work, ...]:
        file = self.inputs.debate(size)
        return (
            _command("score", file, "-f", "jsonl"),
            lambda: self.detector.analyze(read_transcript(file)),
            self._upload("transcripts", file, fact_checks=False),
        )

    def shortlist(self, size: int) -> tuple[Work, ...]:
        return self._shortlist(self.inputs.debate(size))

    def spanish(self, size: int) -> tuple[Work, ...]:
        return self._shortlist(self.inputs.spanish(size))

    def with_fact_checks(self, size: int) -> tuple[Work, ...]:
        file = self.inputs.debate(size)
        return (
            _command("shortlist", file, "--fact-checks", self.index),
            lambda: self.detector.shortlist(read_transcript(file), fact_checks=self.fact_checks),
            self._upload("shortlist", file),
        )

    def workbook(self, size: int) -> tuple[Work, ...]:
        file = self.inputs.debate(size)
        about: dict[str, Any] = {"model": self.detector.name, "threshold": self.detector.threshold}
        scored = self._upload("transcripts", file, fact_checks=False)
        return (
            _command("score", file, "-f", "xlsx"),
            lambda: render(self.detector.analyze(read_transcript(file)), "xlsx", title=file.name, **about),
            lambda: self._post("export", json=scored().json() | {"format": "xlsx"}),
        )

    def follow(self, size: int) -> tuple[Work, ...]:
        text = self.inputs.debate(size).read_text(encoding="utf-8")

        def pushed() -> None:
            feed = Feed(self.detector, top=15)
            for line in text.splitlines(keepends=True):
                feed.push(line)
            feed.end()

        return _command("shortlist", "-", "--follow", stdin=text), pushed, None

    def explain(self, size: int) -> tuple[Work, ...]:
        texts = self.inputs.claims(size)
        return (
            _command("score", "-", "--lines", "--explain", "--threshold", 0, stdin="\n".join(texts)),
            partial(self.detector.explain, texts),
            partial(self._post, "explain", json={"texts": texts, "fact_checks": False}),
        )

    def match(self, size: int) -> tuple[Work, ...]:
        texts = self.inputs.claims(size)
        return (
            _command("match", "-", "--lines", "--fact-checks", self.index, stdin="\n".join(texts)),
            partial(self.detector.analyze, texts, fact_checks=self.fact_checks, nearest=True, posts=True),
            partial(self._post, "match", json={"texts": texts}),
        )

    def indexing(self, size: int) -> tuple[Work, ...]:
        file = self.inputs.table(DATA / "factchecks" / "politifact.csv", size)
        return _command("index", file, "-o", self.inputs.fresh()), lambda: _indexed(file, self.inputs.fresh()), None

    def batch(self, size: int) -> tuple[Work, ...]:
        folder = self.inputs.folder(size)
        return _command("batch", folder, self.inputs.fresh()), lambda: run_batch(folder, self.inputs.fresh()), None

    def desk(self, size: int) -> tuple[Work, ...]:
        files = [self.inputs.debate(size, start) for start in (0, size)]  # A desk adds the same file only once.
        uploads = [self._upload("desk/transcripts", file) for file in files]
        return (
            _command("desk", "add", files[0], "--desk", self.inputs.fresh(".db")),
            lambda: Desk(self.inputs.fresh(".db")).add(read_transcript(files[0]), self.detector),
            lambda: uploads.pop()(),
        )

    def evaluation(self, size: int) -> tuple[Work, ...]:
        file = self.inputs.table(DATA / "claimbuster" / "crowdsourced.csv", size)
        return _command("evaluate", file), lambda: evaluate(self.detector, read_labels(file)), None

    def _shortlist(self, file: Path) -> tuple[Work, ...]:
        return (
            _command("shortlist", file),
            lambda: self.detector.shortlist(read_transcript(file)),
            self._upload("shortlist", file, fact_checks=False),
        )

    def _upload(self, route: str, file: Path, **fields: Any) -> Callable[[], httpx.Response]:
        return partial(self._post, route, files={"file": (file.name, file.read_bytes())}, data=fields)

    def _post(self, route: str, **request: Any) -> httpx.Response:
        return self.client.post(f"/v1/{route}", **request).raise_for_status()


ROWS = {
    "read": ("Read", 1000, "sentences"),
    "score": ("Score", 1000, "sentences"),
    "workbook": ("Score to XLSX", 1000, "sentences"),
    "shortlist": ("Shortlist", 1000, "sentences"),
    "with_fact_checks": ("Shortlist with fact-checks", 1000, "sentences"),
    "spanish": ("Shortlist in Spanish", 300, "sentences"),
    "follow": ("Follow a feed", 300, "sentences"),
    "batch": ("Batch", 1000, "sentences"),
    "explain": ("Explain", 15, "claims"),
    "match": ("Match", 50, "claims"),
    "indexing": ("Index", 100, "fact-checks"),
    "desk": ("Add to a desk", 300, "sentences"),
    "evaluation": ("Evaluate", 300, "rows"),
}
"""For each method of `Features`: its title, and the usual size of its input."""


def measure(features: Features, name: str) -> dict[str, Any]:
    title, usual, unit = ROWS[name]
    sizes = [max(usual // 10, 1), usual * 10]
    small, large = (getattr(features, name)(size) for size in sizes)
    for work in filter(None, small[1:]):
        work()
    figures: dict[str, Any] = {"title": title, "sizes": sizes, "unit": unit}
    for interface, *works in zip(_INTERFACES, small, large, strict=True):
        figures[interface] = [round(seconds(work), 3) for work in works if work]
    print(figures, file=sys.stderr)
    return figures


def main(chosen: list[str]) -> None:
    with ExitStack() as stack:
        inputs = Inputs(Path(stack.enter_context(TemporaryDirectory())))
        index = _indexed(inputs.table(DATA / "factchecks" / "politifact.csv", 1000), inputs.fresh())
        settings = {"models": "default,multilingual", "fact_checks": index, "score_threads": usable_cores()}
        settings["desk"] = inputs.fresh(".db")
        server = stack.enter_context(serve(**settings))
        features = Features(inputs, Detector.load(device="cpu"), index, FactChecks.load(index), server.client)
        rows = [measure(features, name) for name in chosen or ROWS]
    if not chosen:
        save("features", {"rows": rows})


def _command(*arguments: object, stdin: str = "") -> Work:
    command = [*COMMAND, *map(str, arguments)]
    return partial(subprocess.run, command, input=stdin.encode(), capture_output=True, check=True)


def _indexed(archive: Path, folder: Path) -> Path:
    build_index(read_archive([archive]).fact_checks, folder)
    return folder


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


if __name__ == "__main__":
    main(sys.argv[1:])
