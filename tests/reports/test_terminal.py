import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console
from support.explained import TEXT, explained

from checkworthy import Attribution, Reduction, Result
from checkworthy.reports import Report
from checkworthy.reports.marks import pieces
from checkworthy.reports.terminal import print_explanation, print_ranking


def console(width=120, colour=False):
    return Console(file=io.StringIO(), width=width, force_terminal=colour, color_system="256" if colour else None)


def ranking(results, **options):
    out = console(**options)
    print_ranking(out, Report(results, "", "default", 0.3))
    return out.file.getvalue()


def test_without_colour_the_characters_say_everything():
    assert ranking([explained(), Result(0, "Thank you.", 0.01, False)]).splitlines()[:5] == [
        "#  Score   Time     Speaker  Sentence",
        f"1  0.97 *  1:02:03  MORENO   {TEXT}",
        "                             Key words: 40 (+1.00), rose (+0.50), Café (+0.20)",
        "                             Reduces to: 🏠 Café … rose 40 … (score 0.81)",
        "2  0.01                      Thank you.",
    ]


def test_with_colour_the_heaviest_word_is_bold_shaded_and_underlined():
    assert "\x1b[1;4;38;5;16;48;5;214m40\x1b[0m" in ranking([explained()], colour=True)


def test_users_text_is_neither_markup_nor_an_escape():
    text = "[/bold] [red]x :smile: \x1b]0;t\x07\x1b[2J\x9b\u202e\rend"
    result = Result(0, text, 0.9, True, "[/]\x1b[2J", attributions=[Attribution(text, 0, len(text), 1.0)])
    out = console()
    print_explanation(out, result, "[/m]", 0.3)
    for shown in (ranking([result]), out.file.getvalue()):
        assert "[/bold] [red]x :smile: " in shown
        assert not set(shown) & set("\x1b\x07\x9b\u202e\r")


@pytest.mark.parametrize("width", [30, 60, 80])
def test_a_narrow_terminal_loses_no_word_of_a_name_or_a_sentence(width):
    result = Result(0, "家賃 " * 30 + "end.", 0.9, True, "COMMISSIONER ALEXANDRA VAN DER WESTHUIZEN JR.", 1.0)
    shown = ranking([result], width=width)
    assert max(map(cell_len, shown.splitlines())) <= width
    assert shown.count("家賃") == 30
    assert set(result.speaker.split()) <= set(shown.split())


def test_an_empty_reduction_says_so():
    assert "Reduces to nothing" in ranking([explained(reduced=Reduction("", [], 0.5, empty=True))])


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(max_size=30), st.lists(st.tuples(st.integers(-5, 40), st.integers(-5, 40)), max_size=6))
def test_pieces_join_to_the_text_whatever_the_offsets(text, spans):
    words = [Attribution("", start, end, start - end) for start, end in spans]
    result = Result(0, text, 0.5, True, attributions=words, reduced=Reduction("", spans, 0.5, empty=False))
    assert "".join(piece.text for piece in pieces(result)) == text
