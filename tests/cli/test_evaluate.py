import json

import pytest
from typer.testing import CliRunner

from checkworthy.cli import app

CLAIMS = [f"Rents rose {number} percent since 2019." for number in (20, 30, 40, 50, 60)]
CHAT = ["Thank you.", "Good evening.", "Thank you very much.", "Go ahead.", "Good night."]
# The last two rows are labelled wrongly on purpose, so that any sound model has one mistake of each kind.
ROWS = [*((text, 1) for text in CLAIMS), *((text, 0) for text in CHAT), (CHAT[0], 1), (CLAIMS[2], 0)]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, rows=ROWS):
        lines = "".join(f"{text},{label}\n" for text, label in rows)
        (tmp_path / "labels.csv").write_text(f"text,label\n{lines}", encoding="utf-8")
        return CliRunner().invoke(app, ["evaluate", "labels.csv", *options])

    return run


def test_json_has_the_figures_and_the_mistakes(run):
    found = json.loads(run("--format", "json").stdout)
    assert (found["model"], found["rows"], found["positives"]) == ("default", 12, 6)
    assert found["metrics"]["f1"] == pytest.approx(5 / 6)
    assert found["intervals"]["f1"][0] < 5 / 6 < found["intervals"]["f1"][1]
    assert [(miss["row"], miss["text"]) for miss in found["worst_misses"]] == [(12, CHAT[0])]
    assert [alarm["row"] for alarm in found["worst_false_alarms"]] == [13]


def test_the_table_explains_mistakes_and_the_plot_is_written(run, tmp_path):
    result = run("--explain", "--plot", "curves.PNG")
    assert result.exit_code == 0
    for part in ("Average precision", "Always no", "Errors by trait", "Row 12", "Pushed up by:"):
        assert part in result.stdout
    assert (tmp_path / "curves.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_threshold_is_used_and_the_suffix_picks_the_format(run, tmp_path):
    assert run("--threshold", "0", "-o", "result.json").stdout == ""
    found = json.loads((tmp_path / "result.json").read_text())
    assert found["confusion"] == {"hits": 6, "misses": 0, "false_alarms": 6, "correct_rejections": 0}


def test_a_higher_recall_lowers_the_threshold(run):
    low, high = (json.loads(run("--recall", recall, "-f", "json").stdout)["threshold"] for recall in ("0.5", "0.95"))
    assert high < low


def test_another_language_is_refused_unless_insisted_on(run):
    rows = [(f"Kiralar geçen yıldan beri yüzde {number} arttı.", number % 2) for number in range(10)]
    refused = run(rows=rows)
    assert (refused.exit_code, "--any-language" in refused.stderr) == (2, True)
    assert run("--any-language", rows=rows).exit_code == 0


@pytest.mark.parametrize(
    ("options", "rows", "message"),
    [
        ([], ROWS[3:7], "Too few labelled rows"),
        ([], [(text, 1) for text, _ in ROWS], "one class only"),
        ([], [*ROWS, ("Perhaps.", "maybe")], "row 14"),
        ([], [*ROWS, ("word " * 21_000, 1)], "The text in row 14 has 104,999 characters"),
        (["--threshold", "0.5", "--recall", "0.9"], ROWS, "not both"),
        (["--plot", "curves.doc"], ROWS, ".png"),
        (["--plot", "a.svg", "-o", "a.svg"], ROWS, "both name"),
        (["-o", "labels.csv"], ROWS, "also an input"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(run, tmp_path, options, rows, message):
    result = run(*options, rows=rows)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"debate.txt", "labels.csv"}
