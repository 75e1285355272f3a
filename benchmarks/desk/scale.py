"""Adding a debate, listing and searching, on an empty desk and on desks of a tenth and all of a million sentences.

    python -m benchmarks.desk.scale [--sentences 1000000] [--keep FOLDER]

`filling.py` says how the desks are filled. Each is then timed on a copy, in a process of its own, through `Desk`.
Processor time counts PostgreSQL's own. With --keep, the filled desks stay, and a second run uses them.
"""

import argparse
import json
import multiprocessing
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.common import DEBATE, save
from checkworthy import Detector, read_transcript
from checkworthy.desk import Claim, Desk, values, vectors
from tests.support.postgres import Postgres, postgres

SUBJECTS = ("waiting lists in hospitals", "the cost of housing")
RUNS = 10


def lists(desk: Desk) -> dict[str, Callable[[], Any]]:
    """What a member asks for in a day. Each gives 15 claims, as JSON."""
    latest = desk.overview()["latest_date"]
    week, speaker = values.days_before(latest, 6), desk.claims(top=1)[0].entry.speaker
    most_said = desk.claims(sort="repeats", top=1)[0].id
    for claim in desk.claims(top=200)[::4]:
        desk.decide(claim.id, decision="kept", assignee="Ana")
    asked: dict[str, dict[str, Any]] = {
        "best": {},
        "new_today": {"since": latest, "new": True},
        "undecided_this_week": {"since": week, "decisions": ["kept", "none"]},
        "assigned": {"assignee": "Ana"},
        "speaker": {"speakers": speaker},
        "most_repeated": {"sort": "repeats"},
        "most_repeated_this_week": {"sort": "repeats", "since": week},
        "common_word": {"search": "jobs"},
        "rare_word": {"search": "asbestos"},
        "two_words": {"search": "hospital funding"},
        "phrase": {"search": '"minimum wage"'},
        "word_this_week": {"search": "tax", "since": week},
        "word_by_speaker": {"search": "million", "speakers": speaker},
        "word_most_repeated": {"search": "jobs", "sort": "repeats"},
        **{f"meaning_{number}": {"search": words, "meaning": True} for number, words in enumerate(SUBJECTS, 1)},
    }

    def listed(**filters: Any) -> str:
        return json.dumps(list(map(Claim.to_dict, desk.claims(most_repeats=50, **filters))))

    others = {
        "trends": desk.trends,
        "history": partial(desk.claim, most_said),
        "transcripts": partial(desk.transcripts, top=50),
    }
    return {name: partial(listed, **filters) for name, filters in asked.items()} | others


def measure(location: str, server: int | None, empty: bool) -> dict[str, Any]:
    """Runs in a new process. The debate is added as a running service would add it, with the vectors in memory."""

    def processor() -> float:
        """That of the server's processes for this desk."""
        seconds = 0.0
        for process in psutil.Process(server).children() if server else ():
            with suppress(psutil.NoSuchProcess):
                seconds += (
                    sum(process.cpu_times()[:2]) if location.rpartition("/")[2] in " ".join(process.cmdline()) else 0
                )
        return seconds

    def timed(work: Callable[[], Any], runs: int = 1) -> dict[str, float]:
        used = processor()
        own, start = time.process_time(), time.perf_counter()
        for _ in range(runs):
            work()
        wall, own = time.perf_counter() - start, time.process_time() - own
        return {
            "wall_ms": round(1000 * wall / runs, 1),
            "processor_ms": round(1000 * (own + processor() - used) / runs, 1),
        }

    detector, debate = Detector.load("default"), read_transcript(DEBATE)
    detector.score(debate[:50])
    vectors.judge_for(True).vectors(["The first call is slower."])
    with Desk(location) as desk:
        figures = {"load_vectors": timed(partial(desk.memory.table, True))}
        for name, work in ({} if empty else lists(desk)).items():
            work()
            figures[name] = timed(work, RUNS)
        figures["add_debate"] = timed(partial(desk.add, debate, detector, date="2027-01-01"))
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return figures | {"peak_megabytes": int(peak) >> 10}


def fill(folder: Path, server: Postgres, sizes: list[int]) -> None:
    """Each size is a copy of the desk as it was on the way to the largest."""
    from benchmarks.desk.filling import TRANSCRIPT, Filler, StandIns, corpus

    if not (folder / f"{sizes[-1]}.db").exists():
        server.execute("DROP DATABASE IF EXISTS filling")
        server.execute("CREATE DATABASE filling")
        desks = [Desk(folder / "filling.db"), Desk(server.url("filling"))]
        fillers = list(map(Filler, desks))
        for number, results in enumerate(corpus(sizes[-1]), 1):
            for filler in fillers:
                filler.store(results)
            if number % 25 == 0:
                print(f"Filled {number * TRANSCRIPT:,}", file=sys.stderr)
            if (size := number * TRANSCRIPT) in sizes:
                with desks[1].database.engine.connect() as connection:
                    connection.exec_driver_sql("VACUUM ANALYZE")  # As autovacuum would have, over the days.
                for desk in desks:
                    desk.close()
                server.execute(f"CREATE DATABASE filled_{size} TEMPLATE filling STRATEGY FILE_COPY")
                shutil.copy(folder / "filling.db", folder / f"{size}.db")
    flagged = [result.text for result in Detector.load("default").score(read_transcript(DEBATE)) if result.flagged]
    stand_ins = StandIns([*flagged, *SUBJECTS])
    for size in sizes:
        for location in (folder / f"{size}.db", server.url(f"filled_{size}")):
            with Desk(location) as desk:
                stand_ins.give(desk)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sentences", type=int, default=1_000_000, help="A multiple of 20,000.")
    parser.add_argument("--keep", type=Path)
    asked = parser.parse_args()
    sizes = small, large = [asked.sentences // 10, asked.sentences]
    figures: dict[str, Any] = {"sentences": sizes}
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        (folder := asked.keep or scratch).mkdir(exist_ok=True)
        server = stack.enter_context(postgres(asked.keep and asked.keep / "postgres"))
        fill(folder, server, sizes)
        pool = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1))
        for database in ("sqlite", "postgres"):
            found = {}
            for size in (0, *sizes):
                if database == "postgres":
                    location = server.new_database(f"filled_{size}" if size else "template1")
                else:
                    location = (
                        shutil.copy(folder / f"{size}.db", scratch / f"copy-{size}.db") if size else scratch / "0.db"
                    )
                found[size] = pool.submit(
                    measure, str(location), server.pid if database == "postgres" else None, not size
                ).result()
            against = {
                name: found[0 if name == "add_debate" else small][name]
                for name in found[large]
                if name != "peak_megabytes"
            }
            ratios = {
                name: round(found[large][name]["processor_ms"] / less["processor_ms"], 2)
                for name, less in against.items()
            }
            figures[database] = {"processor_ratios": ratios, **{str(size): one for size, one in found.items()}}
        figures["sqlite"]["megabytes_on_disk"] = (folder / f"{large}.db").stat().st_size >> 20
    save("desk_scale", figures)


if __name__ == "__main__":
    main()
