import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support.replies import CLAIM, results
from support.server import PROGRAMS, SERVE, environment, free_port, serve

from checkworthy.artifacts.registry import SHIPPED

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


def test_bentoml_serve_keeps_the_rule_on_keys_and_reports_no_usage(tmp_path):
    # With the debugging variable, BentoML prints a usage report where it would send one.
    env = {"BENTOML_HOME": str(tmp_path), "BENTOML_DO_NOT_TRACK": "false", "__BENTOML_DEBUG_USAGE": "true"}
    outcome = run(BENTOML, "serve", "--host", UNASSIGNED, cwd=ROOT, env=env)
    assert outcome.returncode == 2
    assert "CHECKWORTHY_API_KEYS" in outcome.stderr
    assert "Tracking Payload" not in outcome.stdout + outcome.stderr


@pytest.mark.system
def test_a_bento_packs_registered_models_and_serves_the_version_it_was_built_with(tmp_path):
    env = {"BENTOML_HOME": str(tmp_path / "home"), "BENTOML_DO_NOT_TRACK": "true"}

    def register(folder):
        program = (
            "import bentoml, shutil, sys\n"
            "with bentoml.models.create('checkworthy-desk') as model:\n"
            "    shutil.copytree(sys.argv[1], model.path, dirs_exist_ok=True)"
        )
        run(sys.executable, "-c", program, folder, env=env).check_returncode()

    register(SHIPPED / "default")
    built = run(BENTOML, "build", "--version", "test", cwd=ROOT, env=env)
    assert built.returncode == 0, built.stdout + built.stderr
    bento = tmp_path / "home" / "bentos" / "checkworthy" / "test"
    assert "checkworthy-desk:" in (bento / "bento.yaml").read_text()
    assert "onnxruntime" in (bento / "env" / "python" / "requirements.txt").read_text()
    assert "/v1/score" in (bento / "apis" / "openapi.yaml").read_text()
    (tmp_path / "damaged").mkdir()
    register(tmp_path / "damaged")

    with serve(command=(BENTOML, "serve", "checkworthy:test"), env=env, models="default,checkworthy-desk") as server:
        body = {"texts": [CLAIM], "model": "checkworthy-desk"}
        assert results(server.client.post("/v1/explain", json=body))[0]["attributions"]
        (worker,) = server.workers()
        assert {entry.laddr.ip for entry in worker.net_connections("inet")} == {"127.0.0.1"}
        assert Path(worker.cwd()).is_relative_to(bento)
