import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest
from support.archive import SPEECH, contents, meetings, plant, visible
from typer.testing import CliRunner

from checkworthy.batch import cluster, run_batch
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
    assert notice.startswith("2019/heckled.txt: 1 sentence has no speaker")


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
