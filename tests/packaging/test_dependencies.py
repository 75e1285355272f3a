"""What `make` and a Bento's image install. Package indexes are folders here, and their torch is an empty wheel."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
NEEDED = (ROOT / "constraints.txt").read_text().partition("\n\n")[0].splitlines()[1:]
PINS = {canonicalize_name(name): version for name, version in (line.partition(";")[0].split("==") for line in NEEDED)}
CPU_BUILD = f"{PINS['torch']}+cpu"


def stub(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


def index(folder, *versions):
    (folder / "torch").mkdir(parents=True)
    for version in versions:
        with zipfile.ZipFile(folder / f"torch/torch-{version}-py3-none-any.whl", "w") as wheel:
            about = f"torch-{version}.dist-info"
            wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}\n")
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{about}/RECORD", "")
    links = "".join(f'<a href="{wheel.name}">torch</a>' for wheel in folder.glob("torch/*.whl"))
    (folder / "torch/index.html").write_text(f"<!DOCTYPE html>{links}")
    return folder.as_uri()


def test_each_dependency_is_pinned_within_its_bounds_among_what_a_bento_installs():
    for requirement in map(
        Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    ):
        assert PINS[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.system
@pytest.mark.parametrize(
    ("gpu", "holder", "takes_cpu_build"),
    [(False, "pytorch", True), (False, "usual", True), (False, None, False), (True, "pytorch", False)],
    ids=["no GPU", "one index that has it", "one index that lacks it", "GPU"],
)
def test_make_takes_the_cpu_build_of_torch_where_it_can_and_should(tmp_path, gpu, holder, takes_cpu_build):
    for name in ("Makefile", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    venv.create(tmp_path / ".venv", symlinks=True)
    (site,) = tmp_path.glob(".venv/lib/*/site-packages")
    (site / "pip").symlink_to(Path(find_spec("pip").origin).parent)
    stub(tmp_path, "uname", "echo Linux")
    stub(tmp_path, "nvidia-smi", "true" if gpu else "false")
    env = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_INDEX_URL": index(tmp_path / "usual", PINS["torch"], *[CPU_BUILD] * (holder == "usual")),
        "TORCH_INDEX": index(tmp_path / "pytorch", CPU_BUILD) if holder == "pytorch" else (tmp_path / "no").as_uri(),
    }
    printed = subprocess.check_output(["make", ".venv/torch"], cwd=tmp_path, env=env, text=True, timeout=120)
    assert [found.name for found in site.glob("torch-*")] == [f"torch-{CPU_BUILD}.dist-info"] * takes_cpu_build
    assert ("No CPU build" in printed) is (holder is None)


@pytest.mark.system
@pytest.mark.parametrize(
    ("build", "reachable", "backend"),
    [("cpu", True, "cpu"), ("cpu", False, None), ("cu130", False, "cu130"), ("any", True, None)],
)
def test_a_bentos_image_has_the_pins_and_the_chosen_build_of_torch(tmp_path, monkeypatch, build, reachable, backend):
    service = SimpleNamespace(pack_registered_models=lambda: None)
    monkeypatch.setitem(sys.modules, "checkworthy.serving.service", SimpleNamespace(service=service))
    image = runpy.run_path(str(ROOT / "service.py"))["service"].image
    assert image.python_requirements.splitlines() == [line for line in NEEDED if not line.startswith("bentoml=")]

    stub(tmp_path, "python", "true" if reachable else "false")
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path), "TORCH_BUILD": build}
    subprocess.run(["sh", "-c", image.commands[-1]], env=env, check=True)
    settings = [tomllib.loads(path.read_text()) for path in tmp_path.glob(".config/uv/uv.toml")]
    assert settings == [{"pip": {"torch-backend": backend}}] * bool(backend)
