"""Whether ten times the input takes about ten times as long: each format at 100 kB and at 1 MB.

Files that are small for the work that they could cause are read too, at two sizes, under a cap on memory.
"""

import json
import os
import re
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from itertools import cycle, islice, product
from pathlib import Path

from benchmarks.common import save
from benchmarks.speakers.writers import WRITERS, Turn
from checkworthy.transcripts import follow_transcript, parse_transcript
from tests.support.transcripts import pdf

SAMPLE = (Path(__file__).parents[1] / "examples" / "debate.txt").read_text(encoding="utf-8").partition("\n\n")[2]
SENTENCES = parse_transcript(SAMPLE)
BARE = re.sub(r"[^\w ']", "", " ".join(sentence.text for sentence in SENTENCES).lower()) + " "
SIZES = (100_000, 1_000_000)
CAPPED_READER = """
import json, resource, sys, time
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
from checkworthy.transcripts import follow_transcript, parse_transcript
parse_transcript("<html>Rents rose.</html>")
data, began = sys.stdin.buffer.read(), time.process_time()
live = "live" in sys.argv[1]
sentences = sum(1 for _ in (follow_transcript(data.decode().split("\\n")) if live else parse_transcript(data)))
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) // 1024
print(json.dumps({"sentences": sentences, "seconds": round(time.process_time() - began, 3), "peak_mb": peak}))
"""


def cue(number: int, text: str) -> str:
    start, end = (f"{t // 3600:02d}:{t // 60 % 60:02d}:{t % 60:02d}.000" for t in (2 * number, 2 * number + 2))
    return f"{start} --> {end}\n{text}\n\n"


def inputs() -> dict[str, tuple[str, str]]:
    """For each case, its opening and the text that is repeated after it. What follows a `\\0` closes the file."""
    lines = re.findall(r"(?:\S+ ){1,6}", BARE)
    records = [{"start": s.index, "end": s.index + 1, "speaker": s.speaker, "text": s.text} for s in SENTENCES]
    turns = [Turn("Ana", s.speaker.split()[-1].title(), s.index % 3, False, (s.text,), s.index) for s in SENTENCES]
    messages = [{"type": "message", "date": "2024-03-14", "from": s.speaker, "text": s.text} for s in SENTENCES]
    words = ",".join(json.dumps({"word": word, "start": 1, "end": 2}) for word in SENTENCES[0].text.split())
    return {
        "broadcast text": ("", SAMPLE),
        "broadcast text on one line": ("", " ".join(SAMPLE.split()) + " "),
        **{name: ("", WRITERS[name].write(turns) + "\n") for name in ("Congressional Record", "UK Hansard", "court")},
        "web page": ("<html><body>", "".join(f"<p>{s.speaker}: {s.text}</p>" for s in SENTENCES)),
        "ttml": ("<tt><body><div>\0</div></body></tt>", "".join(f'<p begin="1s">{s.text}</p>' for s in SENTENCES)),
        "sami": ("<SAMI><BODY>", "".join(f"<SYNC Start=1><P>{s.text}" for s in SENTENCES)),
        "scc": ("Scenarist_SCC V1.0\n\n", "00:00:01:00\t94ae 9420 9470 5761 67e5 7320 64e9 6420 6eef f4ae 942f\n\n"),
        "speech-to-text json": (
            '{"results": {"channels": [{"alternatives": [{"words": [\0' + words + "]}]}]}}",
            words + ",",
        ),
        "whatsapp": ("", "".join(f"14/03/24, 09:02 - {s.speaker}: {s.text}\n" for s in SENTENCES)),
        "telegram": ('{"messages": [\0{}]}', "".join(json.dumps(message) + "," for message in messages)),
        "parlamint": ("<TEI>\0</TEI>", "".join(f'<u who="#AnaMoreno"><seg>{s.text}</seg></u>' for s in SENTENCES)),
        "prose on one line": ("", " ".join(sentence.text for sentence in SENTENCES) + " "),
        "no break or stop": ("", BARE),
        "no space either": ("", "x"),
        "unclosed brackets and quotes": ("", '(a "b [c: '),
        "tsv": ("speaker\ttext\n", "".join(f"{s.speaker}\t{s.text}\n" for s in SENTENCES)),
        "json lines": ("", "".join(json.dumps(record) + "\n" for record in records)),
        "webvtt": ("WEBVTT\n\n", "".join(cue(s.index, f"<v {s.speaker}>{s.text}") for s in SENTENCES)),
        "rolling captions": ("WEBVTT\n\n", "".join(cue(n, f"{lines[n - 1]}\n{lines[n]}") for n in range(len(lines)))),
    }


def awkward(times: int) -> dict[str, str]:
    """Shapes that cost a careless reader the square of their size, or worse."""
    page = "Content-Type: text/html\n\n<p>Rents rose.</p>"
    related = 'Content-Type: multipart/related; boundary="b{}"'.format
    agent = f'<head><agent id="a"><name>{"N" * 60_000 * times}</name></agent></head>'
    names = ("".join(letters).title() for letters in product("aeioubdklmnrst", repeat=4))
    return {
        "live feed with many speakers": "".join(f"Ana {name}o: Rents rose.\n" for name in islice(names, 2000 * times)),
        "nested divs around line breaks": "<html>" + "<div>" * 2000 + "Rents rose." + "<br>" * 60_000 * times,
        "scc painted on": "Scenarist_SCC V1.0\n\n" + "00:00:01:00\t9429 52e5 6ef4 7320 f2ef 73e5 ae20\n" * 2000 * times,
        "mhtml with a long header": f"MIME-Version: 1.0\n{related(0)}"
        + ";\n a=b" * 20_000 * times
        + f"\n\n--b0\n{page}",
        "nested mhtml": "MIME-Version: 1.0\n"
        + "".join(f"{related(n)}\n\n--b{n}\n" for n in range(1100 * times))
        + page,
        "ttml with repeated agents": f'<tt>{agent}<body><p agent="{"a " * 30_000 * times}">Rents rose.</p></body></tt>',
    }


def measure_awkward() -> dict[str, dict[str, object]]:
    """Each in a process of its own, which fails past the cap."""
    figures: dict[str, dict[str, object]] = {}
    for times in (1, 10):
        for name, text in awkward(times).items():
            command = [sys.executable, "-c", CAPPED_READER, name]
            done = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)
            figures.setdefault(name, {})[f"times_{times}"] = {"kB": len(text) // 1000, **json.loads(done.stdout)}
    return figures


def measure(read: Callable[[str], object], opening: str, unit: str) -> dict[str, float]:
    """Processor seconds. The short input takes the best of three runs."""
    times = []
    head, _, tail = opening.partition("\0")
    for size in SIZES:
        text = head + unit * (SIZES[0] // len(unit) * size // SIZES[0]) + tail
        runs = []
        for _ in range(3 if size == SIZES[0] else 1):
            began = processor_time()
            read(text)
            runs.append(processor_time() - began)
        times.append(min(runs))
    return {
        "seconds_100kB": round(times[0], 4),
        "seconds_1MB": round(times[1], 4),
        "ratio": round(times[1] / times[0], 1),
    }


def measure_pdf() -> dict[str, float]:
    """Of that much text, in pages of 40 lines. The time includes that of PDFium's process."""
    lines = textwrap.wrap(SAMPLE.encode("ascii", "ignore").decode(), 90)

    def read(text: str) -> object:
        endless = cycle(lines)
        return parse_transcript(pdf(*(list(islice(endless, 40)) for _ in range(len(text) // 100_000 * 28))))

    return measure(read, "", "x")


def processor_time() -> float:
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def main() -> None:
    cases = inputs()
    figures = {name: measure(parse_transcript, *case) for name, case in cases.items()}
    figures["rolling captions, live"] = measure(
        lambda text: list(follow_transcript(text.split("\n"))), *cases["rolling captions"]
    )
    figures["pdf"] = measure_pdf()
    worst = max(figure["ratio"] for figure in figures.values())
    save("readers", {"cases": figures, "worst_ratio": worst, "awkward": measure_awkward()})


if __name__ == "__main__":
    main()
