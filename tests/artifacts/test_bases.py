"""A base model in a local folder, and a hub that fails. The hub here is a server of the test's own."""

import hashlib
import os
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from checkworthy import Detector, ModelError
from checkworthy.artifacts import hub, registry

TINY = Path(__file__).parents[1] / "released/0.1.0/bases/tiny-bert"


@pytest.fixture
def bases(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv(hub.BASES_VARIABLE, str(tmp_path))
    return tmp_path


def test_another_encoder_under_the_name_of_a_shipped_models_base_is_refused(bases):
    shutil.copytree(TINY, bases / "bert-base-uncased")
    with pytest.raises(ModelError, match=r"config\.json differs.*`hf download \S+ --revision 86b5e09"):
        Detector.load("bert-reduced", device="cpu")


def test_every_shipped_models_base_can_be_checked():
    networks = [registry.read_manifest(registry.SHIPPED / name).network for name in registry.shipped_names()]
    assert all(hub.known_checksums(network.revision) for network in networks if network.needs_base)


def test_a_folder_is_hashed_once_and_again_when_it_changes(bases, monkeypatch):
    folder = shutil.copytree(TINY, bases / "tiny")
    expected = hub.checksums(folder)
    hub._checksum_when.cache_clear()  # As in the next run of the program.
    with monkeypatch.context() as patch:
        patch.delattr(hashlib, "file_digest")
        assert hub.base_folder("example/tiny", None, expected) == folder

    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1] + b"?")
    with pytest.raises(ModelError, match=r"model\.safetensors differs"):
        hub.base_folder("example/tiny", None, expected)
    weights.unlink()
    with pytest.raises(ModelError, match=r"model\.safetensors is missing"):
        hub.base_folder("example/tiny", None, expected)


def test_any_other_base_is_checked_by_what_hf_download_noted(bases):
    notes = shutil.copytree(TINY, bases / "tiny") / ".cache/huggingface/download"
    notes.mkdir(parents=True)
    (notes / "model.safetensors.metadata").write_text(f"{'a' * 40}\netag\n1712656091.123\n")
    assert hub.base_folder("example/tiny", "a" * 40) == hub.base_folder("example/tiny", "main") == bases / "tiny"
    with pytest.raises(ModelError, match="holds revision aaaa"):
        hub.base_folder("example/tiny", "b" * 40)


def test_a_failed_download_says_why(tmp_path):
    class Forbidding(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403, "Blocked by the office proxy")

    with HTTPServer(("127.0.0.1", 0), Forbidding) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        env = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HUB_CACHE": str(tmp_path)}
        program = "from checkworthy.artifacts import hub\ntry: hub.base_folder('a/b', 'c' * 40)\n"
        program += "except Exception as error: print(error)"
        done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, timeout=120)
        server.shutdown()
    assert "403 Blocked by the office proxy" in done.stdout
    assert "Fetching a/b" in done.stderr
