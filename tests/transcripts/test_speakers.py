from pathlib import Path

import pytest
from support.transcripts import said, speakers, texts, timed

from checkworthy import read_transcript


def turns(*labels):
    return "\n\n".join(f"{label}: We built the homes." for label in labels)


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("DR. ANA MORENO, MAYOR OF EASTFIELD", "ANA MORENO"),
        ("REP. LI WEN (D-OH)", "LI WEN"),
        ("SEN. LI WEN (D), OHIO, PRESIDENTIAL CANDIDATE", "LI WEN"),
        ("LI WEN, (D) U.S. SENATOR", "LI WEN"),
        ('OMAR HADDAD, HOST, "THE DAY THAT WAS"', "OMAR HADDAD"),
        ("OMAR HADDAD, BYLINE", "OMAR HADDAD"),
        ("OMAR HADDAD, CHANNEL 9 CORRESPONDENT (voice-over)", "OMAR HADDAD"),
        ("MORENO (through translator)", "MORENO"),
        ("Ana Moreno, mayor of Eastfield", "Ana Moreno"),
        ("Senator Li Wen", "Li Wen"),
        ("[SPEAKER_00]", "SPEAKER_00"),
        *(
            (label, label)
            for label in [
                "O'NEIL",
                "O’NEIL",
                "McRAE",
                "MacDONALD",
                "DeSOUZA",
                "DE LA CRUZ",
                "DIAZ-LUND",
                "PEÑA",
                "MÜLLER",
                "HE",
                "DO",
                "WILL",
                "PRICE",
                "Speaker 2",
                "SPEAKER_01",
                "Speaker A",
                "THE PRESIDENT",
                "UNIDENTIFIED MALE",
                "AUDIENCE MEMBER",
                "Audience member",
                "Moderator",
                "Q",
                "QUESTION",
                "MR. SMITH",
                "Mr. Smith",
                "Ana Moreno",
                "José Peña",
                "Anna van der Berg",
                "J. R. OKAFOR",
                "Moreno, Ana",
                "TOM HALE JR.",
                "VOICE OF THE MAYOR",
                "Ана Морено",
                "Li Wen (she/her)",
            ]
        ),
    ],
)
def test_labels(label, name):
    text = f"HALL: Your turn.\n{label}: Rents rose.\nHALL: Thanks."
    expected = "Li Wen" if "she/her" in name else name
    assert said(text) == [("HALL", "Your turn."), (expected, "Rents rose."), ("HALL", "Thanks.")]


@pytest.mark.parametrize(
    "labels",
    [
        ("DR. ANA MORENO, MAYOR OF EASTFIELD", "MORENO", "DR. MORENO", "MAYOR MORENO", "ANA MORENO", "Moreno"),
        ("REP. LI WEN (D-OH)", "WEN", "REPRESENTATIVE WEN", "WEN (D-OH)"),
        ("SEAN O'NEIL, FARMER", "O’NEIL"),
        ("IAN McRAE, FARMER", "MCRAE", "McRAE"),
        ("EVA DE LA CRUZ, NURSE", "DE LA CRUZ"),
        ("TOM HALE, JR., FARMER", "HALE"),
        ("TOM B. HALE", "TOM HALE", "T. HALE"),
        ("Ana Moreno", "Moreno"),
    ],
)
def test_one_person_has_one_name(labels):
    names = speakers(turns(*labels))
    assert len(names) == len(labels)
    assert len(set(names)) == 1
    assert names[0] is not None


@pytest.mark.parametrize(
    "labels",
    [
        ("ANA MORENO, MAYOR", "LUIS MORENO, FARMER", "MORENO"),
        ("MR. SMITH", "MRS. SMITH", "SMITH"),
        ("DR. ANA MORENO", "MR. MORENO"),
        ("SEN. ANA MORENO", "GOV. MORENO"),
        ("SMITH (D-OH)", "SMITH (R-TX)", "SMITH"),
        ("REP. AL SMITH (D-OH)", "REP. AL SMITH (R-TX)"),
        ("TOM HALE SR.", "TOM HALE JR.", "HALE"),
        ("TOM HALE JR.", "TOM HALE"),
        ("TOM B. HALE", "TOM C. HALE"),
        ("MORENO", "LUIS MORENO, VOTER"),
        ("Moreno, Ana", "Moreno, Luis"),
        ("THE PRESIDENT", "THE VICE PRESIDENT", "UNIDENTIFIED MALE", "MALE"),
        ("LI WEN", "WEN BO", "WEN"),
    ],
)
def test_people_who_may_differ_are_never_merged(labels):
    assert len(set(speakers(turns(*labels)))) == len(labels)


def test_a_shared_surname_stays_as_written_and_initials_tell_them_apart():
    names = speakers(turns("ANA MORENO, MAYOR", "LUIS MORENO, FARMER", "MORENO", "L. MORENO", "A. MORENO"))
    assert names == ["ANA MORENO", "LUIS MORENO", "MORENO", "LUIS MORENO", "ANA MORENO"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A: Rents rose 40 percent.\nB: No they did not.", ["A", "B"]),
        ("A: rents rose\nB: no", ["A", "B"]),
        ("MODERATOR: Senator Wen --\nWEN: Yes.", ["MODERATOR", "WEN"]),
        ("MODERATOR: Mayor Moreno, your answer\nMORENO: Yes.", ["MODERATOR", "MORENO"]),
        ("ANA MORENO: Good Evening Eastfield\nWEN: No.", ["ANA MORENO", "WEN"]),
        ("Rents rose 40 percent since 2019\n\nWEN: No.", [None, "WEN"]),
        ("Question: Why?\nWen: No.\nQuestion: How?\nWen: So.", ["Question", "Wen", "Question", "Wen"]),
        ("Ana: Rents rose.\nBob: They fell.", ["Ana", "Bob"]),
        ("Ana: Hello\nBob: Hi there", ["Ana", "Bob"]),
        ("ana: rents rose\nbob: they fell\nana: no", ["ana", "bob", "ana"]),
        ("Ana Moreno: Rents rose.", ["Ana Moreno"]),
        ("Moreno: Rents rose 40 percent.", ["Moreno"]),
        ("**Ana Moreno:** Rents rose.\n\n**Li Wen**: They fell.", ["Ana Moreno", "Li Wen"]),
        ("MORENO:\nRents rose.\n\nWEN:\nThey fell.", ["MORENO", "WEN"]),
        ("MORENO:Rents rose.\nWEN :\tThey fell.", ["MORENO", "WEN"]),
        ("MORENO:\tRents rose.\nWEN:\tThey fell.\nMORENO:\tNo.", ["MORENO", "WEN", "MORENO"]),
        ("MORENO: Rents rose. WEN: They fell. DR. IAN ROY, HOST: Stop.", ["MORENO", "WEN", "IAN ROY"]),
        ("MORENO: I was going to\nWEN: No you were not.", ["MORENO", "WEN"]),
        ("MORENO: Rents rose.\n(APPLAUSE) WEN: They fell.", ["MORENO", "WEN"]),
        ("MORENO\nRents rose.\n\nWEN\nThey fell.\n\nMORENO\nNo.", ["MORENO", "WEN", "MORENO"]),
        ("Mr. WEN. Rents rose.\nMs. MORENO. They fell.", ["Mr. WEN", "Ms. MORENO"]),
        ("THE MAYOR: Yes?\nQ    Did rents rise?\nTHE MAYOR: No.", ["THE MAYOR", "Q", "THE MAYOR"]),
        ("HALL: By how much?\nMORENO: 40 percent.\nWEN: 12 percent.", ["HALL", "MORENO", "WEN"]),
        ("MORENO: Rents rose.\nWEN: 40 percent of them fell.", ["MORENO", "WEN"]),
        (">> MORENO: RENTS ROSE.\n>> THEY FELL.\n>> WEN: NO.", ["MORENO", None, "WEN"]),
    ],
)
def test_layouts(text, names):
    assert speakers(text) == names


@pytest.mark.parametrize("separator", ["\n", "\n\n", " "])
@pytest.mark.parametrize(
    "line",
    [
        "OK.",
        "OK: we go on.",
        "4:57 is when the call came.",
        "4:57 p.m. was when the call came.",
        "At 4:57 the call came.",
        "Here is the truth: rents rose.",
        "Here Is The Truth: Rents rose.",
        "HERE IS THE TRUTH: RENTS ROSE.",
        "The truth: Rents rose.",
        "Remember: Rents rose.",
        "Fact: Rents rose.",
        "FACT: Rents rose.",
        "Number one: Rents rose.",
        "Bottom Line: Rents rose.",
        "Social Security: It is going broke.",
        "JOBS: We made 12,000.",
        "Eastfield: A city on the rise.",
        "Step 1: Build homes.",
        "Senator Wen said this: Rents rose.",
        "Mr. Speaker, let me be clear: Rents rose.",
        "Folks, look: Rents rose.",
        "My plan: Build homes.",
        "Dear Voters: I hear you.",
        "In Ohio: Rents fell.",
        "See https://example.org/a for more.",
        "John 3:16 is the verse.",
        "The vote was 5:4.",
        "Moreno: 48 percent, Wen: 41 percent.",
    ],
)
def test_things_that_only_look_like_speakers(line, separator):
    result = said(separator.join(["HALL: Good evening.", line]) + "\n\nWEN: Thanks.")
    assert result == [("HALL", "Good evening."), ("HALL", line), ("WEN", "Thanks.")]


@pytest.mark.parametrize("lead", ["Here is our poll:", "Here is where things stand."])
@pytest.mark.parametrize(
    "poll",
    [
        "Moreno: 48 percent\nWen: 41 percent\nUndecided: 11 percent",
        "MORENO: 48%\nWEN: 41%\nUNDECIDED: 11%",
        "MORENO: 48 percent.\n\nWEN: 41 percent, up two points.",
        "Approve: 45 percent. Disapprove: 50 percent.",
        "Moreno: 48 percent of likely voters.\nWen: 41 percent among women.",
        "Moreno: forty-eight percent.\nWen: forty-one percent.",
    ],
)
def test_a_poll_read_out_stays_with_its_reader(lead, poll):
    result = said(f"MORENO: Hello.\nWEN: Hello.\nHALL: {lead}\n{poll}\nWEN: I am gaining.")
    assert [speaker for speaker, _ in result[2:]] == ["HALL"] * (len(result) - 3) + ["WEN"]
    assert " ".join(text for _, text in result[2:-1]).split() == f"{lead} {poll}".split()


@pytest.mark.parametrize(
    "prose",
    [
        "Here is the truth: rents rose.\n\nThe reason: nobody builds.",
        "Housing: Rents rose.\nCrime: It fell.",
        "Rents rose.\n\nEastfield Housing Authority: The figures are wrong.\n\nThey are not.",
        "Note: Rents rose.\nNote: Crime fell.",
        "Well, rents rose, and fast.\nYes, they did, by a lot.\nNo, not here, sir.",
        "Warning: rents rose.",
        "In 2019,rents rose.\nIn 2020,they fell.",
        "Rents rose.\tCrime fell.\nWe built.\tThey left.",
    ],
)
def test_prose_with_colons_has_no_speaker(prose):
    assert set(speakers(prose)) == {None}
    assert " ".join(texts(prose)).split() == prose.split()


def test_a_turn_runs_over_paragraphs_and_hard_wraps():
    text = (
        "DR. ANA MORENO, MAYOR OF\nEASTFIELD: I spoke about the budget with Sen.\n"
        "Wen and with Governor\n"
        "Hale, who cut it by\n40 percent. I have one word for\nNATO: pay up. "
        "We heard (CHEERS AND\nAPPLAUSE) nothing.\n\n"
        "That is all.\n\nWEN: No."
    )
    assert said(text) == [
        ("ANA MORENO", "I spoke about the budget with Sen. Wen and with Governor Hale, who cut it by 40 percent."),
        ("ANA MORENO", "I have one word for NATO: pay up."),
        ("ANA MORENO", "We heard nothing."),
        ("ANA MORENO", "That is all."),
        ("WEN", "No."),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "CHANNEL 9 LIVE EVENT/SPECIAL\n\nMayoral Debate. Aired 8-9p ET\n\nAired October 14, 2025 - 20:00   ET\n\n"
        "THIS IS A RUSH TRANSCRIPT. THIS COPY MAY NOT BE IN ITS FINAL FORM AND MAY BE UPDATED.\n",
        "Title: Mayoral debate\nDate: October 14, 2025\nLocation: Harbor Street Theater, Eastfield.\n----------",
        "TRANSCRIPT: EASTFIELD DEBATE\n"
        "PARTICIPANTS:\nMayor Ana Moreno (D) and\nSenator Li Wen (R)\n\nMODERATOR:\nOmar Hall (Channel 9)\n",
        "Eastfield Decides: Night One\nMODERATOR: Omar Hall, Channel 9 political editor\n"
        "SPEAKERS: Ana Moreno, Li Wen\n",
        "PROGRAM: Evening Special\nHOST: Omar Hall\nAIR DATE: 14 October 2025\nSTATION: WXYZ\nCITY: Eastfield\n",
        "EASTFIELD MAYORAL DEBATE\nOCTOBER 14, 2025",
        "Debate\nTue, Oct 14, 2025 7:00PM • 58:12\nSUMMARY KEYWORDS\n"
        "rents, homes, city\nSPEAKERS\nAna Moreno, Li Wen\n",
    ],
)
def test_a_header_block_is_neither_speech_nor_speaker(header):
    assert said(f"{header}\nHALL: Good evening.\nMORENO: Rents rose.") == [
        ("HALL", "Good evening."),
        ("MORENO", "Rents rose."),
    ]


def test_speech_before_the_first_label_is_kept_without_a_speaker():
    text = "Debate Night\n\nRents rose 40 percent, and\nnobody noticed.\n\nMORENO: Thank You\nWEN: Hello."
    assert said(text) == [
        (None, "Rents rose 40 percent, and nobody noticed."),
        ("MORENO", "Thank You"),
        ("WEN", "Hello."),
    ]


def test_a_clip_is_not_given_to_the_host_nor_the_host_to_the_clip():
    text = (
        "HALL: Watch this.\n(BEGIN VIDEO CLIP)\nRents fell.\nWEN: Crime rose. (END VIDEO CLIP)\nThat was May.\n"
        "(BEGIN AUDIO CLIP) MORENO: It fell.\n(END AUDIO CLIP)\nHALL: Well."
    )
    assert speakers(text) == ["HALL", None, "WEN", "HALL", "MORENO", "HALL"]


@pytest.mark.parametrize(
    "layout",
    [
        "{who} ({time}):\n{text}\n",
        "{who} ({time}): {text}",
        "{who}: ({time})\n{text}\n",
        "{who}  {time}\n{text}\n",
        "{who}  {time}  \n{text}",
        "{who}\t{time}\n{text}",
        "{who} {time}\n{text}\n",
        "{who} | {time}\n{text}\n",
        "{who} [{time}]\n\n{text}\n",
        "[{who}] {time}\n{text}\n",
        "[{time}] {who}: {text}",
        "[{time}]\n{who}: {text}\n",
        "({time}) {who}: {text}",
        "{time} {who}: {text}",
        "{time} {who}\n{text}\n",
        "{who}\n{time}\n{text}\n",
    ],
)
def test_transcription_service_layouts(layout):
    rows = [
        ("Ana Moreno", "1:12", "Rents rose. We built."),
        ("Speaker 2", "04:10", "No."),
        ("Ana Moreno", "01:12:09", "Yes."),
    ]
    assert timed("\n".join(layout.format(who=who, time=time, text=text) for who, time, text in rows)) == [
        ("Ana Moreno", 72, None, "Rents rose."),
        ("Ana Moreno", 72, None, "We built."),
        ("Speaker 2", 250, None, "No."),
        ("Ana Moreno", 4329, None, "Yes."),
    ]


def test_a_time_stamp_keeps_the_speaker_and_is_not_lent_to_the_next():
    text = "[00:04:10] MORENO: Rents rose. [00:04:20] We built.\n\n(04:30)\nA lot.\n\nWEN: No."
    assert [row[:2] for row in timed(text)] == [("MORENO", 250), ("MORENO", 260), ("MORENO", 270), ("WEN", None)]


def test_times_beside_lines_without_speakers():
    assert timed("Li Wen  1:12\nYes.\n\n1:40\nNo.\n4:57 it was.")[1:] == [
        ("Li Wen", 100, None, "No."),
        ("Li Wen", 100, None, "4:57 it was."),
    ]
    assert timed("0:01\nRents rose by\n0:04\n40 percent.\n0:07\nWe built.") == [
        (None, 1, None, "Rents rose by 40 percent."),
        (None, 7, None, "We built."),
    ]
    whisper = "[00:00.000 --> 00:02.000]  We met Governor\n[00:02.000 --> 00:03.500]  Hale today."
    assert timed(whisper) == [(None, 0, 3.5, "We met Governor Hale today.")]


def test_the_bundled_sample():
    sentences = read_transcript(Path(__file__).parents[2] / "examples" / "debate.txt")
    assert [sentence.index for sentence in sentences] == list(range(63))
    assert {s.speaker for s in sentences} == {"PRIYA NANDAKUMAR", "ANA MORENO", "DEREK O'NEIL", "UNIDENTIFIED FEMALE"}
    assert all(sentence.start_time for sentence in sentences)
