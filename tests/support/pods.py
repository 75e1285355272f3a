"""Runs a container of the Kubernetes manifests without a container engine.

Bubblewrap gives it the image's environment, a read-only root, the declared volumes, its own processes and a network
of only loopback. It runs as the manifest's user with no capabilities. Unless a built image is given,
this environment stands in for the image's.
"""

import ctypes
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import httpx
import psutil
import pytest
import yaml
from support.server import PATIENCE, PROGRAMS, wait_for

ROOT = Path(__file__).parents[2]
K8S = ROOT / "k8s"
SECRETS = {
    ("checkworthy-keys", "api-keys"): "key-from-the-secret",
    ("checkworthy-desk", "url"): "postgresql://desk@database/desk",
    ("checkworthy-desk", "webhook"): "https://chat.example/hook",
}
FOLDERS = sorted(
    path.parent.relative_to(K8S).as_posix()
    for path in K8S.rglob("kustomization.yaml")
    if "kind: Kustomization" in path.read_text()
)
_SYSTEM = ("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64", "/sys")


def tool(name, *arguments, **keywords):
    """Run a program that .ci/install-tools provides, and return what it printed."""
    path = os.pathsep.join([str(PROGRAMS), os.environ["PATH"]])
    done = subprocess.run(
        [name, *arguments], env=os.environ | {"PATH": path}, capture_output=True, text=True, **keywords
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pod_templates(node):
    if isinstance(node, dict) and "containers" in node.get("spec", {}):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from pod_templates(child)


@cache
def render(folder):
    return list(yaml.safe_load_all(tool("kustomize", "build", K8S / folder)))


def only(folder, kind):
    (found,) = (resource for resource in render(folder) if resource["kind"] == kind)
    return found


def image(instruction):
    """The arguments of an instruction in the Dockerfile's last stage."""
    stage = (ROOT / "Dockerfile").read_text().replace("\\\n", "").rpartition("\nFROM ")[2]
    (arguments,) = re.findall(rf"^{instruction} (.*)", stage, re.MULTILINE)
    return json.loads(arguments[arguments.index("[") :]) if "[" in arguments else shlex.split(arguments)


def environment(folder, container, built=None):
    pairs = built.config["Env"] if built else image("ENV")
    variables = dict(pair.replace("$PATH", "/usr/sbin:/usr/bin").split("=", 1) for pair in pairs)
    maps = {resource["metadata"]["name"]: resource.get("data") for resource in render(folder) if "data" in resource}
    for source in container.get("envFrom", []):
        variables |= maps[source["configMapRef"]["name"]]
    for entry in container.get("env", []):
        secret = entry.get("valueFrom", {}).get("secretKeyRef")
        variables[entry["name"]] = SECRETS[secret["name"], secret["key"]] if secret else entry["value"]
    return variables


@dataclass
class Pod:
    process: subprocess.Popen
    log_file: Path
    as_user: list

    @property
    def first_process(self):
        assert self.process.poll() is None, f"The container exited:\n{self.log()}"
        (first,) = wait_for(psutil.Process(self.process.pid).children)
        wait_for(lambda: first.uids().real)  # Until then the sandbox is still being built.
        return first

    def log(self):
        return self.log_file.read_text()

    def exec(self, *command):
        enter = ["nsenter", "--target", str(self.first_process.pid), "--mount", "--net", "--pid"]
        return subprocess.run([*enter, *self.as_user, *command], capture_output=True, text=True, timeout=PATIENCE)

    def request(self, method, port, path, host="127.0.0.2", **keywords):
        """From a thread that has joined the pod's network. Only a server on every address hears the default host."""

        def send(pid):
            with Path(f"/proc/{pid}/ns/net").open() as network:
                assert os.fstat(network.fileno()).st_ino != Path("/proc/self/ns/net").stat().st_ino
                assert ctypes.CDLL(None).setns(network.fileno(), 0) == 0
            url = f"http://{host}:{port}{path}"
            return httpx.request(method, url, timeout=PATIENCE, trust_env=False, **keywords)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(send, self.first_process.pid).result()

    def passes(self, container, probe, **keywords):
        target = container[probe]["httpGet"]
        ports = {port["name"]: port["containerPort"] for port in container.get("ports", [])}
        with suppress(httpx.TransportError):
            port = ports.get(target["port"], target["port"])
            return self.request("GET", port, target["path"], **keywords).status_code == 200


@contextmanager
def run_pod(folder, spec, volumes, command=None, env=None, built=None):
    """Start the pod's one container. Each of its volumes is the folder of that name in `volumes`."""
    if os.geteuid():
        pytest.skip("Changing user and making namespaces takes root")
    (container,) = spec["containers"]
    user, group = spec["securityContext"]["runAsUser"], spec["securityContext"]["runAsGroup"]
    variables = environment(folder, container, built) | (env or {})
    as_user = ["setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups", "--no-new-privs"]
    as_user += ["--bounding-set=-all", "env", "-i", *map("=".join, variables.items())]

    sandbox = ["bwrap", "--unshare-net", "--unshare-pid", "--unshare-ipc", "--as-pid-1", "--die-with-parent"]
    sandbox += ["--ro-bind", built.root, "/"] if built else []
    sandbox += ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/dev/shm"]
    sandbox += ["--chdir", (built and built.config.get("WorkingDir")) or "/"]
    for mount in container["volumeMounts"]:
        volume = volumes / mount["name"]
        volume.mkdir(exist_ok=True)
        volume.chmod(0o777)
        sandbox += ["--ro-bind" if mount.get("readOnly") else "--bind", volume, mount["mountPath"]]
    code = [(path, Path(path)) for path in (*_SYSTEM, sys.base_prefix, sys.prefix, ROOT / "src")]
    for source, target in [] if built else [*code, (sys.prefix, Path("/opt/venv"))]:
        for parent in reversed(target.parents[:-1]):
            sandbox += ["--dir", parent]
        sandbox += ["--ro-bind-try", source, target]
    # The kubelet, too, gives a pod its own name and its own copies of these files.
    for name, text in {"hosts": "127.0.0.1 localhost pod\n", "resolv.conf": "nameserver 127.0.0.1\n"}.items():
        (volumes / name).write_text(text)
        sandbox += ["--ro-bind", volumes / name, f"/etc/{name}" if built else Path("/etc", name).resolve()]
    sandbox += ["--unshare-uts", "--hostname", "pod", "--remount-ro", "/"]

    command = command or [*container.get("command", image("ENTRYPOINT")), *container["args"]]
    with (volumes / "log").open("w") as log:
        process = subprocess.Popen([*sandbox, *as_user, *command], stdout=log, stderr=log)
    try:
        yield Pod(process, volumes / "log", as_user)
    finally:
        if process.poll() is None:
            for child in psutil.Process(process.pid).children():
                child.kill()  # The rest of its process namespace goes with it.
        process.wait()
