import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support.replies import CLAIM, refusal, results
from support.server import PROGRAMS, SERVE, environment, free_port, has_ended, helpers, serve, wait_for

from checkworthy.cli.serve import serve as serve_command
from checkworthy.errors import InputError

ROOT = Path(__file__).parents[2]
BENTOML = PROGRAMS / "bentoml"
UNASSIGNED = "192.0.2.1"  # Kept for documentation, so it could not be bound even if the guard failed.


def run(*command, cwd=None, env=None, **settings):
    env = environment(**settings) | (env or {})
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["--host", UNASSIGNED], {}, "CHECKWORTHY_API_KEYS"),
        (["--host", UNASSIGNED], {"api_keys": " , "}, "CHECKWORTHY_API_KEYS"),
        (["--host", "desk"], {"api_keys": "key"}, "IP address"),
        ([], {"workers": "many"}, "CHECKWORTHY_WORKERS"),
        (["--model", "missing"], {}, "missing"),
        (["--model", "bilstm", "--fact-checks", "no-index"], {}, "no-index"),
    ],
)
def test_a_start_that_cannot_work_exits_with_its_cause(arguments, settings, cause):
    outcome = run(*SERVE, "--port", str(free_port()), *arguments, **settings)
    assert outcome.returncode == 2
    assert cause in outcome.stderr
    assert "Traceback" not in outcome.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run(*SERVE, "--port", str(taken.getsockname()[1]))
    assert outcome.returncode == 2
    assert "already in use" in outcome.stderr


def test_another_platform_is_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(InputError, match="Linux and macOS"):
        serve_command()


def test_a_worker_whose_supervisor_is_killed_while_it_loads_frees_the_port():
    def started():
        with suppress(psutil.NoSuchProcess):
            return [one for one in server.workers() if "--worker-id" in one.cmdline()]

    with serve(models="default", wait=False) as server:
        (worker,) = wait_for(started)
        family = [worker, *wait_for(worker.children)]
        server.process.kill()
        try:
            wait_for(lambda: all(map(has_ended, family)))
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        assert '"Ready"' not in server.log()
        socket.create_server(("127.0.0.1", server.port)).close()


def test_without_explanations_no_process_is_started_for_them():
    with serve(models="default", explanations="false") as server:
        assert not helpers(server.workers()[0], "explainer")
        assert server.client.get("/v1/models").json()["explanations"] is False
        assert results(server.client.post("/v1/shortlist", json={"text": CLAIM}))[0]["quote"]
        for route, body in [("reduce", {"texts": [CLAIM]}), ("transcripts", {"text": CLAIM, "explain": True})]:
            response = server.client.post(f"/v1/{route}", json=body)
            assert "CHECKWORTHY_EXPLANATIONS" in refusal(response, 422, "no_explanations")


def test_bentoml_serve_keeps_the_rule_on_keys_and_reports_no_usage(tmp_path):
    # With the debugging variable, BentoML prints a usage report where it would send one.
    env = {"BENTOML_HOME": str(tmp_path), "BENTOML_DO_NOT_TRACK": "false", "__BENTOML_DEBUG_USAGE": "true"}
    outcome = run(BENTOML, "serve", "--host", UNASSIGNED, cwd=ROOT, env=env)
    assert outcome.returncode == 2
    assert "CHECKWORTHY_API_KEYS" in outcome.stderr
    assert "Tracking Payload" not in outcome.stdout + outcome.stderr
