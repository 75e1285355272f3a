"""Whether ten times the input takes about ten times as long: each format at 100 kB and at 1 MB."""

import json
import re
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.common import save
from checkworthy.transcripts import follow_transcript, parse_transcript

SAMPLE = (Path(__file__).parents[1] / "examples" / "debate.txt").read_text(encoding="utf-8").partition("\n\n")[2]
SENTENCES = parse_transcript(SAMPLE)
BARE = re.sub(r"[^\w ']", "", " ".join(sentence.text for sentence in SENTENCES).lower()) + " "
SIZES = (100_000, 1_000_000)


def cue(number: int, text: str) -> str:
    start, end = (f"{t // 3600:02d}:{t // 60 % 60:02d}:{t % 60:02d}.000" for t in (2 * number, 2 * number + 2))
    return f"{start} --> {end}\n{text}\n\n"


def inputs() -> dict[str, tuple[str, str]]:
    """For each case, its opening and the text that is repeated after it."""
    lines = re.findall(r"(?:\S+ ){1,6}", BARE)
    records = [{"start": s.index, "end": s.index + 1, "speaker": s.speaker, "text": s.text} for s in SENTENCES]
    return {
        "broadcast text": ("", SAMPLE),
        "prose on one line": ("", " ".join(sentence.text for sentence in SENTENCES) + " "),
        "no break or stop": ("", BARE),
        "no space either": ("", "x"),
        "unclosed brackets and quotes": ("", '(a "b [c: '),
        "tsv": ("speaker\ttext\n", "".join(f"{s.speaker}\t{s.text}\n" for s in SENTENCES)),
        "json lines": ("", "".join(json.dumps(record) + "\n" for record in records)),
        "webvtt": ("WEBVTT\n\n", "".join(cue(s.index, f"<v {s.speaker}>{s.text}") for s in SENTENCES)),
        "rolling captions": ("WEBVTT\n\n", "".join(cue(n, f"{lines[n - 1]}\n{lines[n]}") for n in range(len(lines)))),
    }


def measure(read: Callable[[str], object], opening: str, unit: str) -> dict[str, float]:
    """Processor seconds. The short input takes the best of three runs."""
    times = []
    for size in SIZES:
        text = opening + unit * (SIZES[0] // len(unit) * size // SIZES[0])
        runs = []
        for _ in range(3 if size == SIZES[0] else 1):
            began = time.process_time()
            read(text)
            runs.append(time.process_time() - began)
        times.append(min(runs))
    return {
        "seconds_100kB": round(times[0], 4),
        "seconds_1MB": round(times[1], 4),
        "ratio": round(times[1] / times[0], 1),
    }


def main() -> None:
    cases = inputs()
    figures = {name: measure(parse_transcript, *case) for name, case in cases.items()}
    figures["rolling captions, live"] = measure(
        lambda text: list(follow_transcript(text.split("\n"))), *cases["rolling captions"]
    )
    save("readers", {"cases": figures, "worst_ratio": max(figure["ratio"] for figure in figures.values())})


if __name__ == "__main__":
    main()
