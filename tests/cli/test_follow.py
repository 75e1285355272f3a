import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import CLAIM, COMMAND, DEBATE, GERMAN, records, run

CUES = f"WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ana Moreno>{CLAIM}\n\n00:04.000 --> 00:06.000\n<v Li Wen>Well, I\n\n"


def test_a_sentence_is_printed_while_the_feed_is_still_open():
    command = [*COMMAND, "score", "-", "--follow", "--format", "jsonl"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor() as pool,
    ):
        try:
            print(CUES, end="", file=process.stdin, flush=True)
            first = json.loads(pool.submit(process.stdout.readline).result(timeout=120))
        finally:
            process.stdin.close()
        assert (first["text"], first["speaker"], first["start_time"]) == (CLAIM, "Ana Moreno", 1)
        assert json.loads(process.stdout.read())["text"] == "Well, I"
    assert process.returncode == 0


@pytest.mark.parametrize("format", ["table", "csv"])
def test_rows_come_under_one_header_in_spoken_order(format):
    feed = DEBATE.replace("MORENO", "ALEXANDRA WESTHUIZEN")
    header, *rows = run("score", "-", "--follow", "--format", format, stdin=feed).stdout.splitlines()
    assert "speaker" in header.lower()
    assert len(rows) == 4
    assert CLAIM in rows[1]


def test_a_foreign_feed_is_refused_but_a_foreign_passage_is_not():
    assert "--any-language" in run("score", "-", "--follow", "--model", "default", stdin=GERMAN, status=2).stderr
    assert len(records("score", "-", "--follow", stdin=DEBATE * 3 + f"\nWEN: {GERMAN}\n")) == 16


def test_a_shortlist_of_a_feed_shows_each_claim_as_it_comes_and_when_it_was_said_before():
    feed = f"{DEBATE}\nWEN: Thank you.\nMORENO: {CLAIM}\n"
    first, again = (entry for entry in records("shortlist", "-", "--follow", stdin=feed) if entry["text"] == CLAIM)
    assert (first["repeats"], [said["index"] for said in again["repeats"]]) == ([], [first["index"]])
    live, _, final = run("shortlist", "-", "--follow", stdin=feed).stdout.partition("The feed has ended")
    assert "Said before" in live
    assert final.partition("\n\n")[2] == run("shortlist", "-", stdin=feed).stdout
    assert run("shortlist", "-", "--follow", "-f", "csv", stdin=feed).stdout.startswith('\ufeff"rank","quote"')
