"""The tweet scripts, on invented files laid out as the lab's are."""

from itertools import product

import pytest
from support.labelled import sentences, tiny_encoder, write_table

from checkworthy import Detector
from checkworthy.training.trainer import Trainer
from training import workspace
from training.tweets import checkthat
from training.tweets.__main__ import measure, train
from training.tweets.page import write_page

SPLITS = {"train": range(48), "dev": range(48, 66), "dev_test": range(66, 84)}
ROWS = sentences(84)


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    """1C has the opposite labels, and 1B's training file holds a tweet of the dev_test."""
    for language, (subtask, name), (split, span) in product(
        checkthat.LANGUAGES, checkthat.SUBTASKS.items(), SPLITS.items()
    ):
        rows = ROWS.take([*span, 70] if (subtask, split) == ("1B", "train") else span)
        labels = 1 - rows.labels if subtask == "1C" else rows.labels
        path = tmp_path / "checkthat2022" / language / f"CT22_{language}_{subtask}_{name}_{split}.tsv"
        write_table(path, ["tweet_text", "class_label"], zip(rows.texts, labels, strict=True))
    for part in ("train", "dev"):
        extra = [("Masks cut infections by half.", 1), ("Stay safe, all.", 0), (ROWS.texts[69], 1)]
        write_table(
            tmp_path / f"checkthat2021/dataset_{part}_v1_english.tsv", ["tweet_text", "check_worthiness"], extra
        )
    monkeypatch.setattr(checkthat, "DATA", tmp_path)
    monkeypatch.setattr(workspace, "RUNS", tmp_path / "runs")
    yield
    checkthat.lab_file.cache_clear()


def test_no_dev_test_tweet_is_trained_on_across_subtasks_and_years():
    rows = checkthat.rows(checkthat.Options(languages=("english",), positives_2021=True), "train")
    assert rows.texts == [*ROWS.texts[:48], "Masks cut infections by half."]


def test_one_adapter_gives_a_model_for_each_subtask(tmp_path):
    base = str(tiny_encoder(tmp_path / "base", "xlm-roberta"))
    recipe = workspace.recipe("tweets/shipped").changed(
        network={"base": base, "lora": {"first_layer": 0}},
        fit={"epochs": 8, "learning_rate": 0.005},
        data={"languages": ["english"]},
    )
    folders = train(recipe, Trainer("cpu"))
    figures = {subtask: measure(folder, recipe, subtask, "cpu") for subtask, folder in folders.items()}
    assert all(found["english"]["model"]["accuracy"] > 0.9 for found in figures.values())
    assert Detector.load(folders["1C"]).name == "tweets-harmful"

    workspace.write_json(tmp_path / "results/shipped.json", figures)
    write_page(tmp_path / "results", tmp_path)
    assert "| English | 1C | 18 |" in (tmp_path / "tweets.md").read_text(encoding="utf-8")
