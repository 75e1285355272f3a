"""The corners of each speech-to-text service's reference."""

import json
from pathlib import Path

import pytest
from support.transcripts import said, timed

from checkworthy import InputError, read_transcript
from checkworthy.transcripts import follow_transcript, parse_transcript

CASES = Path(__file__).parent / "cases" / "speech-to-text"
CRIME = "Violent crime is down 18 percent since we opened the stations."
DENIAL, HIRED = "That is simply not true.", "We hired 140 officers without raising taxes."
EXPECTED = {
    "google-first-result-silent": [(None, 1, CRIME), (None, 7, DENIAL)],
    "google-inline-result": [(None, 1, CRIME), (None, 7, DENIAL)],
    "google-speakers-without-times": [("1", None, CRIME), ("2", None, DENIAL), ("1", None, HIRED)],
    "openai-words-beside-segments": [(None, 1, CRIME), (None, 12, HIRED)],
    "speechmatics-overlapping-channels": [("Mayor", 1, CRIME), ("Rival", 2.1, DENIAL)],
    "whisper-cpp-unknown-speaker": [("0", 1, CRIME), (None, 7, DENIAL)],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_speaker_time_and_words(name):
    assert [(s.speaker, s.start_time, s.text) for s in read_transcript(CASES / f"{name}.json")] == EXPECTED[name]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (json.loads((CASES / "assemblyai-error.json").read_bytes()), "error: Download error"),
        (json.loads((CASES / "deepgram-error.json").read_bytes()), "error: Bad Request"),
        ({"category": "INVALID_JSON", "message": "Invalid JSON was sent.", "request_id": "a"}, "error: Invalid JSON"),
        ({"error": {"code": 400, "message": "The sample rate is wrong."}}, "error: The sample rate"),
        ({"code": 404, "error": "Job not found", "detail": "It has expired."}, "error: It has expired"),
        ({"TranscriptionJob": {"FailureReason": "The media format is wrong."}}, "error: The media format"),
        ({"id": "a", "status": "queued", "audio_url": "https://example.org/a.mp3", "text": None}, "once the job"),
        ({"job": {"status": "running"}}, "once the job"),
        ({"results": {"gs://b/a.wav": {"cloudStorageResult": {"uri": "gs://b/a.json"}}}}, "stored at gs://b/a.json"),
        ({"results": [{"resultEndOffset": "1s"}]}, "no speech"),
    ],
)
def test_a_reply_without_a_transcript_is_not_read_as_speech(reply, message):
    with pytest.raises(InputError, match=message):
        parse_transcript(json.dumps(reply))


def google(*alternatives):
    return {"results": [{"alternatives": [alternative]} for alternative in alternatives]}


def tagged(text, speaker):
    return [{"word": word, "speakerTag": speaker} for word in text.split()]


def test_googles_summing_up_is_told_from_a_result_that_only_begins_alike():
    first = {"transcript": "We won.", "words": tagged("We won.", 1)}
    second = {"transcript": "We lost.", "words": tagged("We lost.", 2)}
    expected = [("1", "We won."), ("2", "We lost.")]
    assert said(json.dumps(google(first, second))) == expected
    summary = {"words": first["words"] + second["words"]}
    assert said(json.dumps(google({"transcript": "We won."}, {"transcript": "We lost."}, summary))) == expected


def test_one_failed_recording_of_a_google_batch_is_named():
    files = {"gs://b/a": {"transcript": google({"transcript": "We won."})}, "gs://b/c": {"error": {"message": "Gone"}}}
    transcript = parse_transcript(json.dumps({"response": {"results": files}}))
    assert [(s.text, s.columns) for s in transcript] == [("We won.", {"recording": "gs://b/a"})]
    assert "gs://b/c in it: Gone" in transcript.notice


def test_openais_words_need_no_segments_and_may_be_cut_otherwise():
    parts = ["It", "cost", "1", "5", "million", "Far", "too", "much"]
    words = [{"word": word, "start": n, "end": n + 1} for n, word in enumerate(parts)]
    reply = {"task": "transcribe", "text": "It cost $1.5 million. Far too much.", "words": words}
    assert timed(json.dumps(reply)) == [(None, 0, 5, "It cost $1.5 million."), (None, 5, 8, "Far too much.")]


def test_assemblyais_channels_are_kept_apart():
    spoken = [("We", "1"), ("Not", "2"), ("won.", "1"), ("so.", "2")]
    words = [
        {"text": word, "start": 100 * n, "end": 100 * n + 90, "confidence": 1, "channel": channel}
        for n, (word, channel) in enumerate(spoken)
    ]
    assert said(json.dumps({"words": words})) == [("channel 1", "We won."), ("channel 2", "Not so.")]


def test_a_mark_that_opens_joins_the_word_after_it():
    results = [{"start_time": 0, "end_time": 1, "alternatives": [{"content": part}]} for part in ("¿", "Subió", "?")]
    assert said(json.dumps({"results": [{"type": "speaker_change"}, *results]})) == [(None, "¿Subió?")]


def test_googles_summing_up_may_lack_the_channel_and_stand_between_silences():
    spoken = [{"alternatives": [{"transcript": text}], "channelTag": 1} for text in ("", "We won.", "We lost.")]
    reply = google({"words": tagged("We won.", 1) + tagged("We lost.", 2)}, {"transcript": ""})
    assert said(json.dumps({"results": spoken + reply["results"]})) == [("1", "We won."), ("2", "We lost.")]


def test_assemblyais_paragraphs_keep_the_speaker_and_time_of_each_word():
    words = [
        {"text": word, "start": 500 * n, "end": 500 * n + 400, "confidence": 1, "speaker": speaker}
        for n, (word, speaker) in enumerate([("We", "A"), ("won.", "A"), ("No.", "B")])
    ]
    reply = {"paragraphs": [{"text": "We won. No.", "start": 0, "end": 1400, "words": words}]}
    assert timed(json.dumps(reply)) == [("A", 0, 0.9, "We won."), ("B", 1, 1.4, "No.")]


@pytest.mark.parametrize("mark", ["؟", "।"])
def test_a_mark_of_another_script_joins_the_word_before_it(mark):
    results = [{"start_time": 0, "end_time": 1, "alternatives": [{"content": part}]} for part in ("2020", mark)]
    assert said(json.dumps({"results": results})) == [(None, f"2020{mark}")]


@pytest.mark.parametrize(
    ("header", "line", "name"),
    [
        ("", "(speaker {who}) {text}\n", "speaker {}"),
        ("", "[00:00:0{n}.000 --> 00:00:0{n}.900]  (speaker {who}) {text}\n", "speaker {}"),
        ("", "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n(speaker {who}) {text}\n\n", "speaker {}"),
        ("WEBVTT\n\n", "00:00:0{n}.000 --> 00:00:0{n}.900\n<v Speaker{who}> {text}\n\n", "Speaker{}"),
        ("start,end,speaker,text\n", '{n}000,{n}900,{who}," {text}"\n', "{}"),
    ],
)
def test_whisper_cpp_names_speakers_alike_in_each_of_its_outputs(header, line, name):
    turns = [("0", CRIME), ("?", DENIAL), ("1", HIRED)]
    output = header + "".join(line.format(n=n, who=who, text=text) for n, (who, text) in enumerate(turns, 1))
    assert said(output) == [(name.format(0), CRIME), (None, DENIAL), (name.format(1), HIRED)]


def test_whisper_cpps_mark_of_a_new_turn_ends_the_sentence():
    assert said("Fees rose by [SPEAKER_TURN]\nno they fell") == [(None, "Fees rose by"), (None, "no they fell")]


def ticks(start, end):
    return {"offsetInTicks": start * 1e7, "durationInTicks": (end - start) * 1e7}


def test_azures_batch_is_timed_by_the_word_or_else_by_the_phrase():
    words = [{"displayText": word, **ticks(n, n + 1)} for n, word in enumerate(["We", "won.", "Twice."])]
    phrases = [
        {"channel": 0, "speaker": 2, **ticks(4, 5), "nBest": [{"display": "Not so."}, {"display": "Not snow."}]},
        {"channel": 0, "speaker": 1, **ticks(0, 3), "nBest": [{"display": "We won. Twice.", "displayWords": words}]},
        {"channel": 0, "recognitionStatus": "NoMatch", **ticks(6, 7)},
    ]
    reply = {"combinedRecognizedPhrases": [{"display": "We won. Twice. Not so."}], "recognizedPhrases": phrases}
    assert timed(json.dumps(reply)) == [("1", 0, 2, "We won."), ("1", 2, 3, "Twice."), ("2", 4, 5, "Not so.")]
    phrases[0]["channel"] = 1
    assert said(json.dumps(reply))[1:] == [("channel 0, speaker 1", "Twice."), ("channel 1, speaker 2", "Not so.")]


def streamed(text, start, speaker, final):
    words = [
        {"word": word.lower(), "punctuated_word": word, "start": n, "end": n + 1, "speaker": speaker}
        for n, word in enumerate(text.split(), start)
    ]
    channel = {"alternatives": [{"transcript": text, "words": words}]}
    return {"type": "Results", "channel_index": [0, 1], "is_final": final, "channel": channel}


@pytest.mark.parametrize("write", [json.dumps, lambda messages: "\n".join(map(json.dumps, messages))])
def test_deepgrams_stream_gives_each_word_once(write):
    messages = [
        {"type": "SpeechStarted", "channel": [0, 1], "timestamp": 0},
        *(streamed("We one", 0, 0, False), streamed("We won", 0, 0, True), streamed("twice.", 2, 0, True)),
        *(streamed("", 3, 0, True), streamed("Not", 4, 1, False), streamed("Not so.", 4, 1, False)),
        {"type": "Metadata", "request_id": "a"},
    ]
    assert timed(write(messages)) == [("0", 0, 3, "We won twice."), ("1", 4, 6, "Not so.")]
    assert said(write(messages[-2:-1])) == [("1", "Not so.")]


def test_a_feed_refuses_deepgrams_stream_by_name():
    with pytest.raises(InputError, match="Deepgram's stream"):
        list(follow_transcript([json.dumps(streamed("We won.", 0, 0, True))]))
