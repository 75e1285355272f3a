import json
import os
import shutil
from importlib.metadata import version

import pytest
from support.archive import CAPTIONS, CLAIM, SPEECH, contents, plant, rows, visible

from checkworthy import InputError, ModelError
from checkworthy.artifacts.registry import SHIPPED
from checkworthy.batch import Options, run_batch, scorer
from checkworthy.transcripts import MAX_FILE_BYTES


@pytest.fixture
def source(tmp_path):
    return plant(tmp_path / "in", {"a.txt": SPEECH, "a.srt": CAPTIONS, "2019/a.TXT": SPEECH})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_each_input_gets_its_own_output(source, out):
    run_batch(source, out)
    assert visible(out) == ["2019/a.TXT.jsonl", "a.srt.jsonl", "a.txt.jsonl"]
    said = [(row["speaker"], row["text"], row["flagged"]) for row in rows(out / "a.txt.jsonl")]
    assert said == [("MORENO", "Thank you.", False), ("MORENO", CLAIM, True)]
    assert [(row["speaker"], row["start_time"]) for row in rows(out / "a.srt.jsonl")] == [("OKAFOR", 1.0)]


def test_web_pages_are_read_and_a_batchs_own_pages_are_not(tmp_path):
    source = plant(tmp_path / "in", {"a.HTM": f"<html><body><p><b>MORENO:</b> {CLAIM}</p></body></html>"})
    run_batch(source, source / "pages", Options(format="html"))
    assert run_batch(source, source / "scores").scored == ["a.HTM"]
    assert [(row["speaker"], row["text"]) for row in rows(source / "scores/a.HTM.jsonl")] == [("MORENO", CLAIM)]


def test_content_decides_what_is_redone_not_dates_or_places(source, out, tmp_path):
    run_batch(source, out)
    before = (source / "a.txt").stat()
    plant(source, {"a.txt": SPEECH.replace("40", "55"), "a.srt": CAPTIONS})
    os.utime(source / "a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    (out / "2019/a.TXT.jsonl").unlink()
    source, out = source.rename(tmp_path / "in2"), out.rename(tmp_path / "out2")

    summary = run_batch(source, out)
    assert (summary.scored, summary.unchanged, summary.stale) == (["a.txt", "2019/a.TXT"], ["a.srt"], [])
    assert "55 percent" in rows(out / "a.txt.jsonl")[1]["text"]


@pytest.mark.parametrize(
    "change", [{"threshold": 0.0}, {"recall": 0.3}, {"top": 1}, {"lines": True}, {"explain": True}], ids=str
)
def test_another_option_redoes_the_work(tmp_path, out, change):
    source = plant(tmp_path / "in", {"a.txt": SPEECH})
    run_batch(source, out)
    assert run_batch(source, out, Options(**change)).scored == ["a.txt"]
    assert visible(out) == ["a.txt.jsonl"]
    if "recall" not in change:
        run_batch(source, tmp_path / "plain")
        assert rows(out / "a.txt.jsonl") != rows(tmp_path / "plain/a.txt.jsonl")


def test_a_model_counts_by_its_content(source, out, tmp_path):
    model = shutil.copytree(SHIPPED / "default", tmp_path / "model")
    run_batch(source, out, Options("default"))
    first = rows(out / "a.txt.jsonl")[0]["score"]
    assert run_batch(source, out, Options(str(model))).scored == []

    manifest = json.loads((model / "manifest.json").read_text())
    manifest["calibration"]["bias"] += 2
    (model / "manifest.json").write_text(json.dumps(manifest))
    assert len(run_batch(source, out, Options(str(model))).scored) == 3
    assert rows(out / "a.txt.jsonl")[0]["score"] > first


def test_another_release_redoes_the_work(source, out, monkeypatch):
    run_batch(source, out)
    monkeypatch.setattr(scorer, "version", lambda name: version(name) + ".post1")
    assert len(run_batch(source, out).scored) == 3


def test_formats_stand_side_by_side_while_both_are_current(source, out):
    run_batch(source, out, Options(format="csv"))
    assert run_batch(source, out).stale == []
    assert CLAIM in (out / "a.txt.csv").read_text()
    plant(source, {"a.txt": "Good evening."})
    assert run_batch(source, out).stale == ["a.txt.csv.stale"]


def test_outputs_of_broken_and_removed_inputs_are_set_aside_until_they_return(source, out):
    run_batch(source, out)
    before = contents(out)
    plant(source, {"a.txt": ""})
    (source / "a.srt").unlink()
    summary = run_batch(source, out)
    assert list(summary.failed) == ["a.txt"]
    assert visible(out) == ["2019/a.TXT.jsonl", *summary.stale]
    assert (summary.stale, summary.missing) == (["a.srt.jsonl.stale", "a.txt.jsonl.stale"], ["a.srt"])

    plant(source, {"a.txt": SPEECH, "a.srt": CAPTIONS})
    assert run_batch(source, out).scored == []
    assert contents(out) == before


def test_bad_files_are_named_and_the_rest_are_scored(source, out):
    long = "x" * 250 + ".txt"
    plant(source, {"0.csv": b"\x00\xff\x00\x01" * 50, "0.docx": b"PK\x03\x04", "huge.txt": "", long: SPEECH})
    plant(out, {"a.srt.jsonl": "mine"})
    os.truncate(source / "huge.txt", MAX_FILE_BYTES + 1)
    os.mkfifo(source / "pipe.txt")
    (source / "link.txt").symlink_to("nowhere")

    summary = run_batch(source, out)
    assert summary.scored == ["a.txt", "2019/a.TXT"]
    assert set(summary.failed) == {"0.csv", "0.docx", "huge.txt", long, "pipe.txt", "link.txt", "a.srt"}
    assert not any("Unexpected" in reason for reason in summary.failed.values())
    assert "limit" in summary.failed["huge.txt"]
    assert (out / "a.srt.jsonl").read_text() == "mine"


def test_a_name_that_is_not_utf8_is_scored_and_remembered(tmp_path, out):
    name = os.fsdecode(b"d\xe9bat.txt")
    source = plant(tmp_path / "in", {name: SPEECH})
    assert run_batch(source, out, Options(format="html")).scored == [name]
    assert run_batch(source, out, Options(format="html")).unchanged == [name]


def test_only_transcripts_are_read(source):
    plant(source, {".git/x.txt": SPEECH, "._a.txt": b"\0", "~$a.docx": b"\0", "a.mp3": b"\0"})
    (source / "loop").symlink_to(source)
    run_batch(source, source / "first")
    run_batch(source, source / "second")
    summary = run_batch(source, source / "second")
    assert (summary.scored, summary.failed, len(summary.unchanged)) == ([], {}, 3)
    assert set(summary.ignored) == {"a.mp3", "first", "loop"}


def test_no_output_lands_among_the_inputs(source):
    plant(source, {"in/b.txt": SPEECH})
    before = contents(source)
    assert list(run_batch(source, source.parent).failed) == ["in/b.txt"]
    assert contents(source) == before


@pytest.mark.parametrize(
    ("input_dir", "output_dir", "message"),
    [
        ("missing", "out", "No such file"),
        ("in/a.txt", "out", "Not a directory"),
        ("empty", "out", "holds no transcripts"),
        ("in", "in/../in", "must not be the input"),
        ("in", "in/a.txt", "Cannot write to"),
    ],
)
def test_unusable_folders_are_refused(source, tmp_path, input_dir, output_dir, message):
    (tmp_path / "empty").mkdir()
    before = contents(tmp_path)
    with pytest.raises(InputError, match=message):
        run_batch(tmp_path / input_dir, tmp_path / output_dir)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("mistake", [{"model": "defualt"}, {"threshold": 7}, {"format": "table"}, {"top": 0}], ids=str)
def test_a_mistaken_option_leaves_the_outputs_alone(source, out, mistake):
    run_batch(source, out)
    before = contents(out)
    with pytest.raises((InputError, ModelError)):
        run_batch(source, out, Options(**mistake))
    assert contents(out) == before
