"""No spoken word is lost, doubled or reordered, and no input is met with anything but an InputError."""

import contextlib
import csv
import io
import json
import textwrap

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.transcripts import said, srt, texts, vtt

from checkworthy import InputError
from checkworthy.transcripts import follow_transcript, parse_transcript
from checkworthy.transcripts.sentences.splitter import sentence_spans

quick = settings(max_examples=80, phases=[Phase.generate], deadline=None, derandomize=True, database=None)

WORDS = [
    *("rents", "rose", "very", "We", "The", "U.S.", "Sen.", "No.", "1", "$1.5", "40%", "so...", "it's", '"go"'),
    *("café", "cafe\u0301", "😀", "👩‍🔧", "雨", "well,", "end.", "why?", "Wen"),
]
SPEAKERS = ["MORENO", "O'NEIL", "McRAE", "Speaker 2"]
speech = st.lists(st.sampled_from(WORDS), max_size=70).map(lambda words: " ".join(["we", *words]))
dialogue = st.lists(st.tuples(st.sampled_from(SPEAKERS), speech), min_size=1, max_size=5)


def as_text(turns, width):
    return "\n".join(f"{who}: {textwrap.fill(text, width)}\n(APPLAUSE)" for who, text in turns)


def as_csv(turns, _):
    file = io.StringIO()
    csv.writer(file).writerows([("speaker", "text"), *turns])
    return file.getvalue()


def as_json(turns, width):
    lines = [(who, line) for who, text in turns for line in textwrap.wrap(text, width)]
    return json.dumps([{"start": n, "end": n + 1, "speaker": who, "text": line} for n, (who, line) in enumerate(lines)])


def words_of(turns):
    return [(who, word) for who, text in turns for word in text.split()]


@quick
@given(dialogue, st.sampled_from([as_text, as_csv, as_json]), st.integers(12, 80), st.sampled_from(["utf-8", "utf-16"]))
def test_every_word_keeps_its_place_and_speaker(turns, write, width, encoding):
    assert words_of(said(write(turns, width).encode(encoding))) == words_of(turns)


@quick
@given(dialogue, st.integers(12, 80))
def test_so_it_does_in_a_live_feed(turns, width):
    sentences = follow_transcript(as_text(turns, width).splitlines())
    assert words_of((sentence.speaker, sentence.text) for sentence in sentences) == words_of(turns)


@quick
@given(speech, st.integers(12, 40), st.sampled_from([srt, vtt]))
def test_so_it_does_in_rolling_captions(text, width, write):
    lines = ["good evening to you", *textwrap.wrap(text, width)]
    cues = ["\n".join(lines[max(0, number - 1) : number + 1]) for number in range(len(lines))]
    assert " ".join(texts(write(*cues))) == " ".join(lines)


@quick
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=80))
def test_spans_slice_back_to_the_text(words):
    text = " ".join(" ".join(words).split())
    parts = [text[start:end] for start, end in sentence_spans(text)]
    assert all(part and part == part.strip() for part in parts)
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


@quick
@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc", "Cf", "Zl", "Zp"]), max_size=30))
def test_utf8_is_always_read_as_utf8(text):
    assert texts(f"a {text}".encode(), lines=True) == [f"a {text}"]


FRAGMENTS = [
    *(
        "\n",
        "\n\n",
        " ",
        ",",
        "\t",
        '"',
        ":",
        ": ",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        ">>",
        "- ",
        ".",
        "*",
        "<v A>",
        "</v>",
        "1",
    ),
    *(
        "WEBVTT",
        "00:01.000 --> 00:02.000",
        "1:12",
        "text",
        "speaker",
        "start",
        "MORENO",
        "DR.",
        "JR",
        "Ana",
        "rose",
        "é",
    ),
    *("(END VIDEO CLIP)", '{"text":', '"words":', "null", "the"),
]


@settings(quick, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25), st.sampled_from([None, "a.csv", "a.json"]), st.booleans())
def test_any_jumble_is_read_or_refused(fragments, filename, split):
    text = "".join(fragments)
    with contextlib.suppress(InputError):
        sentences = parse_transcript(text, filename=filename, split=split)
        assert all(sentence.index == index and sentence.text.strip() for index, sentence in enumerate(sentences))
    with contextlib.suppress(InputError):
        assert all(sentence.text for sentence in follow_transcript(text.split("\n")))
