"""The command's start-up time and peak memory."""

import os
import subprocess
import sys

from benchmarks import common


def main() -> None:
    # First, while this process is small: a child's peak memory counts what it was forked with.
    archive = common.DATA / "transcripts" / "debates_2020.csv"
    child = subprocess.Popen([*common.COMMAND, "score", archive, "--format", "jsonl"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0

    def run(command: list[str]) -> None:
        subprocess.run(command, input=b"Rents rose 40 percent since 2019.", stdout=subprocess.DEVNULL, check=True)

    start_up = common.seconds(lambda: run([*common.COMMAND, "score", "-"]), repeats=3)
    imports = common.seconds(
        lambda: run([sys.executable, "-c", "import torch; from transformers import pipeline"]), repeats=3
    )

    common.save(
        "scoring",
        {
            "start_up_seconds": {
                "score": round(start_up, 2),
                "imports": round(imports, 2),
                "ratio": round(start_up / imports, 2),
            },
            "peak_megabytes": round(usage.ru_maxrss * 1024 / 1e6),
        },
    )


if __name__ == "__main__":
    main()
