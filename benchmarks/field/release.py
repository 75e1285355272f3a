"""Whole commands and explanations beside release 0.2.0, each run from its own source in a process of its own."""

import os
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import checkworthy
from benchmarks import common
from training import released

_ROUNDS = 5
_EXPLAIN_FLAGS = """
import sys, time
from checkworthy import Detector, read_transcript
detector = Detector.load("default", device="cpu")
flagged = [result.text for result in detector.score(read_transcript(sys.argv[1])) if result.flagged]
detector.explain(flagged[:1])
start = time.perf_counter()
detector.explain(flagged)
print(len(flagged), time.perf_counter() - start)
"""


def measure() -> dict[str, Any]:
    sources = {"released": released.source(), "current": Path(checkworthy.__file__).parents[1]}
    shortlist = [*common.COMMAND, "shortlist", str(common.DEBATE)]
    times: dict[str, list[float]] = {name: [] for name in sources}
    for _ in range(_ROUNDS):
        for name, source in sources.items():
            times[name].append(common.seconds(partial(_run, shortlist, source)))
    figures = {}
    for name, source in sources.items():
        flags, seconds = _run([sys.executable, "-c", _EXPLAIN_FLAGS, str(common.DEBATE)], source).split()
        figures[name] = {"shortlist": statistics.median(times[name]), "flags": int(flags), "explaining": float(seconds)}
    return figures


def _run(command: list[str], source: Path) -> str:
    environment = os.environ | {"PYTHONPATH": str(source)}
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout
