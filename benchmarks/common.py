"""What the benchmarks share: the workload, the baseline, and where results go."""

import json
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from checkworthy import read_transcript

DATA = Path(os.environ.get("CHECKWORTHY_DATA", "data"))
DEBATE = DATA / "transcripts" / "20190912_democratic_debate.tsv"
RESULTS = Path(__file__).parent / "results"
BASELINE_MODEL = "google-bert/bert-base-uncased"
XLM_R = "FacebookAI/xlm-roberta-base"
COMMAND = [sys.executable, "-m", "checkworthy"]

_Value = TypeVar("_Value")


def debate_texts() -> list[str]:
    return [sentence.text for sentence in read_transcript(DEBATE)]


def baseline_pipeline(model: str = BASELINE_MODEL) -> Any:
    """What most users would write. Its speed does not depend on how the classification head was trained."""
    from transformers import pipeline

    return pipeline("text-classification", model=model, batch_size=32, device="cpu")


def timed(work: Callable[[], _Value]) -> tuple[float, _Value]:
    start = time.perf_counter()
    value = work()
    return time.perf_counter() - start, value


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median of `repeats` runs."""
    return statistics.median(timed(work)[0] for _ in range(repeats))


def compared(count: int, ours: float, plain: float) -> dict[str, float]:
    each = {"ours_ms": round(ours / count * 1000, 1), "plain_ms": round(plain / count * 1000, 1)}
    return {"sentences": count, **each, "ratio": round(plain / ours, 1)}


def save(name: str, figures: dict[str, Any]) -> None:
    """Print the figures and write them to results/<name>.json with the machine they came from."""
    record = {"machine": {"processor": _processor(), "cores": os.cpu_count()}, **figures}
    text = json.dumps(record, indent=2)
    path = RESULTS / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")
    print(text)


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    if not cpuinfo.exists():
        return platform.processor()
    lines = cpuinfo.read_text().splitlines()
    fields = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    extensions = [flag for flag in ("avx2", "avx512f", "avx512_vnni") if flag in fields.get("flags", "").split()]
    return " ".join([fields.get("model name", platform.machine()), *extensions])
