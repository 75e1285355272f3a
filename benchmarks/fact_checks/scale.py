"""Time and peak memory of whole commands. Name the part to run: `debate`, `archive` or `transcripts`.

The tenfold archive is PolitiFact's ten times over under other links, so its vectors need not be computed again. An
exact search costs the same whatever the vectors are, and each term's list of fact-checks is ten times as long.
"""

import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import COMMAND, DATA, DEBATE, save
from benchmarks.fact_checks.data import ARCHIVE, INDEX, rows_of

Cost = dict[str, float]


def cost(*arguments: object) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {arguments}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    used = {"seconds": time.perf_counter() - start, "cpu_seconds": usage.ru_utime + usage.ru_stime, "mb": megabytes}
    return {name: round(value, 2) for name, value in used.items()}


def compared(small: Cost, large: Cost) -> dict[str, Cost]:
    return {"from": small, "to": large, "ratio": {name: round(large[name] / small[name], 2) for name in small}}


def debate(_: Path) -> dict[str, object]:
    """Medians of five runs without and with the index, taken in turn."""
    runs = [(cost("shortlist", DEBATE), cost("shortlist", DEBATE, "--fact-checks", INDEX)) for _ in range(5)]
    medians = ({name: statistics.median(run[side][name] for run in runs) for name in runs[0][0]} for side in (0, 1))
    return {"shortlist": compared(*medians)}


def archive(scratch: Path) -> dict[str, object]:
    rows, indexing, shortlists = rows_of(ARCHIVE), [], []
    for copies in (1, 10):
        with (scratch / "archive.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(
                row | {"url": f"https://example.org/{n}{row['url']}"} for n in range(copies) for row in rows
            )
        index = shutil.copytree(INDEX, scratch / str(copies))
        indexing.append(cost("index", scratch / "archive.csv", "--output", index))
        shortlists.append(cost("shortlist", DEBATE, "--fact-checks", index))
    return {"index_without_embedding": compared(*indexing), "shortlist": compared(*shortlists)}


def transcripts(_: Path) -> dict[str, object]:
    """Different transcripts, with every claim folded."""
    many = sorted((DATA / "checkthat2021-debates").glob("*/*.tsv"))[:40]
    costs = [
        cost("shortlist", *files, "--sort", "repeats", "--fact-checks", INDEX)
        | {"files": len(files), "sentences": sum(path.read_bytes().count(b"\n") for path in files)}
        for files in (many[::10], many)
    ]
    return {"shortlist": compared(*costs)}


if __name__ == "__main__":
    part = {"debate": debate, "archive": archive, "transcripts": transcripts}[sys.argv[1]]
    if not INDEX.exists():
        cost("index", ARCHIVE, "--site", "https://www.politifact.com", "--output", INDEX)
    with tempfile.TemporaryDirectory() as folder:
        save(f"fact_checks/scale_{part.__name__}", part(Path(folder)))
