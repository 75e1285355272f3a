"""`checkworthy desk`, with the real model."""

import csv
import io
import json
import signal
import subprocess
from pathlib import Path

import openpyxl
import pytest
from support.command import COMMAND, records, refusal, run
from support.newsroom import CHAT, CRIME, HOSPITALS, RENTS, webhook
from support.server import wait_for

from checkworthy import read_labels


@pytest.fixture(autouse=True)
def at_the_desk(location, tmp_path, monkeypatch):
    monkeypatch.setenv("CHECKWORTHY_DESK", location)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week").mkdir()
    (tmp_path / "week/2026-05-01.txt").write_text(f"MORENO: {CHAT} {RENTS}\n\nO'NEIL: Good evening. {HOSPITALS}\n")
    (tmp_path / "week/empty.txt").write_text("(APPLAUSE)")
    (tmp_path / "rally.txt").write_text(f"{RENTS} {CRIME}\n")


def test_a_days_work(tmp_path, monkeypatch):
    assert "Left out week/empty.txt" in run("desk", "add", "week").stderr
    assert "already" in run("desk", "add", "week/2026-05-01.txt").stdout
    (rents,) = records("desk", "claims", "--search", "rents")
    run("desk", "decide", rents["id"], "--decision", "kept", "--assignee", "Cy", "--note", "=1+1", "--as", "Ana")
    (watch,) = records("desk", "watch", "--search", "crime")
    with webhook(503) as hook:
        monkeypatch.setenv("CHECKWORTHY_DESK_WEBHOOK", hook.url)
        monkeypatch.setattr("checkworthy.cli.desk_add.WEBHOOK_GRACE_SECONDS", 120)
        (rally,) = records(
            "desk", "add", "rally.txt", "--date", "2026-05-04", "--title", "Rally", "--said-by", "Jo Lee"
        )
    assert [CRIME in alert["text"] for alert in hook.taken] == [True]
    assert [(one["title"], one["date"]) for one in records("desk", "transcripts")] == [
        ("Rally", "2026-05-04"),
        ("2026-05-01.txt", "2026-05-01"),
    ]

    assert [one["text"] for one in records("desk", "claims", "--since", "2026-05-02", "--new")] == [CRIME]
    assert [one["text"] for one in records("desk", "claims", "--watch", watch["id"], "--unseen")] == [CRIME]
    (again,) = records("desk", "claims", "--speaker", "lee", "--sort", "repeats", "--top", 1)
    assert (again["id"], again["decision"], again["last_said"]) == (rents["id"], "kept", "2026-05-04")
    assert [said["speaker"] for said in again["repeats"]] == ["MORENO"]
    assert [one["id"] for one in records("desk", "trends", "--rising")] == [rents["id"]]
    shown = run("desk", "history", rents["id"]).stdout
    assert all(part in shown for part in (rents["id"], "Rally, 2026-05-04", "kept", "Ana"))

    run("desk", "claims", "--decision", "kept", "-o", "sheet.xlsx")
    header, row = openpyxl.load_workbook("sheet.xlsx").worksheets[0].values
    assert {"assignee": "Cy", "note": "=1+1", "text": RENTS, "times_said": 2}.items() <= dict(
        zip(header, row, strict=True)
    ).items()
    (apart,) = records("desk", "split", rents["id"], rally["id"], 0)
    assert records("desk", "join", rents["id"], apart["id"])[0]["times_said"] == 2
    run("desk", "decide", records("desk", "claims", "--search", "nurses")[0]["id"], "--decision", "dismissed")
    run("desk", "labels", "labels.jsonl")
    assert {one.text: one.label for one in read_labels("labels.jsonl")} == {RENTS: 1, HOSPITALS: 0}

    run("desk", "export", "desk.jsonl")
    run("desk", "export", "week/desk.jsonl")
    assert "name the file itself" in run("desk", "add", "week").stderr
    run("desk", "add", "desk.jsonl", "--desk", "copy.db")
    listed = [
        [one | {"version": 0} for one in records("desk", "claims", *where)] for where in ([], ["--desk", "copy.db"])
    ]
    assert listed[0] == listed[1]
    assert "is also an input" in refusal("desk", "export", "copy.db", "--desk", "copy.db")
    assert "--yes" in refusal("desk", "forget", rally["id"])
    run("desk", "forget", rally["id"], "--yes")
    (left,) = csv.DictReader(io.StringIO(run("desk", "transcripts", "-f", "csv").stdout.lstrip("\ufeff")))
    assert left["date"] == "2026-05-01"


def test_a_review_file_that_release_0_2_0_saved_is_added_with_its_marks():
    file = Path(__file__).parents[1] / "page/released/debate.checkworthy.json"
    assert [one["added"] for _ in range(2) for one in records("desk", "add", file)] == [True, False]
    (kept,) = records("desk", "claims", "--decision", "kept")
    assert (kept["text"], kept["assignee"], kept["note"]) == (
        "Rents rose 40 percent since 2019.",
        "Ana",
        "Which rents?",
    )
    assert (kept["decided_by"], kept["disagreements"]) == (file.name, [])
    assert len(records("desk", "claims", "--decision", "dismissed")) >= 1


def test_members_come_and_go(desk):
    (invited,) = records("desk", "invite", "Ana")
    assert "member already" in refusal("desk", "invite", "ana")
    assert "The members are: Ana." in refusal("desk", "revoke", "Ben")
    run("desk", "revoke", "ANA")
    assert (records("desk", "members"), desk.roll()[0].ever) == ([], True)
    key = run("desk", "invite", "Ana").stdout.strip()
    assert list(map(desk.roll()[0].holder, (invited["key"], key))) == [None, "Ana"]


def test_what_cannot_be_added_is_refused(monkeypatch):
    assert "No such file" in refusal("desk", "add", "absent.txt")
    assert "year-month-day" in refusal("desk", "add", "rally.txt", "--date", "03/04/2026")
    assert "standard input" in refusal("desk", "add", "rally.txt", "--follow")
    assert "without any words" in refusal("desk", "add", "-", "--follow", stdin="(APPLAUSE)\n")
    assert records("desk", "transcripts") == []
    monkeypatch.delenv("CHECKWORTHY_DESK")
    assert "--desk" in refusal("desk", "claims")


@pytest.mark.parametrize("from_the_top", [False, True])
def test_a_followed_feed_shows_as_it_comes_and_resumes_after_a_kill(desk, from_the_top):
    def follow(*options):
        command = [*COMMAND, "desk", "add", "-", "--follow", "-f", "jsonl", *options]
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job's children would ignore it.
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def said():
        return [(one.speaker, one.text) for feed in desk.transcripts() for one in desk.transcript(feed.id).sentences]

    with follow("--title", "Tonight") as first:
        try:
            first.stdin.write(f"MORENO: {RENTS}\n".encode())
            wait_for(lambda: said() == [("MORENO", RENTS)])
        finally:
            first.kill()
    (feed,) = desk.transcripts(live=True)
    with follow(*(("--title", "Tonight") if from_the_top else ("--resume", feed.id))) as second:
        try:
            second.stdin.write(f"MORENO: {RENTS}\n".encode() * from_the_top)
            second.stdin.write(f"{CRIME}\nLEE: {RENTS}\n".encode())
            wait_for(lambda: len(said()) == 3)
        finally:
            second.send_signal(signal.SIGINT)
        ended = json.loads(second.stdout.read())
    assert (second.returncode, ended["id"], ended["title"], ended["live"]) == (0, feed.id, "Tonight", False)
    assert said() == [("MORENO", RENTS), ("MORENO", CRIME), ("LEE", RENTS)]
    assert desk.claims(search="rents")[0].times_said == 2
