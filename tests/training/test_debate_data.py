"""Swapped names and distillation, on invented data laid out as the real sets are."""

from types import SimpleNamespace

import numpy as np
import pytest
from support.labelled import sentences, small_recipe, write_table

from checkworthy.artifacts.registry import SHIPPED
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer
from training import name_debiasing, name_shift, workspace
from training.data import claimbuster, distil, names


@pytest.mark.parametrize(
    ("text", "swapped"),
    [
        ("Democrats and Republicans voted.", "Republicans and Democrats voted."),
        ("A Republican Congress, and a Republican who led it.", "A Democratic Congress, and a Democrat who led it."),
        ("The Democratic Party is democratic.", "The Republican Party is democratic."),
        ("George W. Bush beat Gore, and Bush's bush grew.", "Joe Biden beat Gore, and Biden's bush grew."),
    ],
)
def test_names_are_swapped_in_the_form_they_stand_in(text, swapped):
    assert names.swap_people(names.swap_parties(text), {"Bush": "Joe Biden"}) == swapped


def test_only_rows_with_a_name_are_copied_and_they_keep_their_label():
    rows = Rows.of(["Obamacare passed.", "Obama told Obama's aide."], [0, 1])
    copies = names.swapped_copies(rows, np.random.default_rng(0))
    [(first, _, second, _)] = map(str.split, copies.texts)
    assert second == f"{first}'s" != "Obama's"
    assert copies.labels.tolist() == [1]


def test_a_bias_shows_with_its_direction_whichever_name_a_sentence_has():
    def probabilities(texts):
        return [0.01 if "Thank" in text else 0.6 + 0.1 * ("Biden" in text) for text in texts]

    texts = ["Trump cut it.", "Joe Biden cut it.", "Thank you, Mr. Trump.", "Trump met Biden."]
    found = name_shift.shifts(SimpleNamespace(probabilities=probabilities, threshold=0.3), texts)
    assert found["Trump to Biden"] == pytest.approx({"Sentences": 2, "Mean shift": 0.1, "Mean size of a shift": 0.1})


def test_evening_takes_away_what_a_name_adds_and_leaves_the_rest():
    plain, trainer, recipe = sentences(200), Trainer("cpu"), small_recipe("textcnn", None)
    rows = Rows.of(
        [f"{name} said: {text}" for name in ("Trump", "Biden") for text in plain.texts],
        np.concatenate([np.maximum(plain.labels, 0.8), plain.labels]),
    )

    def bias_and_signal(model):
        trump, biden = np.reshape(model.probabilities(rows.texts), (2, -1))
        return (trump - biden).mean(), biden[plain.labels == 1].mean() - biden[plain.labels == 0].mean()

    model = trainer.train(recipe, rows + plain)
    before, _ = bias_and_signal(model)
    options = name_debiasing.Options(learning_rate=recipe.fit.learning_rate, sentences=400)
    after, signal = bias_and_signal(name_debiasing.train(model, recipe, rows + plain, options, trainer))
    assert before > 0.2
    assert abs(after) < before / 4
    assert signal > 0.3


def test_a_student_learns_the_teachers_scores_and_never_sees_a_reported_debate(tmp_path, monkeypatch, default_detector):
    texts = [f"{text} That is what I have come to say." for text in sentences(70).texts]
    labelled, hard, beside_hard, unlabelled, timed, march = (
        texts[:5],
        texts[5:30],
        texts[30],
        texts[31:40],
        *texts[40:42],
    )
    tables = {
        "claimbuster/crowdsourced.csv": (
            ["Text", "Verdict", "File_id"],
            [*((text, 1, "other") for text in labelled), *((text, 1, claimbuster.HARD_DEBATES[0]) for text in hard)],
        ),
        "claimbuster/groundtruth.csv": (["Text", "Verdict", "File_id"], []),
        "checkthat2024/CT24_checkworthy_english_dev-test.tsv": (["Text", "class_label"], [(texts[42], "No")]),
        "checkthat2019/CT19-T1-Test.csv": (["text", "label", "file_name"], [(texts[43], 0, "a")]),
        "checkthat2019/CT19-T1-Training.csv": (
            ["text", "label", "file_name"],
            [(text, 0, "the hard debate") for text in (*hard, beside_hard)],
        ),
        "transcripts/20190912_democratic_debate.tsv": (["speaker", "text"], [("MORENO", "Rents rose.")]),
        "transcripts/debates_2020.csv": (
            ["text", "title", "time"],
            [
                *((text, "first", "June 26, 2019") for text in (*unlabelled, *labelled, texts[42].upper(), texts[43])),
                (timed, "third", "Sep 12, 2019, 8 p.m."),
                (march, "last", "March 15, 2020, 8 p.m."),
            ],
        ),
    }
    for name, (header, records) in tables.items():
        write_table(tmp_path / name, header, records)
    workspace.write_json(tmp_path / "claimbuster/3xNCS.json", [{"text": texts[0], "label": 1}])
    for module in (claimbuster, workspace):
        monkeypatch.setattr(module, "DATA", tmp_path)
    monkeypatch.setattr(workspace, "RUNS", tmp_path / "runs")
    monkeypatch.setattr(claimbuster, "table", claimbuster.table.__wrapped__)

    rows = distil.rows(distil.Options(teacher="default", label_share=0.25), Trainer("cpu"), SHIPPED)
    assert rows.texts == labelled + unlabelled
    taught = 1 / (1 + np.exp(-default_detector.model.raw_outputs(rows.texts)[:, 0]))
    taught[:5] = 0.75 * taught[:5] + 0.25
    assert rows.targets[:, 0] == pytest.approx(taught, abs=0.03)
