"""One exchange as each publisher of earnings calls and parliamentary records sets it out, and what their pages add."""

import json
import textwrap

import pytest
from support.transcripts import said, speakers, timed

from checkworthy.transcripts import parse_transcript

CALL = [
    ("Operator", "Welcome to the call."),
    ("Dana Okoro", "Sales rose 14 percent."),
    ("Ray Lund", "Your margin fell."),
    ("Dana Okoro", "Freight cost us more."),
]
DOTS = "." * 80


@pytest.mark.parametrize(
    "page",
    [
        "Operator\n\n{} [Operator Instructions]\n\nDana Okoro\n\n{}\n\nQ - Ray Lund\n\n{}\n\nA - Dana Okoro\n\n{}",
        "Operator\n\n[Operator Instructions] {}\n\nDana Okoro {{BIO 12 <GO>}}\n\n{}\n\n"
        "Ray Lund\n\n{}\n\nDana Okoro\n\n{}",
        "Operator\n{}\nDana Okoro\nPresident & CEO\n{}\nRay Lund\nQuay Bank AG, Research Division\n{}\nDana Okoro\n{}",
        "CORPORATE PARTICIPANTS\nDana Okoro\nChief Executive Officer, Quay, Inc.\n" + DOTS + "\nOperator: {}\n"
        f"{DOTS}\nDana Okoro\nChief Executive Officer, Quay, Inc.\n{{}}\n{DOTS}\nRay Lund\nAnalyst, Tarn LLC Q\n{{}}\n"
        f"{DOTS}\nDana Okoro\nChief Executive Officer, Quay, Inc. A\n{{}}",
        "P R E S E N T A T I O N\nOperator\n(Operator Instructions) {}\nDana Okoro - Quay Inc. - CEO\n{}\n"
        "Q U E S T I O N S\nRay Lund - eTarn Securities (USA) Inc. - Analyst\n{}\nDana Okoro - Quay Inc. - CEO\n{}",
        "Operator\n\n{}\n\nDana Okoro -- interim CEO\n\n{}\n\nRay Lund -- Tarn -- Analyst\n\n{}\n\n"
        "Dana Okoro -- CEO\n\n{}\n\nCall participants:\nDana Okoro -- CEO\n\n"
        "More QF analysis\n\nAll earnings call transcripts",
    ],
)
def test_an_earnings_call(page):
    assert said(page.format(*(words for _, words in CALL))) == CALL


def test_a_calls_last_turn_ends_where_the_transcript_does():
    text = "Operator\n\nWelcome.\n\nDana Okoro -- CEO\n\nSales rose.\n\nEND\n\nQuay employs 900 people."
    assert speakers(text) == ["Operator", "Dana Okoro", None]


def test_a_name_with_a_role_that_is_not_understood_ends_the_turn():
    text = "Operator\n\nWelcome.\n\nDana Okoro -- CEO\n\nSales rose.\n\nRay Lund -- standing in for Tarn Bank\n\nWhy?"
    assert speakers(text) == ["Operator", "Dana Okoro", None, None]


@pytest.mark.parametrize("width", [50, 61, 72, 90])
def test_a_call_that_was_saved_as_one_line_and_then_wrapped(width):
    roles = {"Dana Okoro": "Chief Executive Officer", "Ray Lund": "Tarn Bank -- Analyst"}
    turns = CALL[1:3] * 6
    line = " ".join(f"{who} -- {roles[who]} {words}" for who, words in turns)
    assert said("Quay Q2 Earnings Call\n" + textwrap.fill(line, width, break_on_hyphens=False)) == turns


@pytest.mark.parametrize(
    ("code", "chair", "label", "name"),
    [
        ("fr", "M. le président. ", "M. Rui Aubert, au nom de la commission des finances. ", "Rui Aubert"),
        ("fr", "M. le président. ", "Une voix à gauche. ", "Une voix à gauche"),
        ("fr", "Mme la présidente\n", "M. Rui Aubert, ministre délégué chargé du logement\n", "Rui Aubert"),
        ("fr", "Mme la présidente\n", "Plusieurs députés du groupe RN\n", "Plusieurs députés du groupe RN"),
        ("es", "La señora PRESIDENTA: ", "Varios señores DIPUTADOS: ", "Varios señores DIPUTADOS"),
        ("de", "Uta Morel (PPE). – ", "Jonas Aubert, im Namen der S&D-Fraktion. – ", "Jonas Aubert"),
    ],
)
def test_a_parliament(code, chair, label, name):
    first, *rest = said(f"{chair}Merci.\n{label}Non.\n{chair}Bien.", language=code)
    assert rest == [(name, "Non."), (first[0], "Bien.")]


def test_a_footnote_is_not_said_by_whoever_speaks_at_the_foot_of_the_page():
    transcript = parse_transcript(
        "CHAIR OKORO. Output rose 2.3 percent.1 Thank you.\nRAY LUND. How much of that is\n"
        "1 Chair Okoro intended to say 2.4 percent.\n\fdue to tariffs?\nCHAIR OKORO.None of it."
    )
    assert [(sentence.speaker, sentence.text) for sentence in transcript] == [
        ("CHAIR OKORO", "Output rose 2.3 percent."),
        ("CHAIR OKORO", "Thank you."),
        ("RAY LUND", "How much of that is due to tariffs?"),
        ("CHAIR OKORO", "None of it."),
    ]
    assert [piece.reason for piece in transcript.left_out] == ["footnotes"]


@pytest.mark.parametrize(
    ("label", "name"), [("A. J. LUND.", "A. J. LUND"), ("RAY LUND, JR.", None), ("WILL CAN.", None)]
)
def test_an_unusual_name_in_capitals_is_not_the_chairs_speech(label, name):
    text = f"CHAIR OKORO. Yes.\nEVE MARSH. Why?\nCHAIR OKORO. Cost.\n{label} Ten banks closed.\nCHAIR OKORO. No."
    assert set(speakers(text)[3:-1]) == {name}


def test_names_in_a_headers_fields_set_no_convention():
    text = "Moderator: Dana Okoro\nSenator: Ray Lund\n\nWelcome.\n\nMR. WU. Why?\n\nMS. BELL. Cost.\n\nMR. WU. No."
    assert speakers(text) == [None, "MR. WU", "MS. BELL", "MR. WU"]


def test_a_question_in_bold_is_not_part_of_the_answer_before_it():
    page = "<html><p><b>Okoro:</b> It stays.</p><p><b>Rents rose. Why wait?</b></p><p><b>Lund:</b> Cost.</p></html>"
    assert speakers(page) == ["Okoro", None, None, "Lund"]


def test_a_short_answer_under_a_label_is_no_heading():
    assert said("OKORO: How many?\n\nLUND:\n\nForty Million\n\nOKORO: No.")[1][1] == "Forty Million"


@pytest.mark.parametrize("stamp", ["[{:.2f} - {:.2f}]", "[{:.2f}s -> {:.2f}s]", "[{:6.1f}s --> {:6.1f}s]"])
def test_times_in_seconds(stamp):
    text = f"{stamp.format(0, 4.5)} OKORO: We cut nine\n{stamp.format(4.5, 9)} LUND: It was four."
    assert timed(text) == [("OKORO", 0, 4.5, "We cut nine"), ("LUND", 4.5, 9, "It was four.")]


def test_openai_tells_speakers_apart_in_a_reply_and_in_a_stream():
    segments = [
        {"type": "transcript.text.segment", "id": "seg_0", "start": 0, "end": 4, "text": "It rose.", "speaker": "A"},
        {"type": "transcript.text.segment", "id": "seg_1", "start": 5, "end": 6, "text": " It fell.", "speaker": "B"},
    ]
    whole = {"text": "It rose. It fell.", "usage": {"type": "duration", "seconds": 6}}
    events = [{"type": "transcript.text.delta", "delta": "It"}, *segments, {"type": "transcript.text.done", **whole}]
    for reply in json.dumps({"task": "transcribe", "segments": segments, **whole}), "\n".join(map(json.dumps, events)):
        assert timed(reply) == [("A", 0, 4, "It rose."), ("B", 5, 6, "It fell.")]
