"""The entry point of `bentoml serve` and `bentoml build`."""

import tomllib
from pathlib import Path

from bentoml.images import Image

from checkworthy.serving.service import service

project = tomllib.loads(Path(__file__).with_name("pyproject.toml").read_text(encoding="utf-8"))["project"]
service.image = Image(lock_python_packages=False).python_packages(*project["dependencies"])
service.pack_registered_models()
