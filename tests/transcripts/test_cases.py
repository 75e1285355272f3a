"""Small files in the layouts and formats that are really published. `expected.json` has speaker, words and start."""

import json
from pathlib import Path

import pytest

from checkworthy import read_transcript

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("[0-9]*")))
def test_speaker_words_and_time(name):
    sentences = read_transcript(CASES / name)
    assert [[s.speaker, s.text, s.start_time] for s in sentences] == EXPECTED[name]
    assert not any(sentence.speaker_unsettled for sentence in sentences)
