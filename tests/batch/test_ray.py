"""Real Ray clusters, each in the RayJob's head pod, where the only network is loopback."""

import re
import shlex

import pytest
from support.archive import CAPTIONS, contents, meetings, plant
from support.fact_checks import example_index
from support.pods import only, run_pod
from support.server import PATIENCE, wait_for

from checkworthy.batch import Options, run_batch
from checkworthy.batch.cluster import private_environment

pytestmark = pytest.mark.system

# A cluster that keeps to loopback has one node, so here the head runs the two workers too.
START = "ray start --head --block --num-cpus=2 --include-dashboard=false --object-store-memory=80000000"


@pytest.fixture(scope="module")
def job():
    return only("jobs/ray", "RayJob")["spec"]


@pytest.fixture
def head(job):
    return job["rayClusterSpec"]["headGroupSpec"]


@pytest.fixture
def expected(tmp_path):
    """What one machine makes of the pod's transcripts."""
    source = plant(tmp_path / "transcripts", meetings(7, turns=3) | {"a.srt": CAPTIONS, "empty.txt": ""})
    assert list(run_batch(source, tmp_path / "alone").failed) == ["empty.txt"]
    return contents(tmp_path / "alone")


def test_the_ray_jobs_output_equals_one_machines(job, head, expected, tmp_path):
    spec = head["template"]["spec"]
    (tmp_path / "tmp").mkdir()
    env = private_environment(tmp_path / "tmp") | {"HOME": "/tmp", "RAY_AUTH_MODE": "token"}
    with run_pod("jobs/ray", spec, tmp_path, START.split(), env) as pod:
        wait_for(lambda: pod.first_process and "Ray runtime started" in pod.log())
        wait_for(lambda: pod.passes(spec["containers"][0], "readinessProbe", host="127.0.0.1"))

        first = pod.exec(*shlex.split(job["entrypoint"]))
        assert (first.returncode, first.stdout[:9]) == (2, "8 scored,"), first.stderr
        assert "Failed empty.txt" in first.stderr
        assert contents(tmp_path / "scores") == expected

        (tmp_path / "scores/a.srt.jsonl").unlink()
        again = pod.exec("checkworthy", "batch", "/transcripts", "/scores", "--ray-address", "127.0.0.1:6379")
        assert again.stdout.startswith("1 scored, 7 skipped"), again.stderr
        assert contents(tmp_path / "scores") == expected


def test_a_local_cluster_gives_the_same_shortlists_and_addresses_only_loopback(head, expected, tmp_path):
    index = example_index(tmp_path / "tmp")
    run_batch(tmp_path / "transcripts", tmp_path / "lists", Options(shortlist=True, fact_checks=str(index)))
    assert contents(tmp_path / "lists") != expected
    expected = contents(tmp_path / "lists")
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,bind", "-o", "/tmp/trace"]
    command = [*trace, "checkworthy", "batch", "/transcripts", "/scores", "--ray-address", "local"]
    command += ["--shortlist", "--fact-checks", "/tmp/index"]
    with run_pod("jobs/ray", head["template"]["spec"], tmp_path, command) as pod:
        assert pod.process.wait(PATIENCE) == 2, pod.log()
    assert contents(tmp_path / "scores") == expected, pod.log()
    calls = (tmp_path / "tmp/trace").read_text()
    addresses = set(re.findall(r'(?:inet_addr\(|AF_INET6, )"(?:::ffff:)?(.*?)"', calls))
    assert "127.0.0.1" in addresses
    assert addresses <= {"127.0.0.1", "::1"}
    assert "htons(53)" not in calls  # No name is looked up either.
