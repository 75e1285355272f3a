"""Scoring latency alone, and while explanations keep their runner busy."""

import asyncio
import time

import numpy as np
import typer

from benchmarks.common import debate_texts, save
from benchmarks.http_load import Against, Version, batches, drive, versions
from tests.support.server import Server

CLIENTS = (1, 8)


async def compare(server: Server, texts: list[str], seconds: float) -> dict[str, object]:
    url, singles = f"{server.url}/v1/score", batches(texts, 1)
    alone = [await drive(url, singles, clients=clients, seconds=seconds) for clients in CLIENTS]
    explaining = asyncio.create_task(drive(f"{server.url}/v1/explain", batches(texts, 4), clients=16, seconds=3600))
    await asyncio.sleep(1)
    explainer = max(server.workers()[0].children(), key=lambda child: child.memory_info().rss)
    figures: dict[str, object] = {}
    for clients, before in zip(CLIENTS, alone, strict=True):
        start, used = time.perf_counter(), sum(explainer.cpu_times()[:2])
        beside = await drive(url, singles, clients=clients, seconds=seconds)
        figures[f"{clients}_scoring_clients"] = {
            "scoring_alone": before.figures(),
            "scoring_beside_explanations": beside.figures(),
            "cores_spent_explaining": round((sum(explainer.cpu_times()[:2]) - used) / (time.perf_counter() - start), 2),
            "p99_ratio": round(np.percentile(beside.latencies, 99) / np.percentile(before.latencies, 99), 2),
        }
    explaining.cancel()
    failed = sum(server.metric("checkworthy_requests_total", status=status) for status in ("500", "503"))
    return figures | {"failed_requests": int(failed)}


def measure(version: Version, seconds: float) -> dict[str, object]:
    with version.server() as server:
        return asyncio.run(compare(server, debate_texts(), seconds))


def main(seconds: float = 10, against: Against = None) -> None:
    if against:
        save("http_isolation_against", {name: measure(one, seconds / 2) for name, one in versions(against).items()})
    else:
        save("http_isolation", measure(Version(), seconds))


if __name__ == "__main__":
    typer.run(main)
