"""The real `checkworthy serve`, on a free loopback port.

with serve(api_keys="secret", models="default") as server:    # any setting, without CHECKWORTHY_
    server.client.post("/v1/score", json={"texts": [...]})    # an httpx.Client that sends the first key
    server.url, server.log(), server.metric(name, **labels), server.process
"""

import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

PROGRAMS = Path(sys.executable).parent
SERVE = (PROGRAMS / "checkworthy", "serve")
PATIENCE = 300


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    client: httpx.Client
    folder: Path
    """Holds the log, and the server's temporary folder `tmp`."""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def log(self):
        return (self.folder / "log").read_text()

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    def explainer(self):
        (found,) = helpers(self.workers()[0], "explainer")
        return found

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.client.get("/metrics").text)
        samples = (sample for family in families for sample in family.samples if sample.name == name)
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    @contextmanager
    def capped(self, megabytes, cpu_seconds):
        """The worker and its children may grow and compute this much. Past it they are killed, to spare the machine."""
        (worker,), done = self.workers(), Event()
        start = _usage(worker)

        def watch():
            while True:
                last = done.wait(0.05)
                memory, seconds = (now - before for now, before in zip(_usage(worker), start, strict=True))
                if memory > megabytes << 20 or seconds > cpu_seconds:
                    worker.kill()
                    raise AssertionError(f"The service took {memory >> 20} MB and {seconds:.1f} CPU seconds")
                if last:
                    return

        with ThreadPoolExecutor(1) as pool:
            watching = pool.submit(watch)
            try:
                yield
            finally:
                done.set()
                watching.result()

    def is_ready(self):
        assert self.process.poll() is None, f"The server exited:\n{self.log()}"
        with suppress(httpx.TransportError):
            return self.client.get("/readyz", timeout=5).status_code == 200


def helpers(worker, job):
    """A worker's child processes that do this job: `explainer` or `files`."""
    found = []
    for child in worker.children():
        with suppress(psutil.NoSuchProcess):
            found += [child] * (f"checkworthy-{job}" in child.cmdline())
    return found


def _usage(worker):
    memory = seconds = 0
    for process in [worker, *worker.children()]:
        with suppress(psutil.NoSuchProcess):
            memory += process.memory_info().rss
            seconds += sum(process.cpu_times()[:4])  # With those of children that have ended.
    return memory, seconds


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "Waited too long"
        time.sleep(0.05)
    return outcome


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(**settings):
    """This process's environment with only the given settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("CHECKWORTHY_")}
    return kept | {f"CHECKWORTHY_{name.upper()}": str(value) for name, value in settings.items()}


@contextmanager
def serve(*arguments, command=SERVE, env=None, cwd=None, wait=True, **settings):
    settings.setdefault("score_threads", 1)  # Threads that wait for each other crawl on a busy machine.
    port = free_port()
    key = str(settings.get("api_keys", "")).partition(",")[0]
    with TemporaryDirectory() as name, Path(name, "log").open("w") as log:
        folder = Path(name)
        (folder / "tmp").mkdir()
        process = subprocess.Popen(
            [*command, "--port", str(port), *arguments],
            env=environment(**settings) | {"TMPDIR": str(folder / "tmp")} | (env or {}),
            cwd=cwd or folder,
            stdout=log,
            stderr=log,
        )
        headers = {"x-api-key": key} if key else {}
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=PATIENCE, trust_env=False)
        server = Server(port, process, client, folder)
        try:
            wait_for(lambda: not wait or server.is_ready())
            yield server
        finally:
            client.close()
            _stop(process)


def _stop(process):
    if process.poll() is not None:
        return
    family = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(60)
    for member in [process, *family]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()
