import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.fact_checks import ARCHIVE

from checkworthy import FactChecks, InputError, ModelError
from checkworthy.fact_checks import FactCheck, build_index, read_archive
from checkworthy.fact_checks.indexing import Changes
from checkworthy.same_claim.encoder import Encoder

RELEASED = Path(__file__).parents[1] / "released"
NEW = FactCheck("200", "The library lends 9,000 books a week.")


@pytest.fixture
def index(example, tmp_path):
    return shutil.copytree(example, tmp_path / "index")


@pytest.fixture
def checks():
    return read_archive([ARCHIVE]).fact_checks


def content(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_running_again_embeds_only_what_is_new_and_equals_a_new_build(index, checks, monkeypatch, tmp_path):
    changed = [NEW, *checks[:1:-1]]
    build_index(changed, tmp_path / "new")
    embedded, embed = [], Encoder.embed
    monkeypatch.setattr(Encoder, "embed", lambda self, texts, n: embedded.extend(texts) or embed(self, texts, n))
    assert build_index(changed, index) == Changes(embedded=1, removed=2)
    assert embedded == [NEW.claim]
    assert content(index) == content(tmp_path / "new")


def test_another_encoder_embeds_everything_and_is_not_needed_afterwards(index, checks, tmp_path):
    encoder = shutil.copytree(RELEASED / "0.1.0/bases/tiny-bert", tmp_path / "other")
    assert build_index(checks, index, encoder=str(encoder)).embedded == len(checks)
    shutil.rmtree(encoder)
    opened = FactChecks.load(index)
    assert (opened.encoder_name, opened.match([checks[3].claim])[0][0].id) == (str(encoder), checks[3].id)


def test_an_interrupted_run_leaves_the_earlier_index_and_nothing_else(index, checks):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = content(index)
    with pytest.raises(KeyboardInterrupt):
        build_index([*checks, NEW], index, progress=interrupt)
    assert (content(index), list(index.parent.iterdir())) == (before, [index])


def test_sigterm_leaves_the_earlier_index_and_nothing_else(index):
    program = (
        "import os, sys; from checkworthy.fact_checks import FactCheck, build_index\n"
        "build_index([FactCheck('1', 'The zoo closed.')], sys.argv[1], progress=lambda *_: os.kill(os.getpid(), 15))"
    )
    before = content(index)
    assert subprocess.run([sys.executable, "-c", program, index], check=False).returncode == -signal.SIGTERM
    assert (content(index), list(index.parent.iterdir())) == (before, [index])


def test_an_index_of_release_0_2_0_matches_and_is_renewed_by_the_next_run(example, checks, tmp_path):
    """That release wrote it from the example archive, with a tiny encoder. Never edit it."""
    index = shutil.copytree(RELEASED / "0.2.0/index", tmp_path / "index")
    best = FactChecks.load(index).match(["Rents in Eastfield rose 40 percent since 2019."])[0][0]
    assert (best.id, best.rating, best.likely) == ("101", "Mostly true", True)
    manifest = json.loads((index / "index.json").read_text())
    manifest["encoder"]["name"] = "sentence-transformers/all-MiniLM-L6-v2"  # As every index of the command line has.
    (index / "index.json").write_text(json.dumps(manifest))
    assert build_index(checks, index) == Changes(embedded=len(checks), removed=0)
    assert content(index) == content(example)


def test_a_folder_with_other_files_is_never_replaced(index, checks, tmp_path):
    (index / "notes.txt").write_text("Mine")
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "fact-checks.json").write_text("[]")
    for place in (index, index / "notes.txt", tmp_path / "own"):
        with pytest.raises(InputError, match="--output"):
            build_index(checks, place)
    assert (index / "notes.txt").read_text() == "Mine"


def test_damage_to_any_file_is_found_and_a_new_run_mends_it(example, index, checks):
    for name, whole in content(index).items():
        (index / name).write_bytes(whole[:-2])
        with pytest.raises(ModelError, match="damaged"):
            FactChecks.load(index)
        (index / name).write_bytes(whole)
    (index / "vectors.npy").unlink()
    build_index(checks, index)
    assert content(index) == content(example)


def test_a_newer_format_is_neither_read_nor_replaced(index, checks):
    (index / "index.json").write_text(json.dumps({"format_version": 3}))
    for use in (lambda: FactChecks.load(index), lambda: build_index(checks, index)):
        with pytest.raises(ModelError, match=r"version 3.*Upgrade"):
            use()


def test_an_archive_in_place_of_an_index_says_what_to_run():
    with pytest.raises(ModelError, match="checkworthy index"):
        FactChecks.load(ARCHIVE)
