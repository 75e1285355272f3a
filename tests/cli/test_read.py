import csv
import io

from support.command import records, run

TEXT = "Harbor Forum\n\n[00:01:05] OKORO: Fees rose. They doubled. (APPLAUSE)\n\nLUND: =No.\n\nemarsh42: Boo.\n"


def test_the_turns_come_first_and_then_what_was_left_out():
    result = run("read", "-", stdin=TEXT)
    blocks = [block.splitlines() for block in result.stdout.split("\n\n")]
    assert [[line.strip() for line in block] for block in blocks[:-1]] == [
        ["OKORO  0:01:05", "Fees rose.", "They doubled."],
        ["LUND", "=No."],
        ["(speaker in doubt)", "emarsh42: Boo."],
        ["Left out: title or header", "Harbor Forum"],
        ["Left out: stage directions", "(APPLAUSE)"],
    ]
    assert "1 sentence has no speaker" in result.stderr


def test_as_records_and_as_a_sheet():
    found = records("read", "-", stdin=TEXT)
    assert [record.get("speaker") for record in found[:3]] == ["OKORO", "OKORO", "LUND"]
    assert found[-1] == {"text": "(APPLAUSE)", "left_out": "stage directions"}
    rows = list(csv.DictReader(io.StringIO(run("read", "-", "-f", "csv", stdin=TEXT).stdout.lstrip("\ufeff"))))
    assert (len(rows), rows[2]["text"], rows[-1]["left_out"]) == (len(found), "'=No.", "stage directions")


def test_said_by():
    assert records("read", "-", "--said-by", "Ana Moreno", stdin="Fees rose.")[0]["speaker"] == "Ana Moreno"
