"""Where the scripts read and write, and how they skip what is finished."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from checkworthy.finetune.recipe import Recipe

ROOT = Path(__file__).parent
DATA = Path(os.environ.get("CHECKWORTHY_DATA", "data"))
RUNS = Path(os.environ.get("CHECKWORTHY_RUNS", "runs"))
"""Checkpoints, reduced data and each run's scores. They hold the data sets' text, so they stay out of git."""
RESULTS = ROOT / "results"
DOCS = ROOT.parent / "docs"


def recipe(name: str) -> Recipe:
    return Recipe.read(ROOT / "recipes" / f"{name}.toml")


def stage(path: Path, compute: Callable[[], Any]) -> Any:
    """What `compute` gives, unless an earlier run left it at `path`."""
    if not path.exists():
        write_json(path, compute(), indent=None)
    return read_json(path)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any, indent: int | None = 1) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    rounded = json.loads(json.dumps(value), parse_float=lambda number: round(float(number), 6))
    partial.write_text(json.dumps(rounded, indent=indent, ensure_ascii=False) + "\n", encoding="utf-8")
    partial.replace(path)


def render(template: Path, page: Path, **values: Any) -> None:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    page.write_text(environment.from_string(template.read_text(encoding="utf-8")).render(values), encoding="utf-8")
