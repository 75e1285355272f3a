"""Ten times capacity for a minute, then SIGTERM under load. Every answer is checked against in-process scores."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, islice

import aiohttp
import numpy as np
import psutil
import typer

from benchmarks.common import debate_texts, save
from benchmarks.http_load import Against, Version, batches, body_of, drive, session, versions
from tests.support.server import Server

Case = tuple[bytes, list[float]]
IN_PROCESS = """
import json, sys, checkworthy
detector = checkworthy.Detector.load(sys.argv[1])
print(json.dumps([[result.score for result in detector.score(batch)] for batch in json.load(sys.stdin)]))
"""


async def outcome_of(http: aiohttp.ClientSession, server: Server, case: Case) -> str:
    body, expected = case
    try:
        async with http.post(f"{server.url}/v1/score", data=body) as response:
            reply = json.loads(await response.read())
    except aiohttp.ClientError:
        return "connection_failed"
    if response.status == 503 and "retry-after" in response.headers:
        return f"refused_{reply['error']['code']}"
    scores = [row["score"] for row in reply.get("results", [])]
    return "right" if len(scores) == len(expected) and np.allclose(scores, expected, atol=1e-3) else "wrong"


def megabytes(server: Server) -> int:
    supervisor = psutil.Process(server.process.pid)
    return sum(process.memory_info().rss for process in [supervisor, *supervisor.children(recursive=True)]) >> 20


async def flood(server: Server, cases: list[Case], rate: float, seconds: float) -> dict[str, object]:
    """Open loop: requests leave on schedule, whether or not the earlier ones were answered."""
    latencies: dict[str, list[float]] = defaultdict(list)
    memory, total = [], round(rate * seconds)

    async def send(case: Case) -> str:
        sent = time.perf_counter()
        outcome = await outcome_of(http, server, case)
        latencies[outcome].append(time.perf_counter() - sent)
        return outcome

    async with session() as http, asyncio.TaskGroup() as requests:
        start = time.perf_counter()
        for number, case in enumerate(islice(cycle(cases), total)):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            requests.create_task(send(case))
            if number % max(1, total // 12) == 0:
                memory.append(megabytes(server))
        stopped = time.perf_counter()
        while await outcome_of(http, server, cases[0]) == "refused_overloaded":
            await asyncio.sleep(0.01)
        recovered = time.perf_counter()
    return {
        "requests_per_second_sent": round(total / (stopped - start)),
        "outcomes": {name: len(times) for name, times in latencies.items()},
        "p99_ms": {name: round(np.percentile(times, 99) * 1000) for name, times in latencies.items()},
        "megabytes_through_the_run": memory,
        "seconds_from_the_last_request_to_a_new_ones_answer": round(recovered - stopped, 2),
    }


async def stop_under_load(server: Server, cases: list[Case]) -> dict[str, object]:
    """32 clients send until they are turned away. A lost request would show as a failed connection."""
    outcomes: Counter[str] = Counter()

    async def client(case: Case) -> None:
        outcome = "right"
        while outcome == "right":
            outcome = await outcome_of(http, server, case)
            outcomes[outcome] += 1

    async with session() as http:
        asyncio.get_running_loop().call_later(2, server.process.terminate)
        await asyncio.gather(*map(client, islice(cycle(cases), 32)))
    return {"outcomes": dict(outcomes), "exit_status": server.process.wait(60)}


def measure(version: Version, seconds: float) -> dict[str, object]:
    work = batches(debate_texts(), 64)
    command, env = [sys.executable, "-c", IN_PROCESS, version.model], os.environ | version.env
    expected = json.loads(subprocess.check_output(command, input=json.dumps(work), env=env, text=True))
    cases = list(zip(map(body_of, work), expected, strict=True))
    with version.server() as server:
        url = f"{server.url}/v1/score"
        before = asyncio.run(drive(url, work, clients=8, seconds=max(2, seconds / 12)))
        overload = asyncio.run(flood(server, cases, 10 * before.rate / 64, seconds))
        after = asyncio.run(drive(url, work, clients=8, seconds=max(2, seconds / 12)))
        sigterm = asyncio.run(stop_under_load(server, cases))
    return {"before": before.figures(), "ten_times_capacity": overload, "after": after.figures(), "sigterm": sigterm}


def main(seconds: float = 60, against: Against = None) -> None:
    if against:
        save("http_overload_against", {name: measure(one, seconds / 5) for name, one in versions(against).items()})
    else:
        save("http_overload", measure(Version(), seconds))


if __name__ == "__main__":
    typer.run(main)
