"""Recordings of synthetic speech, heard by the smallest Whisper."""

import os
import subprocess
import sys
from itertools import islice

import pytest

pytest.importorskip("faster_whisper")

from support.sound import RATE, music, noise, record, silence, speech

from checkworthy import InputError, ModelError
from checkworthy.audio.decoding import SoundTrack
from checkworthy.audio.voice_activity import LONGEST, passages
from checkworthy.transcripts import follow_transcript, parse_transcript
from checkworthy.transcripts.recordings import Transcriber, is_recording

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def transcriber():
    return Transcriber("tiny", device="cpu")


@pytest.fixture(scope="module")
def parts():
    first, second = speech("Good evening. Prices fell by 40 percent last year."), speech("We hired more teachers.")
    return [silence(2), first, music(6), noise(3), second, silence(3)]


@pytest.fixture(scope="module")
def video(parts, tmp_path_factory):
    return record(tmp_path_factory.mktemp("recordings") / "debate.mp4", parts, "aac", picture=True)


def test_each_sentence_has_its_own_time_and_music_gives_none(transcriber, video, parts):
    seen = []
    hello, prices, teachers = parse_transcript(transcriber.captions(video, progress=lambda *step: seen.append(step)))
    assert "evening" in hello.text
    assert "40" in prices.text
    assert "teachers" in teachers.text
    assert hello.start_time == pytest.approx(2, abs=0.5)
    assert hello.end_time <= prices.start_time < prices.end_time <= 2.5 + len(parts[1]) / RATE
    assert teachers.start_time == pytest.approx(sum(map(len, parts[:4])) / RATE, abs=0.5)
    assert (prices.speaker, prices.columns["machine_transcribed_by"]) == (None, "whisper-tiny")
    assert seen[0][1] < seen[-1][1] == seen[-1][2] == pytest.approx(sum(map(len, parts)) / RATE, abs=1)


def test_the_language_comes_from_the_speech(transcriber, tmp_path):
    spanish = speech("Buenas tardes a todos. El gobierno ha subido los impuestos de todas las familias del país.", "es")
    assert "familias" in transcriber.captions(record(tmp_path / "a.wav", [spanish]))


def test_saved_captions_are_used_again_with_their_corrections(transcriber, video, tmp_path):
    saved = tmp_path / "debate.vtt"
    corrected = transcriber.captions(video, save=saved).replace("teachers", "nurses")
    saved.write_text(corrected, "utf-8")
    assert Transcriber(save_captions=saved, device="cuda").captions(video) == corrected  # No model is loaded.
    saved.write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nTyped by hand.\n", "utf-8")
    with pytest.raises(InputError, match="not replaced"):
        transcriber.captions(video, save=saved)


@pytest.mark.parametrize(("name", "codec"), [("a.wav", "pcm_s16le"), ("a.ts", "mp2")])
def test_a_stream_gives_its_sentences_before_it_ends(transcriber, parts, tmp_path, name, codec):
    data = record(tmp_path / name, [*parts[:2], silence(8)], codec).read_bytes()
    sender = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read()); sys.stdout.flush(); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", sender, tmp_path / name], stdin=-1, stdout=-1) as feed:
        assert is_recording(feed.stdout), data[:8]
        sentences = follow_transcript(transcriber.follow(feed.stdout))
        hello, prices = islice(sentences, 2)
        assert feed.poll() is None
        feed.stdin.close()
        assert list(sentences) == []
    assert hello.start_time == pytest.approx(2, abs=0.6)
    assert "40" in prices.text
    assert prices.columns["machine_transcribed_by"] == "whisper-tiny"


def test_a_feed_of_text_passes_through(transcriber):
    reading, writing = os.pipe()
    os.write(writing, "\ufeffWEN: It’s 4.\n".encode())
    os.close(writing)
    with os.fdopen(reading, "rb") as stream:
        assert list(transcriber.follow(stream)) == ["WEN: It’s 4.\n"]


@pytest.mark.parametrize("live", [False, True])
def test_long_speech_is_cut_at_pauses_into_passages_that_whisper_can_hold(parts, live):
    turn = parts[4]
    blocks = [part for _ in range(25) for part in (turn, silence(0.3))]
    found = [passage for passage in passages(blocks, live=live) if len(passage.samples)]
    assert max(len(passage.samples) for passage in found) <= LONGEST + RATE
    assert len(found) > 1
    assert sum(float(abs(passage.samples).sum()) for passage in found) == pytest.approx(25 * abs(turn).sum(), 0.005)


def test_files_that_cannot_be_heard_say_why(transcriber, video, tmp_path):
    (tmp_path / "cut.mp4").write_bytes(video.read_bytes()[:3000])
    (tmp_path / "empty.mp3").touch()
    record(tmp_path / "mute.mp4", [], picture=True)
    record(tmp_path / "music.wav", [music(5), silence(2), noise(3)])
    reasons = {
        "cut.mp4": "damaged",
        "empty.mp3": "damaged",
        "mute.mp4": "no sound track",
        "music.wav": "No speech was heard",
        "gone.wav": "No such file",
    }
    for name, reason in reasons.items():
        with pytest.raises(InputError, match=f"{name}: .*{reason}"):
            transcriber.captions(tmp_path / name)


def test_a_recording_that_was_cut_short_says_so(transcriber, parts, tmp_path):
    data = record(tmp_path / "whole.flac", [parts[1], noise(20, 0.002)], "flac").read_bytes()
    (tmp_path / "cut.flac").write_bytes(data[: len(data) // 2])
    assert "cut short" in parse_transcript(transcriber.captions(tmp_path / "cut.flac")).notice


def test_a_playlist_opens_no_other_file(parts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record(tmp_path / "private.wav", parts[1:2])
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile private.wav\n")
    with pytest.raises(InputError), (tmp_path / "list.mp4").open("rb") as file, SoundTrack(file) as track:
        list(track.blocks())


def test_an_unknown_speech_model_or_language(video):
    with pytest.raises(ModelError, match="tiny, base, small"):
        Transcriber("enormous").captions(video)
    with pytest.raises(InputError, match="does not know the language"):
        Transcriber("tiny", language="zu").captions(video)
