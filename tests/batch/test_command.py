import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest
from support.archive import CAPTIONS, SPEECH, contents, meetings, plant, rows, visible
from support.fact_checks import EXAMPLES, example_index
from support.sound import record, speech
from typer.testing import CliRunner

from checkworthy.batch import Options, cluster, run_batch
from checkworthy.cli import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize(
    "options",
    [
        ["-f", "jsonl"],
        ["-f", "csv", "--top", "1", "--threshold", "0.1"],
        ["-f", "html", "--top", "1"],
        ["-f", "html", "--lines"],
        ["-f", "csv", "--lines", "--said-by", "Ana Moreno", "--language", "en"],
    ],
    ids=str,
)
def test_an_output_is_what_score_writes(tmp_path, options):
    source = plant(tmp_path / "in", {"a.txt": SPEECH})
    result = run("batch", source, tmp_path / "out", *options)
    assert (result.exit_code, result.stdout) == (0, "1 scored, 0 skipped as unchanged, 0 failed, 0 ignored\n")
    single = tmp_path / f"a.txt.{options[1]}"
    assert run("score", source / "a.txt", "-o", single, *options).exit_code == 0
    assert (tmp_path / "out" / single.name).read_bytes() == single.read_bytes()


def test_a_shortlist_is_what_shortlist_writes_and_is_redone_when_the_index_changes(tmp_path):
    source = plant(tmp_path / "in", {"a.txt": (EXAMPLES / "debate.txt").read_bytes()})
    options = ["--fact-checks", example_index(tmp_path), "-f", "csv"]
    batch = ["batch", source, tmp_path / "out", "--shortlist", *options]
    assert run(*batch).stdout.startswith("1 scored")
    written = (tmp_path / "out/a.txt.csv").read_bytes()
    assert written == run("shortlist", source / "a.txt", *options).stdout_bytes
    assert b"https://example.org/checks/" in written
    assert run(*batch).stdout.startswith("0 scored")

    plant(tmp_path, {"other.csv": "claim,date\nThe zoo closed.,2020-01-01\n"})
    example_index(tmp_path, tmp_path / "other.csv")
    assert run(*batch).stdout.startswith("1 scored")
    assert b"https://example.org/checks/" not in (tmp_path / "out/a.txt.csv").read_bytes()


@pytest.mark.system
def test_a_recording_is_transcribed_once_and_a_damaged_one_fails_alone(tmp_path):
    source = plant(
        tmp_path / "in", {"damaged.mp3": "ID3" + "x" * 500, "captioned.mp3": "ID3", "captioned.srt": CAPTIONS}
    )
    record(source / "talk.wav", [speech("Rents rose forty percent last year.")])
    summary = run_batch(source, tmp_path / "out", Options(speech_model="tiny"))
    assert (summary.scored, [*summary.failed], [*summary.ignored]) == (
        ["captioned.srt", "talk.wav"],
        ["damaged.mp3"],
        ["captioned.mp3"],
    )

    captions = tmp_path / "out/talk.wav.vtt"
    captions.write_text(captions.read_text() + "\n00:00:09.000 --> 00:00:10.000\nA correction.\n")
    assert run_batch(source, tmp_path / "out", Options(speech_model="tiny")).scored == ["talk.wav"]
    assert rows(tmp_path / "out/talk.wav.jsonl")[-1]["text"] == "A correction."


def test_a_bad_file_is_listed_on_every_run_and_sets_the_status(tmp_path):
    source = plant(tmp_path / "in", {"bad\x1b[2J.txt": "", "good.txt": SPEECH, "scan.png": "PNG"})
    for expected in ("1 scored, 0 skipped", "0 scored, 1 skipped"):
        result = run("batch", source, tmp_path / "out")
        assert result.exit_code == 2
        assert result.stdout.startswith(expected)
        assert "Failed bad" in result.stderr
        assert "Ignored scan.png" in result.stderr
        assert "\x1b" not in result.stderr
    assert visible(tmp_path / "out") == ["good.txt.jsonl"]


@pytest.mark.parametrize("way_out", ["restored", "deleted", "allowed"])
def test_vanished_inputs_fail_every_run_until_someone_decides(tmp_path, way_out):
    mounted = {"2019/a.txt": SPEECH, "2019/b.v2.txt": SPEECH}
    source, out = plant(tmp_path / "in", mounted | {"c.txt": SPEECH}), tmp_path / "out"
    assert run("batch", source, out).exit_code == 0
    shutil.rmtree(source / "2019")
    for _ in range(2):
        result = run("batch", source, out)
        assert result.exit_code == 2
        assert result.stdout == "0 scored, 1 skipped as unchanged, 0 failed, 0 ignored, 2 missing\n"
        assert "Missing 2019/a.txt and 1 more" in result.stderr

    if way_out == "restored":
        plant(source, mounted)
    elif way_out == "deleted":
        shutil.rmtree(out / "2019")
    result = run("batch", source, out, *["--allow-missing"] * (way_out == "allowed"))
    assert (result.exit_code, result.stdout[:8]) == (0, "0 scored")
    assert "Missing" not in result.stderr


def test_sentences_whose_speaker_is_unsettled_are_reported_and_are_no_failure(tmp_path):
    heckled = "MORENO: Rents rose.\nWEN: No.\nMORENO: Yes.\nman in the 3rd row (shouting): That is a lie.\nWEN: Sit."
    source = plant(tmp_path / "in", {"calm.txt": SPEECH, "2019/heckled.txt": heckled})
    result = run("batch", source, tmp_path / "out")
    assert result.exit_code == 0
    (notice,) = result.stderr.splitlines()
    assert notice.startswith("2019/heckled.txt: ")
    assert "1 sentence has no speaker" in notice


def test_a_run_killed_and_started_again_equals_one_left_alone(tmp_path):
    source = plant(tmp_path / "in", meetings(24, turns=8))
    out = tmp_path / "killed"
    with subprocess.Popen([sys.executable, "-m", "checkworthy", "batch", source, out]) as process:
        while process.poll() is None and len(list(out.glob("*/*.jsonl"))) < 2:
            time.sleep(0.002)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    survivors = len(visible(out))
    assert 2 <= survivors < 24

    assert len(run_batch(source, out).unchanged) == survivors
    run_batch(source, tmp_path / "whole")
    assert contents(out) == contents(tmp_path / "whole")


@pytest.mark.parametrize(
    ("installed", "address", "message"),
    [
        (False, "127.0.0.1:{}", "`ray` extra"),
        (True, "127.0.0.1:{}", "Cannot reach"),
        (True, "http://127.0.0.1:{}", "write HOST:PORT"),
    ],
)
def test_ray_that_cannot_be_used_is_a_clear_error(tmp_path, monkeypatch, installed, address, message):
    monkeypatch.setattr(cluster, "find_spec", lambda _: installed)
    source = plant(tmp_path / "in", {"a.txt": SPEECH})
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = run("batch", source, tmp_path / "out", "--ray-address", address.format(closed.getsockname()[1]))
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "out").exists()
