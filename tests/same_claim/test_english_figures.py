import pytest

from checkworthy.languages.figures import figures_in


@pytest.mark.parametrize(
    ("spellings", "value", "unit"),
    [
        (["$1.5 million", "1,500,000", "1.5m", "one and a half million", "one point five million"], 1.5e6, "count"),
        (["half a million", "a half million", "500k", "five hundred thousand"], 5e5, "count"),
        (["eighty-seven", "EIGHTY SEVEN", "87"], 87, "count"),
        (["two hundred and ten thousand five hundred"], 210_500, "count"),
        (
            ["25%", "25 per cent", "twenty-five percent", "a quarter", "one in four", "1 out of every 4", "1/4"],
            25,
            "percent",
        ),
        (["-3%", "minus three percent"], -3, "percent"),
        (["3 percentage points"], 3, "points"),
        (["doubled", "twice", "two times", "2-fold"], 2, "times"),
        (["No. 1", "number one", "1st", "first"], 1, "rank"),
        (["2019"], 2019, "year"),
        (["tens of millions"], 1e7, "roughly"),
    ],
)
def test_every_spelling_gives_one_figure(spellings, value, unit):
    for spelling in spellings:
        text = f"It was {spelling} then."
        assert [(f.value, f.unit, text[f.start : f.end]) for f in figures_in(text)] == [(value, unit, spelling)]


def test_words_that_only_look_like_figures():
    assert figures_in("First of all, no one, not one of the tenants, often thinks of 9/11.") == []
