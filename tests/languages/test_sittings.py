"""An invented sitting in each described language, from the file to its speakers, sentences and figures."""

from pathlib import Path

import pytest

from checkworthy.languages import DESCRIBED
from checkworthy.languages.figures import figures_in
from checkworthy.transcripts import read_transcript

FOLDER = Path(__file__).parent / "transcripts"
EXAMPLE = Path(__file__).parents[2] / "examples/pleno.txt"


def as_lines(transcript):
    for sentence in transcript:
        figures = [figure.term for figure in figures_in(sentence.text, sentence.language)]
        yield " | ".join([str(sentence.speaker), sentence.text, *figures])


@pytest.mark.parametrize("code", sorted(DESCRIBED))
def test_speakers_sentences_and_figures_come_out_right(code):
    transcript = read_transcript(FOLDER / f"{code}.txt")
    assert transcript.language == code
    assert list(as_lines(transcript)) == (FOLDER / f"{code}.expected").read_text(encoding="utf-8").splitlines()


def test_every_sentence_of_the_spanish_example_has_its_speaker():
    transcript = read_transcript(EXAMPLE)
    assert {sentence.language for sentence in transcript} == {"es"}
    assert None not in (speakers := {sentence.speaker for sentence in transcript})
    assert len(speakers) == 5
