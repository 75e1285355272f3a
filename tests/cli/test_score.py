import csv
import io
from dataclasses import replace
from importlib.metadata import version

import pytest
from support.command import CLAIM, DEBATE, GERMAN, OTHER_CLAIM, records, refusal, run

from checkworthy import Detector, read_transcript
from checkworthy.reports.report import shown_threshold


def test_jsonl_is_what_python_gives_in_spoken_order():
    expected = Detector.load().score(read_transcript("debate.txt"))
    assert records("score", "debate.txt") == [result.to_dict() for result in expected]
    assert [(result.speaker, result.flagged) for result in expected[:2]] == [("MORENO", False), ("MORENO", True)]


def test_the_table_ranks_every_sentence_one_to_a_line():
    outcome = run("score", "-", stdin=DEBATE)
    rows = outcome.stdout.splitlines()[1:5]
    scores = [float(row.split()[1]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert any("*" in row and "O'NEIL" in row and OTHER_CLAIM in row for row in rows[:2])
    assert "not whether it is false" in outcome.stdout
    assert "\x1b" not in outcome.output


def test_top_ranks_across_files_and_each_result_keeps_its_file_and_index(folder):
    (folder / "debate.txt").write_text(f"MORENO: Thank you. {CLAIM}")
    (folder / "b.txt").write_text(f"WEN: Hello. Thank you. {OTHER_CLAIM}")
    found = {(row["file"], row["index"], row["speaker"]) for row in records("score", "debate.txt", "b.txt", "--top", 2)}
    assert found == {("debate.txt", 1, "MORENO"), ("b.txt", 2, "WEN")}
    sheet = run("score", "debate.txt", "b.txt", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    assert [row["file"] for row in csv.DictReader(io.StringIO(sheet))] == ["debate.txt"] * 2 + ["b.txt"] * 3
    assert "b.txt" in run("score", "debate.txt", "b.txt").stdout


def test_explain_adds_to_the_flagged_sentences_only():
    rows = records("score", "debate.txt", "--explain")
    assert [("attributions" in row, "reduced" in row) for row in rows] == [(False, False), (True, True)] * 2
    assert "Reduces to" in run("score", "debate.txt", "--explain", "--top", 1, "--reducer", "bilstm").stdout


def test_threshold_and_recall_move_the_flags():
    assert all(row["flagged"] for row in records("score", "debate.txt", "--threshold", 0))
    assert (
        f"threshold {shown_threshold(Detector.load().threshold_for(recall=0.99))},"
        in run("score", "debate.txt", "--recall", 0.99).stdout
    )


def test_lines_and_text_column_reach_the_reader(folder):
    assert [row["text"] for row in records("score", "-", "--lines", stdin=f"Hi. {CLAIM}\n")] == [f"Hi. {CLAIM}"]
    (folder / "two.csv").write_text(f"first,second\n{CLAIM},{OTHER_CLAIM}\n{CLAIM},{OTHER_CLAIM}\n")
    assert "--text-column" in refusal("score", "two.csv")
    row = records("score", "two.csv", "--text-column", "second")[0]
    assert (row["text"], row["columns"]) == (OTHER_CLAIM, {"first": CLAIM})


@pytest.mark.parametrize("options", [[], ["--follow"]])
def test_a_model_of_posts_gets_each_line_whole(monkeypatch, options):
    detector = Detector.load()
    detector.info = replace(detector.info, unit="post")
    monkeypatch.setattr(Detector, "load", lambda *_, **__: detector)
    assert [row["text"] for row in records("score", "-", *options, stdin=f"Hi. {CLAIM}\n")] == [f"Hi. {CLAIM}"]


def test_a_file_in_another_language_is_named_with_the_way_to_insist(folder):
    (folder / "rede.txt").write_text(GERMAN, encoding="utf-8")
    message = refusal("score", "debate.txt", "rede.txt", "--model", "default")
    assert "rede.txt" in message
    assert "--any-language" in message
    assert len(records("score", "rede.txt", "--model", "default", "--any-language")) == 4


@pytest.mark.system
def test_with_no_model_each_file_goes_to_one_that_knows_its_language(folder):
    (folder / "rede.txt").write_text(GERMAN, encoding="utf-8")
    results = records("score", "debate.txt", "rede.txt", "--flagged", "--explain")
    assert [(row["model"], row.get("language")) for row in results[1:3]] == [("default", None), ("multilingual", "de")]
    assert results[2]["text"].startswith("Die Mieten")
    assert 0 < len(results[2]["reduced"]["text"]) < len(results[2]["text"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "missing\x1b[2J.txt"], "missing"),
        (["score", "-"], "empty"),
        (["score", "debate.txt", "--model", "nonesuch"], "nonesuch"),
        (["score", "debate.txt", "--threshold", "nan"], "threshold"),
        (["score", "debate.txt", "--threshold", "0.5", "--recall", "0.9"], "not both"),
        (["score", "debate.txt", "--top", "0"], "--top"),
        (["score", "debate.txt", "--format", "pdf"], "--format"),
        (["score", "debate.txt", "--reducer", "bilstm"], "--explain"),
        (["score", "debate.txt", "--follow"], "standard input"),
        (["score", "-", "--follow", "--top", "3"], "--top"),
        (["score", "-", "--follow", "--format", "html"], "whole file"),
        (["score", "-", "--follow", "--format", "jsonl"], "without any words"),
        (["explain", " "], "empty"),
        (["explain", "a\udcff"], "Unicode"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, cause):
    message = refusal(*arguments, stdin="")
    assert cause in message
    assert "\x1b" not in message


def test_explain_shows_every_word_and_gives_json():
    [record] = records("explain", CLAIM)
    assert [CLAIM[word["start"] : word["end"]] for word in record["attributions"]] == CLAIM.split()
    assert (record["flagged"], record["model"]) == (True, "default")
    shown = [line.split()[:2] for line in run("explain", "-", stdin=CLAIM + "\n").stdout.splitlines()]
    assert all([word["text"], f"{word['weight']:+.2f}"] in shown for word in record["attributions"])


def test_models_and_version():
    names = [row["name"] for row in records("models")]
    assert "default" in names
    assert [line.split()[0] for line in run("models").stdout.splitlines()[1:]] == names
    assert run("--version").stdout == f"checkworthy {version('checkworthy')}\n"
