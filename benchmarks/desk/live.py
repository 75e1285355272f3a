"""A debate replayed at ten times its pace to 20 event streams, with the service killed and restarted half-way.

    python -m benchmarks.desk.live [--minutes 3] [--desk postgresql://...]

It is sent as captions are, a short line at a time. A sentence's delay runs from the sending of the piece with its last
word to the arrival of its event, at each stream. The replay pauses while the service is down, and the sentences that
straddle that pause are counted but not timed. Without --minutes, the whole debate takes about 20 minutes.
"""

import argparse
import statistics
import textwrap
import threading
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import accumulate, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.common import DEBATE, save
from checkworthy import read_transcript
from checkworthy.desk import Desk
from tests.support.newsroom import Stream, kill
from tests.support.server import Server, serve, wait_for

STREAMS = 20
WORDS_A_SECOND = 10 * 150 / 60
LINE_CHARS = 42
RESENT = 3


def lines(minutes: float | None) -> Iterator[tuple[str, str]]:
    """Each piece, and the speech in it."""
    words = 0
    for speaker, turn in groupby(read_transcript(DEBATE), key=lambda sentence: sentence.speaker):
        wrapped = textwrap.wrap(" ".join(one.text for one in turn), LINE_CHARS, break_on_hyphens=False)
        for place, line in enumerate(wrapped):
            yield (line if place else f"\n{speaker}: {line}"), line
            words += len(line.split())
        if minutes and words > minutes * 60 * WORDS_A_SECOND:
            return


def letters(text: str) -> int:
    return sum(map(str.isalnum, text))


class Listener:
    """One member's page."""

    def __init__(self) -> None:
        self.last_event, self.ended = 0, False
        self.heard: list[tuple[float, dict[str, Any]]] = []

    def listen(self, stream: Stream) -> None:
        for self.last_event, kind, data in iter(stream.next, None):
            self.heard += (
                [(time.perf_counter(), sentence) for sentence in data["sentences"]] if kind == "sentences" else []
            )
            self.ended |= kind == "transcript" and not data["live"]


def replay(server: Server, key: str, pieces: list[tuple[str, str]], numbers: range, sent: dict[int, float]) -> str:
    headers = {"x-api-key": key}
    feed = server.client.post("/v1/desk/live", json={"feed": "debate"}, headers=headers).json()["id"]
    due = time.perf_counter()
    for number in numbers:
        text, speech = pieces[number - 1]
        due += len(speech.split()) / WORDS_A_SECOND
        time.sleep(max(due - time.perf_counter(), 0))
        sent.setdefault(number, due)  # So a sender that has fallen behind counts against the service.
        piece = {"number": number, "text": text, "final": number == len(pieces)}
        server.client.post(f"/v1/desk/live/{feed}", json=piece, headers=headers).raise_for_status()
    return feed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float)
    parser.add_argument("--desk", help="An empty one. By default, a new SQLite file.")
    asked = parser.parse_args()
    pieces, listeners = list(lines(asked.minutes)), [Listener() for _ in range(STREAMS)]
    half, sent = len(pieces) // 2, dict[int, float]()
    with TemporaryDirectory() as folder, Desk(location := asked.desk or str(Path(folder, "desk.db"))) as desk:
        key = desk.invite("Captioner")
        for numbers in (range(1, half + 1), range(half + 1 - RESENT, len(pieces) + 1)):
            with serve("--desk", location, models="default", explanations="false") as server, ExitStack() as stack:
                threads, restarted = [], time.perf_counter()
                for listener in listeners:
                    stream = stack.enter_context(Stream(server.url, key, listener.last_event))
                    threads.append(threading.Thread(target=listener.listen, args=(stream,)))
                    threads[-1].start()
                feed = replay(server, key, pieces, numbers, sent)
                wait_for(lambda: len(sent) == half or all(listener.ended for listener in listeners))
                kill(server)
                for thread in threads:
                    thread.join()
        stored = desk.transcript(feed).sentences

    ends = list(accumulate(letters(speech) for _, speech in pieces))
    ending = [bisect_left(ends, end) + 1 for end in accumulate(letters(one.text) for one in stored)]
    delays = sorted(
        (sent[number], at - sent[number])
        for listener in listeners
        for at, sentence in listener.heard
        if not ((number := ending[sentence["index"]]) <= half and at > restarted)
    )

    def summary(since: float, until: float) -> dict[str, float]:
        some = [delay for when, delay in delays if since <= when <= until]
        cuts = statistics.quantiles(some, n=100)
        return {
            "median_ms": round(1000 * cuts[49]),
            "p95_ms": round(1000 * cuts[94]),
            "most_ms": round(1000 * max(some)),
        }

    first, last = delays[0][0], delays[-1][0]
    whole = [[sentence["index"] for _, sentence in one.heard] == list(range(len(stored))) for one in listeners]
    figures = {
        "database": "postgres" if "://" in location else "sqlite",
        "pieces": len(pieces),
        "sentences": len(stored),
    }
    figures |= {"minutes": round(sum(len(speech.split()) for _, speech in pieces) / WORDS_A_SECOND / 60, 1)}
    figures |= {"letters_sent": ends[-1], "letters_stored": sum(letters(one.text) for one in stored)}
    figures |= {"streams_with_every_sentence_once": sum(whole), "all": summary(first, last)}
    save("desk_live", figures | {"first_minute": summary(first, first + 60), "last_minute": summary(last - 60, last)})


if __name__ == "__main__":
    main()
