import re
from pathlib import Path

import pytest
from support.transcripts import said, srt, texts, timed

from checkworthy import read_transcript
from checkworthy.transcripts import split_sentences


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    "sentence",
    [
        "The U.S. spent $1.5 trillion on it.",
        "The U.S. Senate and the U.N. Security Council agree.",
        "In the U.S. I saw that the U.S. has more.",
        "Sen. Wen met Gov. Hale, Ms. Roy and Amb. Okafor in St. Louis.",
        "We are No. 1 in jobs.",
        "I was going to... I mean, we... We did it.",
        "It rose . . . And rose… And rose.",
        "Tom B. Hale came at 4 p.m. Tuesday.",
        "It is Roe v. Wade vs. Congress.",
        "Go to example.org/a?b=1.Now is the time.",
    ],
)
def test_what_does_not_end_a_sentence(sentence, case):
    assert split_sentences(f"Hello there. {case(sentence)} Thank you.") == [
        "Hello there.",
        case(sentence),
        "Thank you.",
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["OK.", "I said no.", "Rents rose."],
        ["Believe me.", "Rents rose in May.", "Crime fell."],
        ["We live in the U.S.", "They do not."],
        ["It's 'fine.", "That is the voters' view."],
        ['He said "We won. It is over."', "Then he left."],
        ["(That was in 2019.)", "Rents rose!", "Really?!", "Yes."],
        ["It rose 😀.", "Café prices fell."],
        ["5.", '"Why?" he asked.'],
    ],
)
def test_what_does(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_huge_paragraph_is_split_like_a_short_one():
    sentences = [f"Sen. Wen said that rents in ward {number} rose." for number in range(3000)]
    assert texts(" ".join(sentences)) == sentences


def test_a_long_quotation_is_split():
    sentences = [f"Rents in ward {number} rose by 40 percent." for number in range(20)]
    assert [s.strip('"') for s in split_sentences('"' + " ".join(sentences) + '"')] == sentences


@pytest.mark.parametrize(
    "direction",
    [
        *(
            "(APPLAUSE)",
            "[crosstalk]",
            "[Music]",
            "(Laughter.)",
            "(cheers and applause)",
            "(ph)",
        ),
        *("(BELL RINGS)", "(SPEAKING SPANISH)", "(OFF-MIKE)", "[ Applause ]", "♪♪", "*laughs*", "[BLANK_AUDIO]"),
        *("(COMMERCIAL BREAK)", "(BEGIN VIDEO CLIP)", "(END VIDEO CLIP)", "(LAUGHTER) (APPLAUSE)", "[VIDEO CLIP]"),
    ],
)
@pytest.mark.parametrize("space", [" ", "\n", "\n\n"])
def test_directions_are_dropped_and_break_nothing(direction, space):
    text = space.join(["MORENO: We cut crime", direction, "by 18 percent.", direction, "\nWEN: No."])
    assert said(text) == [("MORENO", "We cut crime by 18 percent."), ("WEN", "No.")]


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("We won (APPLAUSE).", ["We won."]),
        ("We won. (Applause). Yes (ph), we did.", ["We won.", "Yes, we did."]),
        ("[door slams]\nWe won.\n(Moreno shakes her head)\n(STAR SPANGLED BANNER)", ["We won."]),
        ("WEN: We cut it\n\n(APPLAUSE)\n\n18 percent.", ["We cut it 18 percent."]),
        ("WEN: We cut it --\n(APPLAUSE)\nWEN: -- by half.", ["We cut it -- -- by half."]),
    ],
)
def test_directions_beside_punctuation(text, spoken):
    assert texts(text) == spoken


@pytest.mark.parametrize(
    "sentence",
    [
        "We spent $4 million (about a third of the budget) on it.",
        "The alliance (NATO) and my 401(k) are safe.",
        "Rep. Wen (D-OH) voted no.",
        "They cut the arts (including music) by half.",
        "They cut two programs (music and art) by half.",
        "Half of the property (commercial) is empty.",
        "We won (and the applause was deafening).",
        "Rents (speaking of which) rose.",
        "(That was in 2019.)",
        "It cost $3 [billion] in all.",
        "THE BUDGET (ALL OF IT) WAS CUT.",
        "Use <script>alert(1)</script> &amp; <b>this</b> as text.",
    ],
)
def test_what_was_said_stays(sentence):
    assert texts(f"MORENO: {sentence}") == [sentence]


@pytest.mark.parametrize("bullet", ["", "- ", "• ", "1. "])
def test_a_list_of_claims_without_stops(bullet):
    claims = ["Rents rose 40 percent in Eastfield since 2019", "Crime fell by half", "40 schools closed"]
    assert texts("\n".join(bullet + claim for claim in claims)) == claims


def test_unpunctuated_speech_is_cut_near_its_sentence_ends():
    sample = read_transcript(Path(__file__).parents[2] / "examples" / "debate.txt")
    sentences = [re.sub(r"[^\w\s']", "", sentence.text.lower()).split() for sentence in sample]
    pieces = [piece.split() for piece in texts(" ".join(word for words in sentences for word in words))]

    def ends(parts):
        return {sum(map(len, parts[:number])) for number in range(1, len(parts))}

    assert max(map(len, pieces)) <= 50
    assert len(ends(pieces) & ends(sentences)) > 0.5 * len(pieces) > 7


def test_a_long_punctuated_sentence_stays_whole():
    sentence = "We built " + ", ".join(f"a school in ward {number}" for number in range(18)) + "."
    assert texts(sentence) == [sentence]


def test_a_pause_ends_unpunctuated_speech():
    captions = srt("rents rose forty percent") + "2\n00:00:07,000 --> 00:00:09,000\ncrime fell by half\n"
    assert timed(captions) == [(None, 0, 2, "rents rose forty percent"), (None, 7, 9, "crime fell by half")]


def test_lines_are_kept_whole_and_in_place():
    assert said("A: One. Two.\r\n\r\n (APPLAUSE) \u2028x\n", lines=True) == [
        (None, "A: One. Two."),
        (None, ""),
        (None, " (APPLAUSE) \u2028x"),
    ]


def test_posts_are_untouched():
    posts = ["BREAKING: Rents rose.  Again! [video] #rents", "WHO: 4 new cases (APPLAUSE)"]
    assert said("\n\n".join(posts), split=False) == [(None, post) for post in posts]
