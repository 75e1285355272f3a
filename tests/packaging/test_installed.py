"""The package as users get it. Its dependencies come from this environment, so that nothing is downloaded."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from support.archive import CLAIM, SPEECH
from support.server import PATIENCE, serve

import checkworthy

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def home(request, tmp_path_factory):
    """A folder outside the checkout, with the package installed in its `env`."""
    home = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        # By way of the source distribution, so that a file missing from either one shows.
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", home, ROOT, cwd=home)
    else:
        run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--no-cache-dir", f"git+{ROOT.as_uri()}", cwd=home)
    venv.create(home / "env", symlinks=True)
    run(*PIP, "--python", home / "env/bin/python", "install", "--no-deps", "--no-index", *home.glob("*.whl"), cwd=home)
    # A folder named in a .pth file does not have its own .pth files read, so the checkout stays off the path.
    (site,) = home.glob("env/lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return home


def test_the_installed_copy_is_imported_and_is_whole(home):
    script = "import checkworthy, json, sys; print(json.dumps([checkworthy.__path__, sys.path]))"
    (package,), search_path = json.loads(run(home / "env/bin/python", "-c", script, cwd=home))
    assert Path(package).is_relative_to(home / "env")
    assert not {str(ROOT), str(ROOT / "src")} & set(search_path)

    def files(root):
        return {path.relative_to(root) for path in Path(root).rglob("*.*") if path.suffix != ".pyc"}

    assert files(package) == files(checkworthy.__path__[0])


def test_its_metadata_states_the_terms_of_the_tweet_weights(home):
    (folder,) = home.glob("env/lib/*/site-packages/checkworthy-*.dist-info")
    metadata = PathDistribution(folder).metadata
    apache, *others = metadata["License-Expression"].split(" AND ")
    licence, terms = ((folder / "licenses" / name).read_text() for name in metadata.get_all("License-File"))
    assert (apache, licence.split()[:2]) == ("Apache-2.0", ["Apache", "License"])
    assert others == re.findall(r"^## (.+)", terms, re.MULTILINE)
    cards = folder.parent.glob("checkworthy/artifacts/shipped/*/README.md")
    restricted = {card.parent.name for card in cards if "research use" in " ".join(card.read_text().split())}
    assert restricted == set(re.findall(r"`(tweets-[\w-]+)`", terms))


def test_it_scores_and_explains(home):
    (home / "speech.txt").write_text(SPEECH)
    printed = run(home / "env/bin/checkworthy", "score", "speech.txt", "--explain", "--format", "jsonl", cwd=home)
    thanks, claim = map(json.loads, printed.splitlines())
    assert (thanks["flagged"], claim["flagged"], claim["speaker"]) == (False, True, "MORENO")
    assert claim["attributions"][0]["text"] == "Rents"
    assert "reduced" in claim


def test_it_serves(home):
    with serve(command=[home / "env/bin/checkworthy", "serve"], env={"PYTHONPATH": ""}, models="default") as server:
        assert all(worker.cmdline()[0].startswith(str(home)) for worker in server.workers())
        (claim,) = server.client.post("/v1/attribute", json={"texts": [CLAIM]}).json()["results"]
        assert claim["flagged"]
        assert claim["attributions"]
        assert "text/html" in server.client.get("/").raise_for_status().headers["content-type"]
