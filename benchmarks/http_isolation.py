"""Scoring latency alone, and while explanations keep their runner busy."""

import asyncio

import numpy as np
import typer

from benchmarks.common import debate_texts, save
from benchmarks.http_load import batches, default_server, drive


async def compare(url: str, texts: list[str], clients: int, seconds: float) -> dict[str, object]:
    singles = batches(texts, 1)
    alone = await drive(f"{url}/v1/score", singles, clients=clients, seconds=seconds)
    explaining = asyncio.create_task(drive(f"{url}/v1/explain", batches(texts, 4), clients=16, seconds=seconds + 1))
    await asyncio.sleep(1)
    beside = await drive(f"{url}/v1/score", singles, clients=clients, seconds=seconds)
    return {
        "scoring_alone": alone.figures(),
        "scoring_beside_explanations": beside.figures(),
        "explanations": (await explaining).figures(),
        "p99_ratio": round(np.percentile(beside.latencies, 99) / np.percentile(alone.latencies, 99), 2),
    }


def main(seconds: float = 10) -> None:
    texts = debate_texts()
    with default_server() as server:
        figures = {f"{n}_scoring_clients": asyncio.run(compare(server.url, texts, n, seconds)) for n in (1, 8)}
    save("http_isolation", figures)


if __name__ == "__main__":
    typer.run(main)
