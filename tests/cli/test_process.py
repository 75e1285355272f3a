"""What only shows when the command has a process, a pipe or a terminal of its own."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from support.command import CLAIM, COMMAND, DEBATE

from checkworthy.cli import progress


def start(*arguments, **streams):
    return subprocess.run([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True, timeout=120, **streams)


@pytest.fixture
def terminal():
    """A terminal's file, and a function that closes it and gives what it showed."""
    reader, writer = pty.openpty()

    def shown():
        file.close()
        content = b""
        with suppress(OSError):
            while chunk := os.read(reader, 4096):
                content += chunk
        return content.decode()

    with os.fdopen(writer, "w") as file:
        yield file, shown
    os.close(reader)


@pytest.mark.parametrize("command", ["score", "shortlist"])
def test_without_explain_nothing_heavy_is_imported(command):
    outcome = start(
        command, "-", input=CLAIM, stdout=subprocess.PIPE, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    imported = {line.split("|")[-1].strip() for line in outcome.stderr.splitlines()}
    assert CLAIM in outcome.stdout
    assert "onnxruntime" in imported
    assert not imported & {"torch", "transformers", "onnx", "bentoml", "jinja2", "xlsxwriter", "sklearn", "bm25s"}


@pytest.mark.parametrize("format", ["table", "jsonl"])
def test_a_closed_pipe_is_quiet(format):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert start("score", "debate.txt", "--format", format, stdout=pipe).stderr == ""


def test_a_workbook_is_not_written_to_a_terminal(terminal):
    file, shown = terminal
    outcome = start("score", "debate.txt", "--format", "xlsx", stdout=file)
    assert (outcome.returncode, shown()) == (2, "")
    assert "-o claims.xlsx" in outcome.stderr


def test_a_file_on_standard_input_is_not_overwritten():
    with Path("debate.txt").open() as source:
        assert "also an input" in start("score", "-", "-o", "debate.txt", stdin=source).stderr
    assert Path("debate.txt").read_text() == DEBATE


@pytest.mark.parametrize(("patience", "appears"), [(0, True), (1000, False)])
def test_the_bar_appears_only_on_long_work(terminal, monkeypatch, patience, appears):
    file, shown = terminal
    monkeypatch.setattr(progress, "PATIENCE", patience)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", file)
        patch.setenv("TERM", "xterm")
        with progress.progress_bar() as report:
            report("scoring", 3, 10)
    assert ("3/10" in shown()) == appears
