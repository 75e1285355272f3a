import json

import pytest
from support.transcripts import said, timed

from checkworthy import InputError
from checkworthy.transcripts import parse_transcript

SEGMENTS = [(0.0, 2.0, " Rents rose"), (2.0, 3.5, " by half."), (3.5, 5.0, " [Music]"), (5.0, 6.0, " We built.")]
RECORDS = [{"start": start, "end": end, "text": text} for start, end, text in SEGMENTS]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"text": "All of it.", "segments": RECORDS, "language": "en"}, indent=2),
        json.dumps(RECORDS),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps({"chunks": [{"timestamp": [start, end], "text": text} for start, end, text in SEGMENTS]}),
        json.dumps([{"start": start, "duration": end - start, "text": text} for start, end, text in SEGMENTS]),
        json.dumps({"utterances": [{"start": a * 1000, "end": b * 1000, "text": text} for a, b, text in SEGMENTS]}),
        json.dumps(
            {
                "transcription": [
                    {"timestamps": {"from": f"00:00:0{a}", "to": f"00:00:0{b}"}, "text": text}
                    for a, b, text in SEGMENTS
                ]
            }
        ),
    ],
)
def test_recognisers(text):
    assert timed(text) == [(None, 0, 3.5, "Rents rose by half."), (None, 5, 6, "We built.")]


def test_whisper_word_times_and_none_of_its_bookkeeping():
    parts = [" It", " cost", " $1", ".5", " million.", " Really."]
    words = [{"word": word, "start": n, "end": n + 1} for n, word in enumerate(parts)]
    segment = {"id": 0, "seek": 0, "tokens": [1], "start": 0, "end": 6, "text": "".join(parts), "words": words}
    sentences = parse_transcript(json.dumps({"segments": [segment]}))
    assert [(s.start_time, s.end_time, s.text, s.columns) for s in sentences] == [
        (0, 5, "It cost $1.5 million.", {}),
        (5, 6, "Really.", {}),
    ]


def test_whisperx_speakers_by_the_word():
    spoken = [("Rents", "A"), ("rose", "B"), ("by", "A"), ("40.", None), ("Not", "B"), ("true.", "B")]
    words = [
        {"word": w} | ({"start": n, "end": n + 1, "speaker": who} if who else {}) for n, (w, who) in enumerate(spoken)
    ]
    segments = [
        {"start": 0, "end": 6, "speaker": "A", "text": "Rents rose by 40. Not true.", "words": words},
        {"start": 6, "end": 7, "text": "Order!", "words": []},
    ]
    assert timed(json.dumps({"segments": segments, "word_segments": words})) == [
        ("A", 0, 4, "Rents rose by 40."),
        ("B", 4, 6, "Not true."),
        (None, 6, 7, "Order!"),
    ]


def test_records_keep_their_other_fields():
    text = '{"id": 1367961367882444801, "who": "WEN", "quote": "Rents rose. So.", "tags": ["a"]}\n{"quote": null}\n'
    (post,) = parse_transcript(text, split=False)
    assert (post.speaker, post.text, post.columns) == (
        "WEN",
        "Rents rose. So.",
        {"id": "1367961367882444801", "tags": '["a"]'},
    )


@pytest.mark.parametrize(
    "text", ['{"text": "Rents rose. No."}', '["Rents rose.", "No."]', '{"texts": ["Rents rose.", "No."]}']
)
def test_bare_text(text):
    assert said(text) == [(None, "Rents rose."), (None, "No.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"segments": [{"text": "Rents', "not valid JSON"),
        ('{"text": "a"}\n{"text": }\n', "Line 2"),
        ("[" * 100_000, "not valid JSON"),
        ("[1, 2]", "Expected JSON records"),
        ("[]", "no speech"),
        ("{}", "no records"),
        ('{"a": {"b": "c d e f g"}, "h": {"i": "j k l m n"}}', "No column seems"),
        ('{"text": "", "segments": []}', "no speech"),
        ('{"segments": []}', "no speech"),
        ('{"name": "x", "version": 2}', "--text-column"),
        ('[{"text": 5}]', "not a string"),
        ('[{"text": {"a": "b c d"}}]', "not a string"),
        ('[{"text": "a \\ud800"}]', "surrogate"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_json(text, message):
    with pytest.raises(InputError, match=message):
        parse_transcript(text, filename="a.json")
