import shutil
import subprocess
import sys

from support.command import records, refusal, run
from support.fact_checks import ARCHIVE, EXAMPLES


def test_index_says_what_it_did_and_lists_what_it_could_not_use(folder):
    assert run("index", ARCHIVE, "--output", "index").stdout == "Indexed 12 fact-checks in index: 12 new.\n"
    (folder / "more.csv").write_text("claim,date\nThe zoo closed.,soon\n,2024-01-01\nThe zoo closed.,\n")
    again = run("index", ARCHIVE, "more.csv", "-o", "index")
    assert again.stdout == "Indexed 13 fact-checks in index: 1 new. Listed more than once: 1. Skipped: 1.\n"
    assert "more.csv, row 3: It has no claim." in again.stderr
    assert "more.csv, row 2: soon" in again.stderr


def test_a_mistyped_file_or_an_address_changes_nothing(folder):
    assert "missing.csv" in refusal("index", ARCHIVE, "missing.csv", "-o", "index")
    assert "save the page first" in refusal("index", "https://example.org/checks/1", "-o", "index")
    assert not (folder / "index").exists()


def test_an_unreadable_file_in_a_folder_leaves_the_index_as_it_was(folder):
    (folder / "archive").mkdir()
    shutil.copy(ARCHIVE, "archive")
    run("index", "archive", "-o", "index")
    before = (folder / "index" / "index.json").read_bytes()
    (folder / "archive" / "more.json").write_text('[{"claim": "The zoo')
    assert "more.json" in refusal("index", "archive", "-o", "index")
    assert (folder / "index" / "index.json").read_bytes() == before


def test_match_gives_every_text_its_five_nearest():
    run("index", ARCHIVE, "-o", "index")
    lines = "Rents have risen 40 percent since 2019.\nThank you.\n"
    rents, thanks = records("match", "-", "--lines", "--fact-checks", "index", stdin=lines)
    assert [match["likely"] for match in rents["fact_checks"]] == [True, False, False, False, False]
    assert (thanks["flagged"], [match["likely"] for match in thanks["fact_checks"]]) == (False, [False] * 5)
    table = run("match", "-", "--lines", "--fact-checks", "index", stdin=lines).stdout
    assert "Checked before, possibly the same claim" in table
    assert "https://example.org/checks/101" in table


def test_a_shortlist_with_an_index_loads_no_torch_and_no_hub_client():
    run("index", ARCHIVE, "-o", "index")
    program = (
        "import sys; from checkworthy import FactChecks; checks = FactChecks.load('index')\n"
        "from checkworthy import Detector, read_transcript\n"
        "found = Detector.load(device='cpu').shortlist(read_transcript(sys.argv[1]), top=40, fact_checks=checks)\n"
        "ids = [match.id for entry in found for match in entry.fact_checks]\n"
        "print('101' in ids, {'torch', 'huggingface_hub'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program, EXAMPLES / "debate.txt"]) == b"True set()\n"
