"""The scripts under training/, on invented data laid out as the real sets are."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support.labelled import sentences, tiny_encoder, write_table

from checkworthy import Detector
from checkworthy.finetune.rows import Rows
from training import workspace
from training.data.claimbuster import HARD_DEBATES
from training.sheikhi import page, summary
from training.sheikhi.experiments import check_unseen

ROOT = Path(__file__).parents[2]


def invent_data(folder):
    rows = sentences(105)
    pairs = list(zip(rows.texts, rows.labels.tolist(), strict=True))
    write_table(
        folder / "claimbuster/crowdsourced.csv",
        ["Text", "Verdict", "File_id"],
        [(*p, HARD_DEBATES[0]) for p in pairs[60:75]],
    )
    write_table(
        folder / "checkthat2019/CT19-T1-Test.csv", ["text", "label", "file_name"], [(*p, "a") for p in pairs[75:90]]
    )
    write_table(
        folder / "checkthat2024/CT24_checkworthy_english_dev-test.tsv",
        ["Text", "class_label"],
        [(text, ["No", "Yes"][label]) for text, label in pairs[90:]],
    )
    (folder / "claimbuster/3xNCS.json").write_text(json.dumps([{"text": t, "label": label} for t, label in pairs[:70]]))


def test_the_quick_chain_runs_from_data_to_the_model_store_and_skips_what_is_done(tmp_path):
    invent_data(tmp_path / "data")
    base = tiny_encoder(tmp_path / "base", layers=7)
    folders = {"CHECKWORTHY_DATA": "data", "CHECKWORTHY_RUNS": "runs", "BENTOML_HOME": "bentoml"}
    environment = os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()}

    def chain():
        command = [sys.executable, "-m", "training.sheikhi", "--quick", "--base", str(base)]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, timeout=600)
        stages = [*(tmp_path / "runs/sheikhi").iterdir(), *(tmp_path / "runs/models").iterdir()]
        return {path: path.stat().st_mtime_ns for path in stages}

    assert chain() == chain()
    trial = tmp_path / "runs/trial"
    tests = [record["test"] for record in workspace.read_json(trial / "results/table5.json")]
    assert (tests.count("whole"), tests.count("reduced")) == (14 * 5, 8 * 5)  # The table's rows, in five folds.
    assert "| BiLSTM | Reduced by textCNN |" in (trial / "docs/input-reduction.md").read_text(encoding="utf-8")
    for name in ("bilstm", "bert-reduced"):
        [stored] = (tmp_path / "bentoml/models" / f"checkworthy-{name}").glob("*/manifest.json")
        assert Detector.load(stored.parent).info == Detector.load(trial / "models" / name).info


def test_the_docs_page_is_made_from_the_committed_results(tmp_path):
    page.write_page(workspace.RESULTS / "sheikhi", tmp_path)
    assert (tmp_path / "input-reduction.md").read_bytes() == (workspace.DOCS / "input-reduction.md").read_bytes()


def test_a_test_sentence_among_the_reducers_rows_is_caught():
    seen = Rows.of(["Rents rose.", "Thank you."], [1, 0])
    check_unseen(seen, Rows.of(["Wages fell."], [1]))
    with pytest.raises(RuntimeError, match="1 test sentences"):
        check_unseen(seen, Rows.of(["RENTS ROSE!"], [1]))


def test_recall_at_a_matched_precision():
    test = {"labels": [1, 1, 0, 1, 0, 0, 1], "scores": np.linspace(0.9, 0.1, 7)}
    assert [summary.recall_at(test, precision) for precision in (1, 0.75, 0.5)] == [0.5, 0.75, 1]


@pytest.mark.parametrize("path", sorted((ROOT / "training/recipes").rglob("*.toml")), ids=lambda path: path.stem)
def test_every_recipe_is_valid(path):
    assert workspace.Recipe.read(path).about.name
