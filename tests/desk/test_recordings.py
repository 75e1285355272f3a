"""`checkworthy desk add RECORDING`, on synthetic speech."""

import pytest
from support.command import records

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
