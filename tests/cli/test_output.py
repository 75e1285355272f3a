import errno
import os
from pathlib import Path

import pytest
from support.command import DEBATE, refusal, run


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.jsonl", b'{"index"'),
        ("a.CSV", b"\xef\xbb\xbf"),
        ("a.xlsx", b"PK"),
        ("a.html", b"<!doctype"),
        ("a.txt", b"#"),
    ],
)
def test_the_suffix_chooses_the_format(folder, name, start):
    assert not run("score", "debate.txt", "-o", name).stdout
    assert Path(name).read_bytes().startswith(start)
    assert {file.name for file in folder.iterdir()} == {"debate.txt", name}


def test_format_wins_over_the_suffix():
    run("score", "debate.txt", "-o", "a.json", "--format", "jsonl")
    assert Path("a.json").read_text().startswith('{"index"')


@pytest.mark.parametrize(("name", "cause"), [("a.pdf", "--format"), ("no/a.csv", "no folder"), (".", "is a folder")])
def test_an_unusable_target_is_refused(name, cause):
    assert cause in refusal("score", "debate.txt", "-o", name)


@pytest.mark.parametrize("name", ["debate.txt", "./debate.txt", "soft.txt", "hard.txt"])
def test_an_input_is_never_overwritten(name):
    Path("soft.txt").symlink_to("debate.txt")
    Path("hard.txt").hardlink_to("debate.txt")
    assert "also an input" in refusal("score", "debate.txt", "-o", name)
    assert Path("debate.txt").read_text() == DEBATE


def test_a_failed_write_leaves_the_old_file_and_no_other(folder, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("a.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in refusal("score", "debate.txt", "-o", "a.csv")
    assert Path("a.csv").read_text() == "old"
    assert {file.name for file in folder.iterdir()} == {"debate.txt", "a.csv"}


def test_a_replaced_file_keeps_its_link_and_stays_private():
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    run("score", "debate.txt", "-o", "link.csv")
    assert "MORENO" in Path("real.csv").read_text()
    assert Path("real.csv").stat().st_mode & 0o777 == 0o600
