"""The cost of HTTP: batches of 64 against the in-process rate, and 32 callers against a plain BentoML service."""

import asyncio
import random
import statistics
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.common import debate_texts, save
from benchmarks.http_load import Against, Version, batches, drive, versions
from checkworthy import Detector
from tests.support.server import PROGRAMS, serve


def in_process_rate(detector: Detector, work: list, seconds: float) -> float:
    done, start = 0, time.perf_counter()
    while time.perf_counter() < start + seconds:
        done += sum(len(detector.score(batch)) for batch in work)
    return done / (time.perf_counter() - start)


def side_by_side(against: Path, loads: dict[str, tuple[list, int]], seconds: float) -> dict[str, object]:
    """The two services take turns, so that a change in the machine's pace meets both."""
    figures: dict[str, object] = {}
    with ExitStack() as stack:
        servers = {name: stack.enter_context(version.server()) for name, version in versions(against).items()}
        for load, (work, clients) in loads.items():
            rates: dict[str, list[float]] = {name: [] for name in servers}
            for name in [*servers] * 3:
                tally = asyncio.run(drive(f"{servers[name].url}/v1/score", work, clients=clients, seconds=seconds))
                rates[name].append(round(tally.rate, 1))
            ratio = statistics.median(rates["this"]) / statistics.median(rates["other"])
            figures[load] = {"sentences_per_second": rates, "ratio_of_medians": round(ratio, 2)}
    return figures


def main(seconds: float = 10, against: Against = None) -> None:
    texts = debate_texts()
    of_64, singles = batches(texts, 64), batches(texts, 1)
    random.Random(0).shuffle(singles)  # The baseline gets through only a few, which should be typical ones.
    if against:
        loads = {"batches_of_64_1_client": (of_64, 1), "batches_of_64_8_clients": (of_64, 8)}
        # A blank text never reaches the model, so that load is the cost of a request alone.
        loads |= {"one_sentence_32_clients": (singles, 32), "one_blank_text_32_clients": ([[""]], 32)}
        return save("http_throughput_against", side_by_side(against, loads, seconds / 5))
    detector = Detector.load("default")
    detector.score(texts[:64])
    in_process = in_process_rate(detector, of_64, seconds / 2)
    whole_debate = in_process_rate(detector, [texts], seconds / 2)

    with Version().server() as server:
        url = f"{server.url}/v1/score"
        one_client = asyncio.run(drive(url, of_64, clients=1, seconds=seconds))
        eight_clients = asyncio.run(drive(url, of_64, clients=8, seconds=seconds))
        ours = asyncio.run(drive(url, singles, clients=32, seconds=seconds))
    with TemporaryDirectory() as home:
        command = (PROGRAMS / "bentoml", "serve", "benchmarks.http_baseline:Baseline")
        env = {"BENTOML_HOME": home, "BENTOML_DO_NOT_TRACK": "true"}
        with serve(command=command, env=env, cwd=Path(__file__).parents[1]) as server:
            plain = asyncio.run(drive(f"{server.url}/v1/score", singles, clients=32, seconds=seconds))

    save(
        "http_throughput",
        {
            "in_process_sentences_per_second": {
                "batches_of_64": round(in_process),
                "whole_debate": round(whole_debate),
            },
            "batches_of_64": {
                name: tally.figures()
                | {
                    "share_of_in_process_batches": round(tally.rate / in_process, 2),
                    "share_of_in_process_whole_debate": round(tally.rate / whole_debate, 2),
                }
                for name, tally in (("1_client", one_client), ("8_clients", eight_clients))
            },
            "32_clients_one_sentence_each": {
                "checkworthy": ours.figures(),
                "plain_bentoml": plain.figures(),
                "speedup": round(ours.rate / plain.rate, 1),
            },
        },
    )


if __name__ == "__main__":
    typer.run(main)
