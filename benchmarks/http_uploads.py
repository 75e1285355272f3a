"""An ordinary upload alone, and behind four slow ones.

The ordinary one is a whole debate, to be shortlisted. Each slow one is an archive of some megabytes, which is read for
seconds before it is refused for its number of sentences. Each round starts four new ones, at the worst moment.
"""

import asyncio
import statistics
import time

import aiohttp
import typer

from benchmarks.common import DEBATE, debate_texts, save
from benchmarks.http_load import Against, Version, versions
from tests.support.server import Server

SLOW_UPLOADS = 4
HEAD_START_SECONDS = 0.5


async def seconds_to_answer(server: Server, name: str, content: bytes, status: int) -> float:
    form, start = aiohttp.FormData(), time.perf_counter()
    form.add_field("file", content, filename=name)
    async with aiohttp.request("POST", f"{server.url}/v1/shortlist", data=form) as response:
        assert response.status == status, await response.text()
        await response.read()
    return time.perf_counter() - start


async def compare(server: Server, archive: bytes, rounds: int) -> dict[str, object]:
    ordinary = (server, DEBATE.name, DEBATE.read_bytes(), 200)
    alone = [await seconds_to_answer(*ordinary) for _ in range(rounds + 1)][1:]
    behind, still_running = [], []
    for _ in range(rounds):
        slow = [asyncio.create_task(seconds_to_answer(server, "all.txt", archive, 413)) for _ in range(SLOW_UPLOADS)]
        await asyncio.sleep(HEAD_START_SECONDS)
        behind.append(await seconds_to_answer(*ordinary))
        still_running.append(sum(not upload.done() for upload in slow))
        for upload in slow:
            upload.cancel()
        await asyncio.sleep(1)
    return {
        "alone_seconds": round(statistics.median(alone), 2),
        "behind_slow_uploads_seconds": [round(seconds, 2) for seconds in behind],
        "slow_uploads_still_running": still_running,
        "ratio_of_medians": round(statistics.median(behind) / statistics.median(alone), 1),
    }


def measure(version: Version, rounds: int) -> dict[str, object]:
    speech = "".join(f"SPEAKER {'ABCD'[number % 4]}: {text}\n" for number, text in enumerate(debate_texts())).encode()
    with version.server() as server:
        return asyncio.run(compare(server, speech * (10_000_000 // len(speech)), rounds))


def main(rounds: int = 3, against: Against = None) -> None:
    if against:
        save("http_uploads_against", {name: measure(one, rounds) for name, one in versions(against).items()})
    else:
        save("http_uploads", measure(Version(), rounds))


if __name__ == "__main__":
    typer.run(main)
