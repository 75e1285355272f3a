"""The images that `.ci/run-images` built, each as its own user, with no network and a read-only root."""

import json
from copy import deepcopy
from types import SimpleNamespace

import pytest
from support.archive import CLAIM, SPEECH
from support.pods import ROOT, SECRETS, only, run_pod, tool
from support.server import PATIENCE, wait_for

from checkworthy.artifacts import registry

KEY = {"x-api-key": SECRETS["checkworthy-keys", "api-keys"]}
USERS = {"checkworthy:built": 10001, "checkworthy:bento": 1034}


@pytest.fixture(scope="module", params=USERS)
def built(request):
    container = tool("buildah", "from", "--pull-never", request.param).strip()
    try:
        config = json.loads(tool("buildah", "inspect", container))["Docker"]["config"]
        yield SimpleNamespace(name=request.param, root=tool("buildah", "mount", container).strip(), config=config)
    finally:
        tool("buildah", "rm", container)


@pytest.fixture(scope="module")
def pod(built, tmp_path_factory):
    spec = deepcopy(only("base", "Deployment")["spec"]["template"]["spec"])
    spec["securityContext"] |= dict.fromkeys(["runAsUser", "runAsGroup"], USERS[built.name])
    command = [*built.config["Entrypoint"], *(built.config["Cmd"] or ())]
    env = {"BENTOML_HOME": "/tmp/bentoml"} if built.name.endswith("bento") else {}
    with run_pod("base", spec, tmp_path_factory.mktemp("volumes"), command, env, built) as pod:
        wait_for(lambda: pod.passes(spec["containers"][0], "startupProbe"))
        yield pod


def test_it_runs_as_the_images_own_user_and_can_write_only_to_tmp(pod, built):
    assert pod.exec("id", "-u", built.config["User"].partition(":")[0]).stdout == f"{USERS[built.name]}\n"
    assert pod.first_process.uids().real == USERS[built.name]
    writable = pod.exec("find", "/", "-maxdepth", "3", "-type", "d", "-writable", "-prune").stdout.split()
    assert {path for path in writable if not path.startswith("/proc")} == {"/tmp", "/dev/shm"}
    assert pod.exec("cat", "/proc/net/route").stdout.count("\n") == 1  # A header, and no route out.
    if check := built.config.get("Healthcheck"):
        assert pod.exec(*check["Test"][1:]).returncode == 0


def test_it_shortlists_explains_exports_and_shows_the_page(pod):
    assert pod.request("POST", 3000, "/v1/score", json={"texts": [CLAIM]}).status_code == 401
    upload = {"files": {"file": (ROOT / "examples/debate.txt").read_bytes()}, "data": {"top": 2, "explain": True}}
    reply = pod.request("POST", 3000, "/v1/shortlist", headers=KEY, **upload).raise_for_status().json()
    assert [bool(entry["speaker"] and entry["attributions"]) for entry in reply["results"]] == [True, True]
    assert pod.request("POST", 3000, "/v1/export", json=reply | {"format": "xlsx"}, headers=KEY).content[:2] == b"PK"
    assert "<html" in pod.request("GET", 3000, "/").text


def test_its_commands_run_with_every_model_that_it_carries(pod, built):
    if built.name.endswith("bento"):
        pytest.skip("a Bento's image only serves")
    fetched = pod.exec("ls", "/opt/hub/hub").stdout.replace("--", "/").split()
    one_for_each_base = {f"models/{info.base_model}": info.name for info in reversed(registry.shipped())}
    carried = [one_for_each_base[base] for base in fetched if base.startswith("models/")]
    rows = "".join(f"{CLAIM} {number},1\nThank you {number}.,0\n" for number in range(6))
    script = 'printf %s "$1" > /tmp/a.txt && printf %s "$2" > /tmp/a.csv && checkworthy evaluate /tmp/a.csv'
    script += "".join(f" && checkworthy shortlist /tmp/a.txt --model {model}" for model in ["default", *carried])
    done = pod.exec("sh", "-c", script, "sh", SPEECH, f"text,label\n{rows}")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Rents") > len(carried)


def test_it_stops_on_sigterm(pod):
    pod.first_process.terminate()
    assert pod.process.wait(PATIENCE) == 0, pod.log()
