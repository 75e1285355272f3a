"""Every folder of `k8s/` before a real API server, under the `restricted` policy. `.ci/run-images` runs this."""

import json
import secrets
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from support.pods import FOLDERS, only, pod_templates, render, tool
from support.server import free_port, wait_for

OPERATORS = ("monitoring.coreos.com/", "ray.io/")
"""Their kinds exist only where the operator is installed. The pods inside them are admitted all the same."""


@contextmanager
def running(log, *command):
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("cluster"), secrets.token_hex()
    store, peers, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
    (folder / "tokens").write_text(f"{token},tester,1,system:masters\n")
    tool("openssl", "genrsa", "-out", folder / "key", "2048")
    etcd = ["etcd", f"--data-dir={folder}/etcd", f"--listen-client-urls={store}", f"--advertise-client-urls={store}"]
    etcd += [f"--listen-peer-urls={peers}", f"--initial-advertise-peer-urls={peers}"]
    etcd += [f"--initial-cluster=default={peers}"]
    api = ["kube-apiserver", f"--etcd-servers={store}", f"--secure-port={port}", f"--cert-dir={folder}"]
    api += ["--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"]
    api += [f"--token-auth-file={folder}/tokens", "--authorization-mode=RBAC", "--service-account-issuer=tests"]
    api += [f"--service-account-{use}-file={folder}/key" for use in ("key", "signing-key")]
    api += ["--service-cluster-ip-range=10.0.0.0/24"]
    client = ["kubectl", "--kubeconfig=/dev/null", f"--server=https://127.0.0.1:{port}", f"--token={token}"]
    client += [f"--certificate-authority={folder}/apiserver.crt", f"--cache-dir={folder}/cache", "--namespace=desk"]

    def kubectl(*arguments, given=()):
        listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": given})
        return subprocess.run([*client, *arguments], input=listed, capture_output=True, text=True, timeout=120)

    def logged(process, name, words):
        assert process.poll() is None, (folder / name).read_text()
        return words in (folder / name).read_text()

    with ExitStack() as stack:
        process = stack.enter_context(running(folder / "etcd.log", *etcd))
        wait_for(lambda: logged(process, "etcd.log", "ready to serve client requests"))
        process = stack.enter_context(running(folder / "api.log", *api))
        wait_for(lambda: logged(process, "api.log", "Serving securely"))
        wait_for(lambda: kubectl("get", "--raw=/readyz").returncode == 0)
        kubectl("create", "namespace", "desk").check_returncode()
        labels = [f"pod-security.kubernetes.io/{mode}=restricted" for mode in ("enforce", "warn")]
        kubectl("label", "namespace", "desk", *labels).check_returncode()
        kubectl("create", "serviceaccount", "default").check_returncode()
        yield kubectl


def admit(kubectl, resources):
    """The policy refuses only pods, and merely warns of what would make them. So each template is sent as a pod too."""
    pods = [
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"pod-{number}"}, "spec": template["spec"]}
        for number, template in enumerate(pod_templates(resources))
    ]
    known = [resource for resource in resources if not resource["apiVersion"].startswith(OPERATORS)]
    options = ["--dry-run=server", "--validate=strict", "--warnings-as-errors"]
    return kubectl("create", *options, "--filename=-", given=[*known, *pods])


@pytest.mark.parametrize("folder", FOLDERS)
def test_it_is_admitted(kubectl, folder):
    done = admit(kubectl, render(folder))
    assert (done.returncode, done.stderr) == (0, "")
    assert "pod/pod-0 created" in done.stdout


def test_a_pod_that_may_be_root_is_not(kubectl):
    deployment = json.dumps(only("base", "Deployment")).replace('"runAsUser": 10001', '"runAsUser": 0')
    done = admit(kubectl, [json.loads(deployment)])
    assert done.returncode
    assert 'is forbidden: violates PodSecurity "restricted' in done.stderr
