"""Runs the benchmarks of docs/performance.md, each in a process of its own, and writes that page from their results."""

import compileall
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

import checkworthy
from benchmarks.common import RESULTS
from training import workspace

PARTS = (
    *("features", "scoring", "explaining", "unpunctuated"),
    *("http_throughput", "http_isolation", "http_uploads", "http_overload"),
)


def write_page(docs: Path) -> None:
    results = {part: workspace.read_json(RESULTS / f"{part}.json") for part in PARTS}
    workspace.render(Path(__file__).with_suffix(".md.j2"), docs / "performance.md", **results)


def main(parts: Annotated[list[str] | None, typer.Argument(help=f"Some of {', '.join(PARTS)}.")] = None) -> None:
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"There is no part named {', '.join(sorted(unknown))}.")
    compileall.compile_dir(Path(checkworthy.__file__).parent, quiet=1)  # As pip does on installing.
    failed = [
        part for part in parts or PARTS if subprocess.run([sys.executable, "-m", f"benchmarks.{part}"]).returncode
    ]
    if failed:
        raise SystemExit(f"The page is not written. Run these again: {' '.join(failed)}")
    write_page(workspace.DOCS)


if __name__ == "__main__":
    typer.run(main)
