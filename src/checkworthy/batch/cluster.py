"""Scoring on Ray. Only this process reads and writes files, so the workers need no shared storage."""

import logging
import os
import secrets
import socket
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from checkworthy.artifacts.registry import shipped_names
from checkworthy.batch.scorer import Options, Outcome, Scorer
from checkworthy.errors import InputError, ModelError

CONNECT_SECONDS = 10


@contextmanager
def connect(address: str, device: str) -> Iterator[None]:
    """Join the Ray cluster at HOST:PORT, ray://HOST:PORT, `auto` (this node's) or `local` (one for this run)."""
    if not find_spec("ray"):
        raise InputError("--ray-address needs Ray. Install checkworthy with its `ray` extra.")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    settings: dict[str, Any] = {}
    starting: dict[str, str] = {}
    with ExitStack() as stack:
        if address == "local":
            home = stack.enter_context(TemporaryDirectory())
            settings = {"include_dashboard": False, "runtime_env": {"env_vars": {"HOME": str(Path.home())}}}
            starting = private_environment(Path(home))
        else:
            _knock(address)
        try:
            with _environment(starting):
                import ray

                ray.init(address, logging_level=logging.ERROR, **settings)
        except (OSError, RuntimeError, ValueError) as error:
            raise InputError(f"Cannot use the Ray cluster at {address}: {error}") from error
        stack.callback(ray.shutdown)
        if device == "cuda" and not ray.cluster_resources().get("GPU"):
            raise ModelError(f"CUDA was asked for, but the Ray cluster at {address} has no GPU.")
        yield


def private_environment(home: Path) -> dict[str, str]:
    """The environment in which Ray starts a cluster that keeps to loopback, with `home` as its home folder."""
    # Even with usage reports off, a head asks the cloud metadata addresses where it runs, unless it finds this file.
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    return {
        "HOME": str(home),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On Linux too, this makes 127.0.0.1 the node's address.
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }


def score(files: Iterable[tuple[str, bytes | str]], scorer: Scorer, device: str) -> Iterator[Outcome]:
    """One task to a file, each on one core or one GPU. Outcomes come in the order that they finish."""
    import ray

    gpus = int(device == "cuda")
    # max_calls=0 keeps a GPU worker, and so its model, from one task to the next.
    task = ray.remote(num_cpus=1, num_gpus=gpus, max_calls=0)(_score_file)
    index = scorer.options.fact_checks
    options = replace(
        scorer.options,
        model=_locate(scorer.options.model),
        reducer=_locate(scorer.options.reducer),
        fact_checks=index and str(Path(index).resolve()),
    )
    running: dict[Any, str] = {}

    def next_outcome() -> Outcome:
        (finished,), _ = ray.wait(list(running))
        name = running.pop(finished)
        try:
            return ray.get(finished)
        except ray.exceptions.RayTaskError as error:
            raise ModelError(f"A Ray worker cannot score: {error.cause}") from None
        except ray.exceptions.RayError as error:  # Ray has already tried it on other workers.
            return Outcome(name, error=f"Its Ray task was lost ({type(error).__name__}).")

    for name, data in files:
        running[task.remote(name, data, options, "cuda" if gpus else "cpu", scorer.recipe)] = name
        # Enough in flight to keep a growing cluster busy, without holding the archive in memory.
        while len(running) > 2 * ray.cluster_resources().get("GPU" if gpus else "CPU", 1):
            yield next_outcome()
    while running:
        yield next_outcome()


def _score_file(name: str, data: bytes | str, options: Options, device: str, recipe: str) -> Outcome:
    scorer = _worker_scorer(options, device, recipe)
    if scorer.recipe != recipe:
        raise ModelError("its model, its index of fact-checks or its checkworthy release differs from this machine's.")
    return scorer.score(name, data)


@lru_cache(maxsize=1)
def _worker_scorer(options: Options, device: str, _recipe: str) -> Scorer:
    """A worker that outlives a run loads again if the same path now holds another model or index."""
    return Scorer(options, device=device, threads=1)


def _locate(model: str | None) -> str | None:
    """A worker has another working directory, so a model folder goes by its full path."""
    folder = Path(model or "").expanduser()
    return str(folder.resolve()) if model and model not in shipped_names() and folder.is_dir() else model


def _knock(address: str) -> None:
    """Ray itself retries a wrong address for many minutes."""
    if address == "auto":
        return
    try:
        url = urlsplit(address if "://" in address else f"//{address}")
        port = url.port or {"ray": 10001}.get(url.scheme)
        if url.scheme not in ("", "ray") or not url.hostname or not port:
            raise ValueError("write HOST:PORT, ray://HOST:PORT, auto or local")
        socket.create_connection((url.hostname, port), CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Ray cluster at {address}: {error}.") from error


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update({name: before[name] for name in variables if name in before})
