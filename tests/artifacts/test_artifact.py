import json
import os
import shutil
from pathlib import Path

import pytest

from checkworthy import Detector, InputError, ModelError
from checkworthy.artifacts.artifact import Artifact, write_artifact
from checkworthy.artifacts.registry import SHIPPED, shipped_names


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED / "bilstm", tmp_path / "model")


def edit_manifest(folder, change):
    record = json.loads((folder / "manifest.json").read_text())
    change(record)
    (folder / "manifest.json").write_text(json.dumps(record))


def size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def test_shipped_models_are_whole_and_within_the_weight_budget():
    assert [Artifact.open(SHIPPED / name).manifest.about.name for name in shipped_names()] == shipped_names()
    assert size(SHIPPED / "default") <= 25e6
    assert size(SHIPPED) <= 55e6


def test_no_weights_are_shipped_twice():
    copies = [path.read_bytes() for path in SHIPPED.glob("*/weights.safetensors")]
    assert len(set(copies)) == len(copies) < len(shipped_names())


def test_a_copied_tweet_model_opens_with_the_shared_weights_or_with_its_own(tmp_path):
    folder = shutil.copytree(SHIPPED / "tweets-claim", tmp_path / "model")
    shared = Artifact.open(folder).weights
    assert shared == SHIPPED / "tweets-checkworthy/weights.safetensors"
    own = shutil.copy(shared, folder)
    assert Artifact.open(folder).weights == Path(own)


def test_weights_that_are_not_shipped_cannot_be_left_out(folder):
    edit_manifest(folder, lambda manifest: manifest["checksums"].update({"weights.safetensors": "0" * 64}))
    (folder / "weights.safetensors").unlink()
    with pytest.raises(ModelError, match=r"weights\.safetensors is missing"):
        Artifact.open(folder)


def test_a_copied_folder_scores_like_the_original(folder):
    texts = ["Taxes doubled last year."]
    assert Detector.load(str(folder)).probabilities(texts) == Detector.load("bilstm").probabilities(texts)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: os.truncate(folder / "weights.safetensors", 1000), "weights.safetensors does not match"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "tokenizer.json is missing"),
        (lambda folder: (folder / "manifest.json").unlink(), "no manifest.json"),
        (lambda folder: (folder / "manifest.json").write_bytes(b"\xff{"), "manifest.json cannot be read"),
        (lambda folder: (folder / "manifest.json").write_text("[]"), "damaged"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(format_version=99)), "version 99.*Upgrade"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(checksums={})), "does not match"),
        (lambda folder: edit_manifest(folder, lambda m: m["checksums"].pop("tokenizer.json")), "tokenizer.json"),
        (lambda folder: edit_manifest(folder, lambda m: m["calibration"].update(threshold=7)), "threshold"),
        (lambda folder: edit_manifest(folder, lambda m: m["calibration"].update(output=3)), "output"),
        (lambda folder: edit_manifest(folder, lambda m: m["network"].update(architecture="textcnn")), "does not fit"),
    ],
)
def test_damage_is_named(folder, damage, message):
    damage(folder)
    with pytest.raises(ModelError, match=message):
        Detector.load(folder)


def test_an_unknown_model_lists_the_known_ones():
    with pytest.raises(ModelError, match=r"Unknown model 'defualt'.*default, "):
        Detector.load("defualt")


@pytest.mark.parametrize("failing_rename", [1, 2])
def test_an_interrupted_write_leaves_the_earlier_model(folder, monkeypatch, failing_rename):
    before, rename, calls = Artifact.open(folder), Path.rename, []

    def interrupted(path, target):
        calls.append(path)
        if len(calls) == failing_rename:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_artifact(folder, before.manifest, {"weights.safetensors": b"new"}, "card")
    assert Artifact.open(folder) == before
    assert list(folder.parent.iterdir()) == [folder]


def test_a_folder_with_other_files_is_not_replaced(folder):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a model's"):
        write_artifact(folder, Artifact.open(folder).manifest, {}, "card")
    assert (folder / "notes.txt").read_text() == "mine"


def test_an_artifact_from_before_a_setting_existed_loads_and_keeps_its_fingerprint(folder):
    assert "arithmetic" not in json.loads((folder / "manifest.json").read_text())["network"]
    assert Detector.load(folder).info.fingerprint == "b8d7dc908359e433"
