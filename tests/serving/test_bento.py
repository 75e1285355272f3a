"""A Bento that `bentoml build` made, served as on a desk's machine and as in BentoML's container image."""

import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest
import yaml
from support.browser import chromium, expect, visit
from support.fact_checks import example_index
from support.replies import CHAT, CLAIM, refusal, results
from support.server import PROGRAMS, environment, free_port, serve, wait_for

from checkworthy.artifacts.registry import SHIPPED

pytestmark = pytest.mark.system
ROOT = Path(__file__).parents[2]
SERVE_BENTO = (PROGRAMS / "bentoml", "serve", "checkworthy:test")
APIS = ["attribute", "explain", "match", "reduce", "score"]


def run(*command, env):
    return subprocess.run(command, cwd=ROOT, env=environment() | env, capture_output=True, text=True, timeout=300)


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    """A BentoML home with the Bento. A damaged version of its model is registered after the build."""
    env = {"BENTOML_HOME": str(tmp_path_factory.mktemp("home")), "BENTOML_DO_NOT_TRACK": "true"}
    register = (
        "import bentoml, shutil, sys\n"
        "with bentoml.models.create('checkworthy-desk') as model:\n"
        "    shutil.copytree(sys.argv[1], model.path, dirs_exist_ok=True)"
    )
    run(sys.executable, "-c", register, SHIPPED / "default", env=env).check_returncode()
    built = run(PROGRAMS / "bentoml", "build", "--version", "test", env=env)
    assert built.returncode == 0, built.stdout + built.stderr
    run(sys.executable, "-c", register, tmp_path_factory.mktemp("damaged"), env=env).check_returncode()
    return env


@pytest.fixture(scope="module")
def bento(env):
    return Path(env["BENTOML_HOME"], "bentos", "checkworthy", "test")


@pytest.fixture(scope="module")
def server(env, tmp_path_factory):
    settings = {"models": "default,checkworthy-desk", "fact_checks": example_index(tmp_path_factory.mktemp("desk"))}
    with serve(command=SERVE_BENTO, env=env, api_keys="key", **settings) as running:
        yield running


def test_the_bento_lists_its_routes_resources_and_timeout(bento):
    described = yaml.safe_load((bento / "bento.yaml").read_text())
    assert sorted(route["name"] for route in described["schema"]["routes"]) == APIS
    config = described["services"][0]["config"]
    assert config["resources"].keys() == {"cpu", "memory"}
    assert config["traffic"]["timeout"] == 720
    assert "onnxruntime" in (bento / "env" / "python" / "requirements.txt").read_text()
    assert {"/v1/score", "/v1/shortlist"} <= yaml.safe_load((bento / "apis" / "openapi.yaml").read_text())[
        "paths"
    ].keys()


def test_it_packs_registered_models_and_serves_the_version_it_was_built_with(server, bento):
    assert "checkworthy-desk:" in (bento / "bento.yaml").read_text()
    body = {"texts": [CLAIM], "model": "checkworthy-desk"}
    assert results(server.client.post("/v1/explain", json=body))[0]["attributions"]
    (worker,) = server.workers()
    assert {entry.laddr.ip for entry in worker.net_connections("inet")} == {"127.0.0.1"}
    assert Path(worker.cwd()).is_relative_to(bento)


def test_bentomls_own_client_gets_what_plain_http_gets(server):
    import bentoml

    texts = [CLAIM, CHAT]
    with bentoml.SyncHTTPClient(server.url, token="key", timeout=300) as client:
        for name in APIS:
            plain = server.client.post(f"/v1/{name}", json={"texts": texts, "threshold": 0.4})
            assert results(plain)[0]["flagged"]
            assert getattr(client, name)(texts=texts, threshold=0.4) == plain.json()
        assert client.score(texts)["results"][0]["flagged"]
        with pytest.raises(bentoml.exceptions.BentoMLException, match="unknown_model"):
            client.score(texts=texts, model="missing")


def test_the_interactive_docs_score_a_text_and_ask_no_other_host_for_anything(server):
    with chromium() as browser, visit(browser, server.url) as page:
        page.goto(f"{server.url}/docs")
        page.get_by_role("button", name="Authorize", exact=True).click()
        page.locator(".auth-container input").first.fill("key")
        page.get_by_role("button", name="Apply credentials").first.click()
        page.get_by_role("button", name="Close").first.click()
        page.locator("[data-path='/v1/score']").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"flagged": true')


def test_in_a_container_it_needs_keys_listens_on_every_address_and_replaces_a_dead_worker(env):
    env = env | {"BENTOML_CONTAINERIZED": "true"}
    without_keys = run(*SERVE_BENTO, "--port", str(free_port()), env=env)
    assert without_keys.returncode == 2
    assert "CHECKWORTHY_API_KEYS" in without_keys.stderr

    with serve(command=SERVE_BENTO, env=env, models="default", api_keys="key") as server:
        (worker,) = server.workers()
        listening = [entry.laddr for entry in worker.net_connections("inet") if entry.status == psutil.CONN_LISTEN]
        assert listening == [("0.0.0.0", server.port)]
        worker.kill()
        wait_for(lambda: server.log().count('"Ready"') == 2)
        body, pod = {"texts": [CLAIM]}, {"host": "checkworthy.newsroom.svc"}
        assert results(server.client.post("/v1/score", json=body, headers=pod))[0]["flagged"]
        refusal(httpx.post(f"{server.url}/v1/score", json=body, trust_env=False), 401, "unauthorized")
