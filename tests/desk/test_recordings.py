"""`checkworthy desk add RECORDING`, and `--follow`, on synthetic speech."""

import json
import subprocess

import pytest
from support.command import COMMAND, records
from support.server import wait_for

from checkworthy import Desk

pytestmark = pytest.mark.system


def test_a_recording_is_transcribed_once_and_its_claims_say_so(tmp_path):
    from support.sound import record, silence, speech

    talk = record(tmp_path / "2026-05-01-talk.wav", [silence(2), speech("Prices fell by 40 percent last year.")])
    where = "--desk", tmp_path / "desk.db"
    (added,) = records("desk", "add", talk, "--speech-model", "tiny", "--said-by", "Moreno", "--language", "en", *where)
    (claim,) = records("desk", "claims", "--top", 1, *where)
    assert (claim["speaker"], claim["date"], claim["start_time"]) == ("Moreno", "2026-05-01", pytest.approx(2, abs=1))
    assert "tiny" in claim["columns"]["machine_transcribed_by"]
    assert records("desk", "add", talk, "--speech-model", "no-such-model", *where) == [added | {"added": False}]


@pytest.mark.parametrize("to_desk", [True, False])
def test_a_stream_of_sound_gives_its_claim_before_it_ends(tmp_path, to_desk):
    from support.sound import record, silence, speech

    parts = [silence(2), speech("Prices fell by 40 percent last year."), silence(12)]
    sound = record(tmp_path / "radio.ts", parts, "mp2").read_bytes()
    command = ["desk", "add", "--desk", tmp_path / "desk.db"] if to_desk else ["shortlist"]
    command += ["-", "--follow", "--speech-model", "tiny", "--said-by", "Moreno", "--language", "en", "-f", "jsonl"]
    with Desk(tmp_path / "desk.db") as desk, subprocess.Popen([*COMMAND, *command], stdin=-1, stdout=-1) as feed:
        feed.stdin.write(sound)
        feed.stdin.flush()
        if to_desk:
            claim = wait_for(lambda: feed.poll() is not None or desk.claims())[0].to_dict()
        else:
            claim = json.loads(feed.stdout.readline())
        feed.communicate()
        assert (feed.returncode, desk.transcripts(live=True)) == (0, [])
    assert (claim["speaker"], claim["start_time"]) == ("Moreno", pytest.approx(2, abs=1))
    assert "40" in claim["text"]
    assert "tiny" in claim["columns"]["machine_transcribed_by"]
