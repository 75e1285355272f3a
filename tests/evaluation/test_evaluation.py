import json

import pytest
from rich.console import Console

from checkworthy import Result
from checkworthy.evaluation.analysis import analyze
from checkworthy.evaluation.labels import Example
from checkworthy.evaluation.plot import render_plot
from checkworthy.evaluation.terminal import print_evaluation
from checkworthy.evaluation.traits import traits_of

ROWS = [
    ("Rents rose 40 percent.", 1, 0.9),
    ("Crime fell by 5 percent.", 1, 0.5),
    ("Did @moreno cut the budget?", 1, 0.1),
    ("Is the school [bold]closed\x1b[2J?", 1, 0.3),
    ("I have 2 dogs.", 0, 0.6),
    ("I was born in 1970.", 0, 0.8),
    ("How are you?", 0, 0.2),
    ("Thank you.", 0, 0.05),
    ("Good night.", 0, 0.05),
]


def evaluated(rows=ROWS, model="desk", **options):
    examples = [Example(text, label, at + 2) for at, (text, label, _) in enumerate(rows)]
    results = [Result(at, text, score, score >= 0.5) for at, (text, _, score) in enumerate(rows)]
    return analyze(model, examples, results, 0.5, **options)


def test_counts_traits_and_mistakes():
    found = json.loads(json.dumps(evaluated().to_dict(), allow_nan=False))
    assert found["confusion"] == {"hits": 2, "misses": 2, "false_alarms": 2, "correct_rejections": 3}
    assert found["traits"]["question"] == {"hits": 0, "misses": 2, "false_alarms": 0, "correct_rejections": 1}
    assert "link" not in found["traits"]
    assert [miss["row"] for miss in found["worst_misses"]] == [4, 5]
    assert [alarm["row"] for alarm in found["worst_false_alarms"]] == [7, 6]
    assert found["worst_misses"][0]["traits"] == ["mention", "question", "under 10 words"]
    assert [miss.row for miss in evaluated(worst=1).worst_misses] == [4]


def test_the_baseline_says_whichever_class_is_commoner():
    assert (evaluated().majority_label, evaluated().majority["accuracy"]) == (0, pytest.approx(5 / 9))
    mostly_yes = evaluated(ROWS[:5])
    assert (mostly_yes.majority_label, mostly_yes.majority["recall"], mostly_yes.majority["precision"]) == (1, 1, 0.8)


def test_operating_points_take_the_highest_threshold_that_reaches_the_recall():
    half, most, *_ = evaluated().operating_points
    assert (half.threshold, half.recall, half.precision) == (0.5, 0.5, 0.5)
    assert (most.threshold, most.recall, most.precision) == (0.1, 1.0, pytest.approx(4 / 7))


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Don't miss the workers' COVID-19 talk", []),
        ("See https://example.org/a?b=1#c", ["link"]),
        ("Ask @desk2 or desk@example.org #vote2030", ["mention", "hashtag"]),
        ("She called it 'a 40% rise'", ["quotation", "number"]),
        ("Çok güvenli (!) dedi", ["exclamation", "sarcasm mark (!)"]),
        ("هل ارتفعت ٤٠؟", ["question", "number"]),
    ],
)
def test_traits(text, traits):
    assert traits_of(text) == [*traits, "under 10 words"]


def test_length_traits():
    lengths = [traits_of("word " * words) for words in (9, 10, 30, 31)]
    assert lengths == [["under 10 words"], ["10 to 30 words"], ["10 to 30 words"], ["over 30 words"]]


def test_the_table_shows_users_text_as_text():
    console = Console(width=120, markup=False)
    with console.capture() as capture:
        print_evaluation(console, evaluated(), "labels.csv")
    lines = [" ".join(line.split()) for line in capture.get().splitlines()]
    assert "question 3 2 of 2 (100%) 0 of 1 (0%)" in lines
    assert "Row 5, score 0.30: Is the school [bold]closed\ufffd[2J?" in lines


def test_the_plot_names_the_model_and_its_figures():
    evaluation = evaluated(model=r"desk $\oops$")
    drawing = render_plot(evaluation, "svg").decode()
    assert r"desk $\oops$ on 9 labelled texts" in drawing
    assert f"Average precision {evaluation.metrics['average_precision']:.3f}" in drawing
