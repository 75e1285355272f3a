"""The manifests' own commands, environments and probes, under the manifests' own restrictions."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families
from support.archive import CLAIM, SPEECH, plant, rows
from support.fact_checks import example_index
from support.monitoring import OVERLAY, alerts, dashboard_queries
from support.pods import SECRETS, image, only, run_pod
from support.server import PATIENCE, wait_for

pytestmark = pytest.mark.system

FOLDER = "overlays/fact-checks"
KEY = {"x-api-key": SECRETS["checkworthy-keys", "api-keys"]}


@pytest.fixture(scope="module")
def spec():
    return only(FOLDER, "Deployment")["spec"]["template"]["spec"]


@pytest.fixture(scope="module")
def pod(spec, tmp_path_factory):
    volumes = tmp_path_factory.mktemp("volumes")
    example_index(volumes / "fact-checks")
    with run_pod(FOLDER, spec, volumes) as pod:
        wait_for(lambda: pod.passes(spec["containers"][0], "startupProbe"))
        yield pod


def post(pod, path, headers=KEY):
    return pod.request("POST", 3000, path, json={"texts": [CLAIM, "Thank you."]}, headers=headers)


def test_the_sandbox_is_as_strict_as_the_manifest(pod):
    assert pod.first_process.uids().real == 10001
    writable = pod.exec("find", "/", "-maxdepth", "3", "-type", "d", "-writable", "-prune").stdout.split()
    assert {path for path in writable if not path.startswith("/proc")} == {"/tmp", "/dev/shm"}
    assert pod.exec("cat", "/proc/net/route").stdout.count("\n") == 1  # A header, and no route out.


def test_the_probes_and_the_images_health_check_pass_without_a_key(pod, spec):
    assert pod.passes(spec["containers"][0], "readinessProbe")
    assert pod.passes(spec["containers"][0], "livenessProbe")
    assert pod.exec(*image("HEALTHCHECK")).returncode == 0


def test_it_scores_and_explains_for_the_secrets_key_only(pod):
    assert post(pod, "/v1/score", headers={}).status_code == 401
    claim, thanks = post(pod, "/v1/attribute").json()["results"]
    assert (claim["flagged"], thanks["flagged"]) == (True, False)
    assert claim["attributions"][0]["text"] == "Rents"


def test_it_matches_against_the_mounted_index(pod):
    claim, _ = post(pod, "/v1/match").json()["results"]
    assert len(claim["fact_checks"]) == 5


def test_alerts_and_dashboard_use_only_what_is_exported(pod):
    monitor, service = only(OVERLAY, "ServiceMonitor")["spec"], only(OVERLAY, "Service")
    (endpoint,) = monitor["endpoints"]
    assert monitor["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    assert endpoint["port"] == service["spec"]["ports"][0]["name"]

    post(pod, "/v1/score").raise_for_status()
    families = text_string_to_metric_families(pod.request("GET", 3000, endpoint["path"]).text)
    scraped = {"job": service["metadata"]["name"], "namespace": "$namespace"}
    exported = [(sample.name, sample.labels | scraped) for family in families for sample in family.samples]
    exported.append(("up", scraped))
    for query in [*(rule["expr"] for rule in alerts()), *dashboard_queries()]:
        selectors = re.findall(r"\b(checkworthy_\w+|up)\b(?:\{(.*?)\})?", query)
        grouping = {label for labels in re.findall(r"by \((.*?)\)", query) for label in labels.split(", ")}
        assert selectors, query
        for metric, matchers in selectors:
            series = [labels for name, labels in exported if name == metric]
            assert series, metric
            assert grouping <= set(series[0]), query
            for label, operator, wanted in re.findall(r'(\w+)(=~?)"(.*?)"', matchers):
                values = {labels[label] for labels in series} | ({"500"} if label == "status" else set())
                assert set(wanted.split("|") if operator == "=~" else [wanted]) <= values, query


def test_as_process_one_it_answers_through_sigterm_and_then_exits(pod, spec):
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(post, pod, "/v1/reduce")
        pod.first_process.terminate()
        wait_for(lambda: not pod.passes(spec["containers"][0], "readinessProbe"))
        assert reply.result().json()["results"][0]["reduced"]
    assert pod.process.wait(PATIENCE) == 0, pod.log()


def test_the_image_will_not_serve_without_keys(tmp_path):
    spec, command = only("base", "Deployment")["spec"]["template"]["spec"], [*image("ENTRYPOINT"), *image("CMD")]
    with run_pod("base", spec, tmp_path, command, env={"CHECKWORTHY_API_KEYS": ""}) as pod:
        assert pod.process.wait(PATIENCE) == 2
        assert "CHECKWORTHY_API_KEYS" in pod.log()


def test_the_job_scores_its_volume_and_is_not_retried_for_a_bad_file(tmp_path):
    job = only("jobs/batch", "Job")["spec"]
    plant(tmp_path / "transcripts", {"2019/a.txt": SPEECH, "empty.txt": "", "closed/a.txt": SPEECH})
    (tmp_path / "transcripts/closed").chmod(0o700)
    with run_pod("jobs/batch", job["template"]["spec"], tmp_path) as pod:
        (rule,) = (rule for rule in job["podFailurePolicy"]["rules"] if rule["action"] == "FailJob")
        assert pod.process.wait(PATIENCE) in rule["onExitCodes"]["values"]
        assert "Failed closed: Permission denied" in pod.log()
    assert rows(tmp_path / "scores/2019/a.txt.jsonl")[1]["flagged"]
