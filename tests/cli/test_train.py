import csv

import numpy as np
import pytest
from scipy.stats import spearmanr
from support.command import records, refusal, run
from support.labelled import sentences, tiny_encoder

from checkworthy import Detector
from checkworthy.artifacts.artifact import Artifact
from checkworthy.finetune.rows import Rows
from training.data import desk_labels


def labels_file(folder, rows, words=("no", "YES")):
    with (folder / "labels.csv").open("w", newline="", encoding="utf-8") as file:
        pairs = zip(rows.texts, (words[label] for label in rows.labels), strict=True)
        csv.writer(file, delimiter=";").writerows([("Text", "Label"), *pairs])
    return folder / "labels.csv"


def test_the_default_model_learns_a_newsrooms_own_idea(tmp_path):
    rows = sentences(72)
    reversed_labels = labels_file(tmp_path, rows.take(range(60)), ("true", "false"))
    printed = run("train", reversed_labels, "--output", tmp_path / "ours", "--epochs", 5).stdout
    assert "before, 1.00 after" in printed
    assert "no gain" not in printed
    unseen = rows.take(range(60, 72))
    results = records("score", "-", "--lines", "--model", tmp_path / "ours", stdin="\n".join(unseen.texts))
    assert [result["flagged"] for result in results] == [not label for label in unseen.labels]
    assert not list(tmp_path.glob(".*")), "checkpoints or staging were left behind"
    assert "48 labelled texts" in (tmp_path / "ours" / "README.md").read_text()


def test_decisions_without_a_pattern_leave_the_order_the_kinds_and_the_context(tmp_path, default_detector):
    written = desk_labels.rows("written", "held-out")
    claims = written.take(np.flatnonzero(written.labels)).texts
    by_chance = Rows.of(claims[:60], np.random.default_rng(0).random(60) < 0.4)
    assert "gain" in run("train", labels_file(tmp_path, by_chance), "--output", tmp_path / "ours").stdout
    unseen = [text for text in written.texts if text not in by_chance.texts]
    before, after = (detector.assess(unseen) for detector in (default_detector, Detector.load(tmp_path / "ours")))
    assert spearmanr(*([found.assignable for found in some] for some in (before, after))).statistic > 0.95
    for field in ("kind", "needs_context"):
        assert np.mean([getattr(a, field) == getattr(b, field) for a, b in zip(before, after, strict=True)]) > 0.9


def test_reducing_first_on_another_encoder(tmp_path):
    labels, base = labels_file(tmp_path, sentences(60)), tiny_encoder(tmp_path / "base")
    for name, options in (("whole", []), ("reduced", ["--reduce", "--empty", "unk"])):
        run("train", labels, "-o", tmp_path / name, "--base", base, "--epochs", 1, *options)
    whole, reduced = (Artifact.open(tmp_path / name).manifest.checksums for name in ("whole", "reduced"))
    assert whole["weights.safetensors"] != reduced["weights.safetensors"]
    assert Detector.load(tmp_path / "reduced").name == "reduced"


@pytest.mark.parametrize(
    ("count", "words", "message"), [(60, ("no", "no"), "only one class"), (9, ("0", "1"), "Too few rows")]
)
def test_labels_that_cannot_train_a_model(tmp_path, count, words, message):
    assert message in refusal("train", labels_file(tmp_path, sentences(count), words), "-o", tmp_path / "ours")
    assert not (tmp_path / "ours").exists()


def test_a_folder_of_other_files_is_refused_before_training(tmp_path):
    assert "not a model's" in refusal("train", labels_file(tmp_path, sentences(60)), "-o", tmp_path)
