import itertools
import json
import os

import pytest
from support.archive import contents, plant, visible

from checkworthy import InputError
from checkworthy.batch.outputs import STATE, Blocked, OutputFolder

NAMES = ["a.txt.jsonl", "deep/b.txt.jsonl"]


def update(root, key):
    """A run in which each input has the key `key`, which is also its output."""
    with OutputFolder.open(root) as folder:
        folder.review(lambda _: key)
        for name in NAMES:
            if not folder.is_current(name):
                folder.write(name, key, key.encode())
    return folder


class Killed(BaseException):
    pass


def update_until(step, root, key, monkeypatch):
    """Stop before the change to the disk that has this number. True if the run finished first."""
    steps = itertools.count()

    def dying(function):
        def call(path, *arguments, **keywords):
            if not str(path).endswith(".lock") and next(steps) >= step:
                raise Killed
            return function(path, *arguments, **keywords)

        return call

    with monkeypatch.context() as patch:
        for name in ("fsync", "replace", "rename", "unlink"):
            patch.setattr(os, name, dying(getattr(os, name)))
        try:
            return bool(update(root, key))
        except Killed:
            return False


@pytest.mark.parametrize("resumed_with", ["old", "new", "newer"])
def test_a_run_stopped_at_any_step_mixes_nothing_and_resumes(tmp_path, monkeypatch, resumed_with):
    update(tmp_path / "clean", resumed_with)
    for step in itertools.count():
        root = tmp_path / str(step)
        update(root, "old")
        finished = update_until(step, root, "new", monkeypatch)
        assert {content for name, content in contents(root).items() if name in NAMES} in (set(), {b"old"}, {b"new"})
        update(root, resumed_with)
        assert contents(root) == contents(tmp_path / "clean"), step
        if finished:
            break
    assert step > 10


def test_a_journal_line_cut_short_is_dropped(tmp_path):
    update(tmp_path, "one")
    before = contents(tmp_path)
    plant(tmp_path, {STATE: before[STATE] + b'{"name": "c.t'})
    update(tmp_path, "one")
    assert contents(tmp_path) == before


def test_edited_outputs_are_kept_and_written_again(tmp_path):
    update(tmp_path, "one")
    for notes in ("first notes", "second notes"):
        plant(tmp_path, {NAMES[0]: notes})
        (kept,) = update(tmp_path, "one").edited
        assert (tmp_path / kept).read_text() == notes
    assert [contents(tmp_path)[name] for name in visible(tmp_path)] == [b"one", b"first notes", b"second notes", b"one"]


def test_other_files_are_never_touched(tmp_path):
    theirs = {"notes.jsonl": b"1", "a.txt.jsonl.stale": b"2", "a.txt.jsonl.tmp": b"3"}
    plant(tmp_path, theirs)
    update(tmp_path, "one")
    update(tmp_path, "two")
    assert visible(tmp_path) == sorted([*NAMES, *theirs])
    assert theirs.items() <= contents(tmp_path).items()


def test_a_link_in_an_outputs_place_is_left_alone(tmp_path):
    (tmp_path / NAMES[0]).symlink_to("elsewhere")
    with pytest.raises(Blocked, match="did not write it"):
        update(tmp_path, "one")
    assert (tmp_path / NAMES[0]).is_symlink()


def test_identical_outputs_are_taken_back_after_the_record_is_lost(tmp_path):
    update(tmp_path, "one")
    before = contents(tmp_path)
    (tmp_path / STATE).unlink()
    update(tmp_path, "one")
    assert contents(tmp_path) == before


def test_two_runs_cannot_share_a_folder(tmp_path):
    with OutputFolder.open(tmp_path), pytest.raises(InputError, match="Another batch"):
        update(tmp_path, "one")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([{"format_version": 2}, "anything"], "format version 2"),
        ([], "damaged"),
        ([{"format_version": 1}, {"name": "a"}], "damaged"),
        ([{"format_version": 1}, {"name": "../theirs.txt", "key": "", "sha256": ""}], "damaged"),
    ],
)
def test_a_record_that_cannot_be_trusted_stops_the_run(tmp_path, lines, message):
    state = "".join(json.dumps(line) + "\n" for line in lines)
    plant(tmp_path, {f"out/{STATE}": state, "theirs.txt": "mine"})
    with pytest.raises(InputError, match=message):
        update(tmp_path / "out", "one")
    assert (tmp_path / "out" / STATE).read_text() == state
    assert (tmp_path / "theirs.txt").exists()
