import csv
import io
import os
import shutil
from pathlib import Path

import openpyxl
import pytest
from lxml import html
from support.command import CLAIM, DEBATE, GERMAN, OTHER_CLAIM, records, refusal, run
from support.fact_checks import EXAMPLES, example_index

from checkworthy import read_transcript

EXAMPLE = EXAMPLES / "debate.txt"
INTERVIEW = (
    "HOST: What did the harbor cost?\n\n"
    "MORENO: We rebuilt all of it. And look, it cost $410 million, and I am proud of it. It was needed.\n"
)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return example_index(tmp_path_factory.mktemp("archive"))


def shown(*arguments, format):
    """All the words that a reader sees in the output."""
    content = run(*arguments, "--format", format).stdout_bytes
    if format == "xlsx":
        return " ".join(str(cell) for row in openpyxl.load_workbook(io.BytesIO(content)).active.values for cell in row)
    text = content.decode("utf-8-sig")
    return html.fromstring(text).body.text_content() if format == "html" else text


def test_fifteen_entries_as_python_gives_them(default_detector):
    entries = records("shortlist", EXAMPLE)
    assert entries == [entry.to_dict() for entry in default_detector.shortlist(read_transcript(EXAMPLE))]
    assert len(entries) == 15
    assert records("shortlist", EXAMPLE, "--top", 3) == entries[:3]


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "xlsx", "html"])
def test_every_format_shows_the_quote_context_repeats_and_fact_checks(folder, index, format):
    (folder / "a.txt").write_text(INTERVIEW + "\nWEN: Rents have risen 40 percent since 2019.\n")
    (folder / "b.txt").write_text("HOST: Hello.\n\nDIAZ: Well, rents have risen 40 percent since 2019.\n")
    text = shown(
        "shortlist", "a.txt", "b.txt", "--fact-checks", index, "--speaker", "moreno", "--speaker", "wen", format=format
    )
    assert text.count("it cost $410 million") >= 2
    for words in ("What did the harbor cost?", "HOST", "It was needed.", "DIAZ", "b.txt", "Mostly true", "checks/101"):
        assert words in text
    assert format == "jsonl" or "Checked before, possibly the same claim" in text


def test_a_folder_gives_one_list_and_says_what_it_left_out(folder):
    week = folder / "week"
    (week / "late").mkdir(parents=True)
    shutil.copy("debate.txt", week / "monday.txt")
    (week / "late" / "tuesday.txt").write_text(f"WEN: Hello. {CLAIM}")
    (week / "rede.txt").write_text(GERMAN, encoding="utf-8")
    (week / "empty.txt").touch()
    (week / "photo.png").touch()
    os.mkfifo(week / "pipe.txt")
    first, second = records("shortlist", week, "--model", "default", "--sort", "repeats", "--flagged")
    assert {said["file"] for said in (first, *first["repeats"])} == {"monday.txt", "late/tuesday.txt"}
    assert (first["text"], second["text"], second["repeats"]) == (CLAIM, OTHER_CLAIM, [])
    outcome = run("shortlist", week, "--model", "default")
    assert all(name in outcome.stderr for name in ("rede.txt", "empty.txt", "photo.png", "pipe.txt"))
    assert "rede.txt" in outcome.stdout
    assert "also an input" in refusal("shortlist", week, "--model", "default", "-o", week / "monday.txt")


def test_a_file_given_twice_does_not_repeat_itself():
    assert not any(entry["repeats"] for entry in records("shortlist", "debate.txt", "./debate.txt", "."))


@pytest.mark.parametrize("options", [["shortlist"], ["score", "--flagged"], ["score", "--flagged", "--follow"]])
def test_speakers_are_kept_or_left_out(options):
    def texts(*names):
        return [row["text"] for row in records(*options, "-", *names, stdin=DEBATE)]

    assert texts("--speaker", "o’neil") == texts("--without-speaker", "Moreno") == [OTHER_CLAIM]
    assert "MORENO, O'NEIL" in run(*options, "-", "--speaker", "Wen", stdin=DEBATE, status=2).stderr


@pytest.mark.parametrize("options", [[], ["--follow"]])
def test_score_shows_earlier_fact_checks_of_flagged_sentences(index, options):
    arguments, feed = (
        ("score", "-", "--fact-checks", index, *options),
        "WEN: Hello. Rents have risen 40 percent since 2019.\n",
    )
    hello, claim = records(*arguments, stdin=feed)
    assert ("fact_checks" in hello, claim["fact_checks"][0]["id"]) == (False, "101")
    assert "That claim was rated “Mostly true”" in run(*arguments, stdin=feed).stdout
    sheet = run(*arguments, "--format", "csv", stdin=feed).stdout_bytes.decode("utf-8-sig")
    assert ["checks/101" in row["fact_checks"] for row in csv.DictReader(io.StringIO(sheet))] == [False, True]


def test_the_top_of_score_has_its_context_in_html_and_the_filter_is_noted():
    run("score", EXAMPLE, "--top", 5, "--without-speaker", "nandakumar", "-o", "top.html")
    page = html.fromstring(Path("top.html").read_text(encoding="utf-8"))
    assert [bool(claim.xpath("*[@class='context']")) for claim in page.xpath("//li")] == [True] * 5
    assert "Without the speakers: nandakumar." in page.text_content()


def test_lines_are_strangers():
    entries = records("shortlist", "-", "--lines", stdin=f"Hello.\n{CLAIM}\n{OTHER_CLAIM}\n")
    assert [entry["context"] for entry in entries] == [{"before": [], "after": []}] * 2


def test_a_transcript_without_claims_gives_an_empty_list():
    assert "No entries" in run("shortlist", "-", stdin="Thank you. Good night.").stdout
    assert run("shortlist", "-", "--format", "csv", stdin="Thank you.").stdout.startswith('\ufeff"rank","quote"')


def test_explain_adds_to_every_entry():
    [entry] = records("shortlist", "-", "--explain", "--top", 1, stdin=INTERVIEW)
    assert entry["quote"]["text"] == "it cost $410 million, and I am proud of it."
    assert entry.keys() >= {"attributions", "reduced", "context", "priority"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["debate.txt", "--kind", "gossip"], "quantity"),
        (["debate.txt", "--kind", "rule", "--model", "bilstm"], "kinds of claim"),
        (["debate.txt", "--fact-checks", "nowhere"], "nowhere"),
        (["debate.txt", "missing.txt"], "missing.txt"),
        (["debate.txt", "--top", "0"], "--top"),
        (["debate.txt", "--reducer", "bilstm"], "--explain"),
        (["debate.txt", "--follow"], "standard input"),
        (["debate.txt", "--checked-before", "2024-01-01"], "--fact-checks"),
        (["debate.txt", "--language", "Elvish"], "Elvish"),
        (["debate.txt", "--language", "de", "--model", "default"], "German"),
        (["empty"], "no transcript"),
    ],
)
def test_bad_input_names_its_cause(folder, arguments, cause):
    (folder / "empty").mkdir()
    assert cause in refusal("shortlist", *arguments)


@pytest.mark.parametrize("options", [["shortlist"], ["score", "--flagged"], ["score", "--flagged", "--follow"]])
def test_sentences_whose_speaker_is_in_doubt_are_told_of_even_if_filtered_out(options):
    heckled = f"MORENO: {CLAIM}\nWEN: No.\nMORENO: Yes.\nman in the 3rd row (shouting): That is a lie.\nWEN: Sit.\n"
    assert "could not be settled" in run(*options, "-", stdin=heckled).stderr


@pytest.mark.parametrize("command", ["score", "shortlist"])
def test_a_speech_takes_its_speaker_and_says_what_was_left_out(command):
    outcome = run(command, "-", "--said-by", "Ana Moreno", stdin=f"{CLAIM} (Applause.)")
    assert "Ana Moreno" in outcome.stdout
    assert "Left out 1 word" in outcome.stderr


def test_later_fact_checks_can_be_left_out(index):
    def dates(*options):
        entries = records("shortlist", EXAMPLE, "--fact-checks", index, *options)
        return {match["date"] for entry in entries for match in entry["fact_checks"] + entry["closest_fact_checks"]}

    every = dates()
    assert min(every) in dates("--checked-before", max(every))
    assert max(dates("--checked-before", max(every))) < max(every)
