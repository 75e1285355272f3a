"""What release 0.1.0 stored still opens. Its code (commit b29770e) wrote the files in `0.1.0/`: never edit one.

Its `train` made the models from `support.labelled.sentences(150)`, the last two over a random BERT of 16 dimensions.
Beside each is what its `score --explain` wrote for `council.txt`. Its `batch --explain` wrote `scores` with `bilstm`,
in two formats, and ran again after `gone.txt` was deleted.
"""

import json
import shutil
from pathlib import Path

import pytest
from support.archive import contents, plant, rows, visible

from checkworthy import Detector, read_transcript
from checkworthy.batch import Options, run_batch
from checkworthy.batch.outputs import STATE, OutputFolder

STORED = Path(__file__).with_name("0.1.0")
OPTIONS = Options(str(STORED / "models/bilstm"), explain=True)


@pytest.mark.parametrize(("name", "tolerance"), [("bilstm", 1e-4), ("adapter", 1e-4), ("encoder", 0.02)])
def test_a_model_scores_and_explains_as_it_did(monkeypatch, name, tolerance):
    """`encoder` computes in int8, whose rounding differs between processors."""
    monkeypatch.setenv("CHECKWORTHY_BASE_MODELS", str(STORED / "bases"))
    detector = Detector.load(STORED / "models" / name, device="cpu")
    results = detector.analyze(read_transcript(STORED / "transcripts/council.txt"), explain=True)
    for result, then in zip(results, rows(STORED / f"models/{name}.jsonl"), strict=True):
        assert (result.text, result.flagged) == (then["text"], then["flagged"])
        assert result.score == pytest.approx(then["score"], abs=tolerance)
        weights = [word["weight"] for word in then.get("attributions", [])]
        assert [word.weight for word in result.attributions or []] == pytest.approx(weights, abs=0.1)


@pytest.fixture
def scores(tmp_path):
    return shutil.copytree(STORED / "scores", tmp_path / "scores")


def test_a_batch_folder_opens_with_every_output_accounted_for(scores):
    keys = {entry["name"].rpartition(".")[0]: entry["key"] for entry in rows(scores / STATE)[1:]}
    del keys["gone.txt"]
    with OutputFolder.open(scores) as folder:
        folder.review(keys.get)
    assert folder.stale() == ["gone.txt.csv.stale", "gone.txt.jsonl.stale"]
    assert [name for name in visible(scores) if not folder.is_current(name)] == folder.stale()
    assert contents(STORED / "scores").items() <= contents(scores).items()


@pytest.mark.parametrize("killed", [False, True], ids=["finished", "killed"])
def test_a_batch_folder_is_brought_up_to_date_and_nothing_is_lost(scores, killed):
    if killed:
        (scores / "2019/radio.srt.jsonl").unlink()
        plant(scores, {STATE: (scores / STATE).read_text() + json.dumps({"name": "c.txt.jsonl"})[:12]})
    summary = run_batch(STORED / "transcripts", scores, OPTIONS)
    assert (summary.scored, summary.missing) == (["council.txt", "2019/radio.srt"], ["gone.txt"])
    assert (summary.failed, summary.edited) == ({}, [])
    for name in ("council.txt.jsonl", "2019/radio.srt.jsonl"):
        for now, then in zip(rows(scores / name), rows(STORED / "scores" / name), strict=True):
            assert set(now) == set(then) | ({"quote"} if then["flagged"] else set())
            assert (now["speaker"], now["score"]) == (then["speaker"], pytest.approx(then["score"], abs=1e-4))
    kept = contents(scores).values()
    assert all(old in kept for name, old in contents(STORED / "scores").items() if name.endswith((".csv", ".stale")))
    assert run_batch(STORED / "transcripts", scores, OPTIONS).unchanged == summary.scored
