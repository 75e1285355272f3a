"""What the HTTP benchmarks share: closed-loop clients for a server that they started on loopback.

With `--against CHECKOUT`, a benchmark runs this checkout's service and that one's in turn, both with that one's
`default` model so that only the code differs, and writes results/<name>_against.json.
"""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Annotated, NamedTuple

import aiohttp
import numpy as np
import typer

from tests.support.server import Server, serve

Against = Annotated[Path | None, typer.Option(exists=True, file_okay=False, help="Another checkout to compare with.")]


class Version(NamedTuple):
    """A checkout's code, and the model to run with it."""

    root: Path = Path(__file__).parents[1]
    model: str = "default"

    @property
    def env(self) -> dict[str, str]:
        return {"PYTHONPATH": str(self.root / "src")}

    def server(self) -> AbstractContextManager[Server]:
        """`checkworthy serve` as users run it: an empty setting undoes the tests' single thread."""
        return serve(env=self.env, models=self.model, score_threads="")


def versions(against: Path) -> dict[str, Version]:
    """This checkout and the other, each with the other's default model."""
    (model,) = against.resolve().glob("src/checkworthy/*/shipped/default")
    return {"this": Version(model=str(model)), "other": Version(against.resolve(), str(model))}


@dataclass
class Tally:
    seconds: float = 0.0
    texts: int = 0
    latencies: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)

    @property
    def rate(self) -> float:
        return self.texts / self.seconds

    def figures(self) -> dict[str, object]:
        p50, p99 = np.percentile(self.latencies, [50, 99]) * 1000
        return {
            "sentences_per_second": round(self.rate, 1),
            "p50_ms": round(p50, 2),
            "p99_ms": round(p99, 2),
            "replies_by_status": dict(self.statuses),
        }


def batches(texts: Sequence[str], size: int) -> list[Sequence[str]]:
    return [texts[start : start + size] for start in range(0, len(texts) - size + 1, size)]


def body_of(batch: Sequence[str]) -> bytes:
    return json.dumps({"texts": batch}).encode()


def session() -> aiohttp.ClientSession:
    # The client is the one to close an idle connection, whichever version serves.
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    return aiohttp.ClientSession(connector=connector, headers={"content-type": "application/json"})


async def drive(url: str, work: Sequence[Sequence[str]], *, clients: int, seconds: float) -> Tally:
    """Each client sends its next batch as soon as it has the last one's answer."""
    bodies: Iterator[tuple[int, bytes]] = cycle([(len(batch), body_of(batch)) for batch in work])
    tally, start = Tally(), time.perf_counter()

    async def client(http: aiohttp.ClientSession) -> None:
        while (sent := time.perf_counter()) < start + seconds:
            size, body = next(bodies)
            async with http.post(url, data=body) as response:
                await response.read()
            tally.statuses[response.status] += 1
            if response.ok:
                tally.texts += size
                tally.latencies.append(time.perf_counter() - sent)

    async with session() as http:
        await asyncio.gather(*(client(http) for _ in range(clients)))
    tally.seconds = time.perf_counter() - start
    return tally
