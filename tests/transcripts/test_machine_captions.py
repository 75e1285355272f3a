"""Captions that were made from a recording. Reading them needs no extra."""

import subprocess
import sys

import pytest

from checkworthy import InputError
from checkworthy.transcripts import follow_transcript, parse_transcript
from checkworthy.transcripts.formats import machine_captions

SAVED = """WEBVTT

NOTE Machine-transcribed by whisper-small (checkworthy captions 1)
recording 00ff

NOTE Warning: The recording is damaged.

00:00:01.000 --> 00:00:03.500
Senator Wen: it cost <c.unsure>$2.5 million,</c> and R&amp;D got <c.unsure>15.</c>

00:00:04.000 --> 00:00:05.000
Thank you.

00:00:06.000 --> 00:00:07.000
<v Ana Moreno>Thank you.
"""


@pytest.mark.parametrize("read", [parse_transcript, lambda text: follow_transcript(text.split("\n"))])
def test_the_marks_survive_and_only_an_editor_names_a_speaker(read):
    assert [(s.speaker, s.start_time, s.text, *s.columns.values()) for s in read(SAVED)] == [
        (None, 1, "Senator Wen: it cost $2.5 million, and R&D got 15.", "whisper-small", "$2.5 million; 15"),
        (None, 4, "Thank you.", "whisper-small", ""),
        ("Ana Moreno", 6, "Thank you.", "whisper-small", ""),
    ]


def test_a_stream_may_be_given_its_speaker():
    speakers = [sentence.speaker for sentence in follow_transcript(SAVED.split("\n"), said_by="Li Wen")]
    assert speakers == ["Li Wen", "Li Wen", "Ana Moreno"]


@pytest.mark.parametrize("lost", ["", "\n"], ids=["between cues", "inside a cue"])
def test_a_resumed_stream_carries_its_clock_on(lost):
    opening = machine_captions.opening("whisper-small", machine_captions.LIVE)
    runs = [opening + machine_captions.cue(1, 2.1, [(word, False)]) for word in ("One.", "Two.", "Three.")]
    feed = "".join(run.removesuffix(lost) for run in runs)
    heard = [(s.start_time, s.end_time, s.text) for s in follow_transcript(feed.split("\n"))]
    assert heard == [(1, 2.1, "One."), (3.1, 4.2, "Two."), (5.2, 6.3, "Three.")]


def test_a_warning_is_passed_on():
    assert "The recording is damaged." in parse_transcript(SAVED).notice


def test_the_language_that_was_heard_counts_where_the_words_are_too_few():
    captions = SAVED.partition("00:00:01")[0] + "NOTE Language: es\n\n00:01.000 --> 00:02.000\nSon 40.\n"
    assert parse_transcript(captions).language == "es"


def test_a_later_format_is_refused():
    with pytest.raises(InputError, match="later release"):
        parse_transcript(SAVED.replace("captions 1", "captions 2"))


def test_without_the_extra_the_message_gives_the_line_to_type():
    program = (
        "import io, sys; sys.modules['av'] = None\n"
        "from checkworthy.transcripts.recordings import Transcriber; Transcriber().captions(io.BytesIO(b'ID3'))"
    )
    assert "pip install '.[audio]'" in subprocess.run([sys.executable, "-c", program], stderr=-1, text=True).stderr
