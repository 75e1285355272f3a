"""The tweet scripts, on invented files laid out as the lab's are."""

from itertools import product

import pytest
from support.labelled import sentences, tiny_encoder, write_table

from checkworthy import Detector
from checkworthy.evaluation.metrics import summarize
from checkworthy.finetune.export import export
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer
from training import workspace
from training.tweets import checkthat, dev_checks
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
    rows = checkthat.rows(checkthat.Options(languages=("english",), positives_2021=("english",)), "train")
    assert rows.texts == [*ROWS.texts[:48], "Masks cut infections by half."]


def test_one_adapter_gives_a_model_for_each_subtask(tmp_path):
    base = str(tiny_encoder(tmp_path / "base", "xlm-roberta"))
    recipe = workspace.recipe("tweets/shipped").changed(
        network={"base": base, "lora": {"first_layer": 0}},
        fit={"epochs": 8, "learning_rate": 0.005},
        data={"languages": ["english"]},
    )
    _, folders = train(recipe, Trainer("cpu"))
    figures = measure(folders, recipe, "cpu")
    assert all(found["english"]["model"]["accuracy"] > 0.9 for found in figures.values())
    claim, harmful = (Detector.load(folders[subtask], device="cpu") for subtask in ("1B", "1C"))
    assert claim.threshold == 0.5
    assert harmful.name == "tweets-harmful"
    assert harmful.model.runtime is claim.model.runtime
    test = checkthat.lab_file("english", "1C", "dev_test")
    served = summarize(test.labels, harmful.probabilities(test.texts), harmful.threshold)
    assert served == pytest.approx(figures["1C"]["english"]["model"], abs=1e-5)

    workspace.write_json(tmp_path / "results/shipped.json", figures)
    checks = dev_checks.run(folders["1A"], checkthat.Options(**recipe.data))
    assert checks["thresholds"]["1C"]["together"] == checks["thresholds"]["1C"]["each"]  # There is one language.
    assert checks["thresholds"]["1C"]["each"]["english"] > 0.9
    workspace.write_json(tmp_path / "results/dev.json", checks)
    write_page(tmp_path / "results", tmp_path)
    assert "| English | 1C | 18 |" in (tmp_path / "tweets.md").read_text(encoding="utf-8")


def test_training_can_start_from_the_adapter_of_a_debate_model(tmp_path):
    base = str(tiny_encoder(tmp_path / "base", "xlm-roberta"))
    recipe = workspace.recipe("tweets/english").changed(network={"base": base, "lora": {"first_layer": 0}})
    trainer, five_outputs = Trainer("cpu"), Rows.of(ROWS.texts, ROWS.targets.repeat(5, axis=1))
    debates = trainer.train(recipe.changed(fit={"epochs": 8, "learning_rate": 0.005}), five_outputs)
    export(debates, recipe, five_outputs, tmp_path / "debates")
    barely = recipe.changed(fit={"epochs": 1, "learning_rate": 1e-9}, data={"start_from": str(tmp_path / "debates")})
    started = Detector.load(train(barely, trainer)[1]["1A"], device="cpu").model
    assert started.raw_outputs(ROWS.texts) == pytest.approx(debates.raw_outputs(ROWS.texts)[:, :3], abs=0.2)


def test_a_tweet_that_is_no_claim_is_not_check_worthy_where_the_lab_did_not_ask(tmp_path):
    path = tmp_path / "checkthat2022/english/CT22_english_1A_checkworthy_train.tsv"
    write_table(path, ["tweet_text", "class_label"], [(ROWS.texts[0], 1), (ROWS.texts[1], 0)])
    rows = checkthat.rows(checkthat.Options(languages=("english",), implied_negatives=True), "train")
    assert rows.targets[:5, 0] == pytest.approx([1, 0, 0, float("nan"), 0], nan_ok=True)


def test_a_reweighted_language_has_its_dev_splits_share_of_positives(tmp_path):
    few = ROWS.take([48, 49, 50, 52, 53])
    path = tmp_path / "checkthat2022/spanish/CT22_spanish_1A_checkworthy_dev.tsv"
    write_table(path, ["tweet_text", "class_label"], zip(few.texts, few.labels, strict=True))
    rows = checkthat.rows(checkthat.Options(languages=("spanish",), reweighted=("spanish",)), "train")
    assert rows.labels.mean() == pytest.approx(1 / 3)
    assert rows.weights @ rows.labels / rows.weights.sum() == pytest.approx(1 / 5)


def test_the_docs_page_is_made_from_the_committed_results(tmp_path):
    write_page(workspace.RESULTS / "tweets", tmp_path)
    assert (tmp_path / "tweets.md").read_bytes() == (workspace.DOCS / "tweets.md").read_bytes()
