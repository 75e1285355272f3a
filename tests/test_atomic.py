import signal
import subprocess
import sys

import pytest

from checkworthy.atomic import replace_file, replace_folder

STOPPED_WHILE_WRITING = """
import os, signal, sys, time
from pathlib import Path
from checkworthy import atomic
with getattr(atomic, sys.argv[1])(Path(sys.argv[2])):
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(30)
"""


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "index").mkdir()
    (tmp_path / "index" / "old").write_text("old")
    return tmp_path / "index"


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_finished_draft_takes_the_folders_place(earlier):
    with replace_folder(earlier) as draft:
        (draft / "new").write_text("new")
        assert names(earlier) == ["old"]
    assert names(earlier.parent) == ["index", "index/new"]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.parametrize(("replace", "name"), [(replace_folder, ""), (replace_file, "old")])
def test_a_failure_leaves_what_was_there(earlier, replace, name):
    with pytest.raises(ZeroDivisionError), replace(earlier / name):
        raise ZeroDivisionError
    assert names(earlier.parent) == ["index", "index/old"]
    assert (earlier / "old").read_text() == "old"


@pytest.mark.parametrize(("replace", "name"), [("replace_folder", ""), ("replace_file", "old")])
def test_sigterm_leaves_no_draft_and_still_ends_the_process(earlier, replace, name):
    ended = subprocess.run([sys.executable, "-c", STOPPED_WHILE_WRITING, replace, earlier / name], check=False)
    assert ended.returncode == -signal.SIGTERM
    assert names(earlier.parent) == ["index", "index/old"]
