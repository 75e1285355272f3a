import gc
import sys
import tracemalloc
from itertools import cycle, islice
from pathlib import Path

import pytest
from support.transcripts import srt, vtt

from checkworthy.transcripts import FeedReader, follow_transcript, parse_transcript


def arrivals(text):
    """Each sentence with the text that had been read when it came."""
    read = []

    def feed():
        for line in text.splitlines(keepends=True):
            read.append(line)
            yield line
        read.append("<end>")

    return [(sentence.text, "".join(read)) for sentence in follow_transcript(feed())]


@pytest.mark.parametrize("write", [srt, vtt, lambda *lines: "".join(f"{line}\n" for line in lines)])
def test_a_sentence_comes_as_soon_as_it_is_complete(write):
    cues = [
        ">> MORENO: Rents in the U.S.",
        "rose by half.",
        "We are No.",
        "1 now. Ask Sen.",
        "Wen about it!",
        "And then",
    ]
    assert arrivals(write(*cues)) == [
        ("Rents in the U.S. rose by half.", write(*cues[:2])),
        ("We are No. 1 now.", write(*cues[:4])),
        ("Ask Sen. Wen about it!", write(*cues[:5])),
        ("And then", write(*cues) + "<end>"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        srt(">> ANA MORENO, MAYOR: RENTS", "ROSE. (APPLAUSE)", ">> NO", ">> MORENO: YES."),
        vtt("<v Ana>Rents rose", "<v Ana>by half. Yes.", "<v Li>No."),
        srt("rents rose very", "rents rose very\nvery fast", "very fast\nthis year"),
        "Ana Moreno: Rents rose.\nLi Wen: They fell\nby half.\nHere is the truth: they did.\n",
        ">> WEN: RENTS\nROSE.\n>> THEY DID\nNOT.\n",
        "Rents rose 40 percent since 2019\nThank you\n",
        '{"start": 0, "end": 1, "text": "Rents rose"}\n{"start": 1, "end": 1, "text": ""}\n'
        '{"start": 1, "end": 2, "text": "fast."}\n',
        (Path(__file__).parents[2] / "examples" / "debate.txt").read_text(encoding="utf-8"),
    ],
    ids=lambda text: text[:20],
)
def test_a_feed_reads_like_the_file(text):
    assert list(follow_transcript(text.splitlines(keepends=True))) == parse_transcript(text)


def test_joining_in_the_middle_of_a_cue():
    feed = ("by half.\n\n" + srt("Crime fell.")).splitlines()
    assert [(s.text, s.start_time) for s in follow_transcript(feed)] == [("by half.", None), ("Crime fell.", 0)]


def test_posts():
    assert [s.text for s in follow_transcript(["A: One. Two.\n", "\n", "x\n"], split=False)] == ["A: One. Two.", "x"]


def memory_in_use():
    gc.collect()
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()  # They keep thousands of methods' names.
    return tracemalloc.get_traced_memory()[0]


@pytest.mark.parametrize(
    "lines", [["we built more homes and", "rents went down"], srt("we built more homes and").split("\n")]
)
def test_an_endless_feed_without_stops_is_cut_in_bounded_memory(lines):
    sentences = follow_transcript(cycle(lines))
    assert all(len(sentence.text.split()) <= 50 for sentence in islice(sentences, 400))  # Python's caches fill.
    tracemalloc.start()
    try:
        next(islice(sentences, 20, None))
        early = memory_in_use()
        assert sum(1 for _ in islice(sentences, 100)) == 100
        assert memory_in_use() - early < 10_000
    finally:
        tracemalloc.stop()


def words(sentences):
    return [(sentence.speaker, sentence.text) for sentence in sentences]


@pytest.mark.parametrize("size", [1, 7, 64])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("write", [srt, lambda *lines: "\n\n".join(lines)])
def test_pieces_may_break_anywhere(write, newline, size):
    text = write(">> ANA MORENO: Rents rose by 4.5 percent. We built", "homes (CHEERS AND", "WEN: Ask Sen. Hale. No.")
    reader, feed = FeedReader(), text.replace("\n", newline)
    sentences = [sentence for at in range(0, len(feed), size) for sentence in reader.push(feed[at : at + size])]
    assert sentences + reader.end() == parse_transcript(text)


def test_a_short_silence_ends_a_finished_line_and_a_long_one_any_sentence():
    reader = FeedReader()
    assert reader.patience is None
    assert reader.push("MORENO: Rents rose.") == []
    assert words(reader.silence()) == [("MORENO", "Rents rose.")]
    assert reader.push("\nThey doubled in the U.S.\n") == []
    assert reader.silence() == []
    assert words(reader.silence()) == [("MORENO", "They doubled in the U.S.")]
    assert reader.patience is None


def test_a_silence_does_not_cut_a_timing_or_a_record():
    for text in (srt("Rents rose.", "We built."), '{"text": "Rents rose."}\n{"text": "We built."}\n'):
        reader, cut = FeedReader(), text.index("We built") - 6
        sentences = [*reader.push(text[:cut]), *reader.silence(), *reader.silence(), *reader.push(text[cut:])]
        assert sentences + reader.end() == parse_transcript(text)


def test_a_sender_that_never_ends_a_line_still_gets_its_sentences():
    reader = FeedReader(said_by="Ana Moreno")
    sentences = [sentence for word in ["Rents ", "rose ", "fast. ", "We ", "built "] for sentence in reader.push(word)]
    assert words(sentences) == [("Ana Moreno", "Rents rose fast.")]


def test_a_feed_learns_its_language_and_counts_what_it_leaves_out():
    reader = FeedReader()
    sentences = reader.push(
        "El señor IRIARTE: Señorías, el paro ha bajado en todas las regiones del país. (Aplausos).\n"
    )
    assert [(s.speaker, s.language) for s in sentences] == [("El señor IRIARTE", "es")]
    assert reader.left_out == {"stage directions": 1}


def test_small_print_at_the_end_of_a_feed_is_nobodys():
    text = "LUND: Rents rose.\n\nThis transcript was computer generated and may contain errors.\n\nIt is free.\n"
    assert words(follow_transcript(text.splitlines())) == [("LUND", "Rents rose."), (None, "It is free.")]
