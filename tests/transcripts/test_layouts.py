"""Each publisher's layout, in other words than `cases` has, and what happens where a change of speaker is in doubt."""

import textwrap

import pytest
from support.transcripts import said, speakers, srt, timed, vtt

from checkworthy.sentence import unsettled_notice
from checkworthy.transcripts import follow_transcript, parse_transcript

# `{label|name}` marks a label and the name to report, `{...|}` marks what nobody said, and the rest is speech.
LAYOUTS = {
    "one line": "{DANA OKORO, HOST:|DANA OKORO} Did it pass? {SEN. RAY LUND (R-MT):|RAY LUND} 51 of us voted no. "
    "{OKORO:|DANA OKORO} and the rest {LUND:|RAY LUND} ... stayed home. {UNIDENTIFIED MALE:|UNIDENTIFIED MALE} Shame!",
    "one line, mixed case": "{Dana Okoro:|Dana Okoro} Did it pass? {Ray Lund:|Ray Lund} no, it failed. "
    "{Dana Okoro:|Dana Okoro} Why? {Ray Lund:|Ray Lund} $4 million was too much. {Eve Marsh:|Eve Marsh} It was not.",
    "no space after the stop": "{OKORO:|OKORO} Did it pass?{LUND:|LUND} It failed.{OKORO:|OKORO} "
    "Why--{LUND:|LUND} Cost.",
    "acronym before a label": "{OKORO:|OKORO} Where?\n\n{LUND:|LUND} Here.\n\n{OKORO:|OKORO} In the U.S. "
    "{LUND:|LUND} Yes.",
    "acronym in speech": "{OKORO:|OKORO} I have a message for NATO: Pay your share.\n\n{LUND:|LUND} They do.",
    "graphic": "{OKORO:|OKORO} Look at this.\n\n{GRAPHIC: Jobs added, 2021: 4.1 million|}\n\n{LUND:|LUND} That "
    "is wrong.",
    "stamps": "{[09:00:02]|} {OKORO:|OKORO} We spent {[09:05:00]|} Friday there. {(CROSSTALK) [09:10:01]|} "
    "{LUND:|LUND} No.",
    "a slip for the colon": "{OKORO:|OKORO} Why?\n{LUND:|LUND} Cost.\n{OKORO;|OKORO} How much?\n{LUND -|LUND} A lot.",
    "briefing": "{Via Teleconference\n\n10:04 A.M. EST|}\n\n{AIDE:|AIDE}"
    "  We met twice.\n\n{Q|Q}    “Twice” is not much.\n\n{THE VICE PRESIDENT:|THE VICE PRESIDENT}  It is.\n\n"
    "{Q|Q} (Inaudible) so why?\n\n{END\n\n10:31 A.M. EST|}",
    "record": "  {Mrs. McALLISTER-DIAZ of North Dakota.|Mrs. McALLISTER-DIAZ of North Dakota} Madam Speaker, I "
    "yield to the "
    "gentleman from Ohio (Mr. Wu).\n  {Mr. WU.|Mr. WU} 40 mills\n\n{[[Page S12]]|}\n\nclosed.\n"
    "  {The PRESIDING OFFICER (Ms. Hale).|The PRESIDING OFFICER} Without objection.\n  "
    "{The amendment was agreed to.|}\n"
    "  {Mr. AL DeLUCA of Texas.|Mr. AL DeLUCA of Texas} I object.",
    "hearing": "    {The Chairman.|The Chairman} We will begin.\n    {Senator Lund.|Senator Lund} Costs doubled.\n"
    "    {Dr. Okoro.|Dr. Okoro} They did not.\n    {Senator Lund.|Senator Lund} I have the bills.",
    "UK": "{Engagements|}\n\n{Q1. [900123] Mr Ray Lund (Tarn and Wold) (Lab/Co-op):|Ray Lund} Will she visit?\n\n"
    "{The Prime Minister (Mrs Dana Okoro):|Dana Okoro} I will.\n\n{Several hon. Members rose—|}\n\n"
    "{Mr Speaker:|Mr Speaker} Order.\n\n{Mr Lund:|Ray Lund} When?\n\n{The Prime Minister:|Dana Okoro} In May.\n\n"
    "{Rail Fares|}\n\n{The Minister of State, Department for Transport (Mike Bell):|Mike Bell} Fares fell.\n\n"
    "{Baroness Marsh of Wold (CB):|Baroness Marsh of Wold} My Lords, they rose.\n\n"
    "{The Secretary of State for Business, Energy and Industrial Strategy (Eve Hart):|Eve Hart} No.",
    "UK website": "{Ray Lund\n(Tarn) (SNP)|Ray Lund}\nWill she "
    "visit?\n\n{The Chancellor of the Exchequer\n(Dana Okoro)|Dana Okoro}"
    "\nI will.\n\n{Mr Speaker|Mr Speaker}\nOrder.\n\n{Ray Lund|Ray Lund}\nWhen?",
    "Canada": "{[English]|}\n\n{Right Hon. Dana Okoro (Prime Minister, Lib.):|Dana Okoro} Mr. Speaker, we built it.\n\n"
    "{(1425)|}\n\n{The Speaker:|The Speaker} Order.\n\n{Ms. Ève Côté (Saint-Jean—Rive-Sud, NDP):|Ève Côté} They "
    "did not.\n\n"
    "{Some hon. members:|Some hon. members} Hear, hear!\n\n{Right Hon. Dana Okoro:|Dana Okoro} We did.",
    "Australia": "{Senator LUND (Tasmania) (09:31):|Senator LUND} Fees rose.\n\n{Senator Okoro interjecting—|}\n\n"
    "{The PRESIDENT:|The PRESIDENT} "
    "Order!\n\n{Senator O'HARE (Victoria—Minister for Trade) (09:33):|Senator O'HARE} They fell."
    "\n\n{Senator LUND:|Senator LUND} By how much? {(Time expired)|}",
    "deposition": "{ 1|}  {THE COURT:|THE COURT}  Proceed.\n{ 2|}  {BY MS. OKORO:|}\n{ 3|}  {Q.|Q}  How many "
    "trucks\n{ 4|}  left?\n"
    "{ 5|}  {A.|A}  12 did.\n{ 6|}  {MR. LUND:|MR. LUND}  Objection.\n{ 7|}  {THE WITNESS:|THE WITNESS}  I counted.",
    "pages": "{Harbor Board - Minutes|}\n{OKORO:|OKORO} The fund lost\n{Page 1 of 3\n\fHarbor Board - Minutes|}"
    "\n$2 million.\n"
    "{LUND:|LUND} It gained\n{Page 2 of 3\n\fHarbor Board - Minutes|}\nFriday.\n{Page 3 of 3|}",
    "Zoom text": "{[Dana Okoro] 10:02:11|Dana Okoro}\nHow many?\n\n{[Ray Lund] 10:02:15|Ray Lund}\n12 of them.",
    "Teams": "{Dana Okoro   0:04|Dana Okoro}\nHow many?\n\n{Lund, Ray (Contractor)   0:09|Lund, Ray (Contractor)}"
    "\nTwelve.\n\n"
    "{Dana Okoro   0:12|Dana Okoro}\nWhy?",
    "accounts": "{Dana Okoro   0:04|Dana Okoro}\nHow many?\n\n{rlund42   0:09|rlund42}\nTwelve.\n\n"
    "{Conference Room 4B   0:12|Conference Room 4B}\nNo.\n\n{Eve Marsh   0:15|Eve Marsh}\nYes.",
    "stamps after first names": "{Dana [00:01]|Dana} How many?\n\n{Ray [00:05]|Ray} twelve.\n\n{© 2025 Harbor News.|}",
    "dashes": "{Dana Okoro —|Dana Okoro} How many?\n{Ray Lund —|Ray Lund} Twelve.\n{Dana Okoro —|Dana Okoro} "
    "Why?\n{Ray Lund —|Ray Lund} Cost.",
    "Markdown": "{# Harbor talk|}\n\n{**Dana:**|Dana} How many?\n\n{### The Budget|}\n\nAnd "
    "why?\n\n{**Ray:**|Ray} twelve, for now.\n\n"
    "{**Dana:**|Dana} Thanks.",
    "places": "{OKORO:|OKORO} Where?\n{LUND:|LUND} Take two.\nSan Diego: Rents rose.\nOhio: They fell.\nOhio: "
    "Twice.\n{OKORO:|OKORO} I see.",
    "figures": "{Dana Okoro:|Dana Okoro} It is too high.\n{Ray Lund:|Ray Lund} 12 "
    "percent.\n{Dana Okoro:|Dana Okoro} 15 percent.\n"
    "{Ray Lund:|Ray Lund} Fine.",
    "addressed": "{OKORO:|OKORO} Next question.\n\nSenator Lund: what would you cut?\n\n{LUND:|LUND} Nothing.",
    "quoted": "{Dana Okoro:|Dana Okoro} I ask Ray Lund: Why not?\n\n{Ray Lund:|Ray Lund} "
    "Cost.\n\n{Dana Okoro:|Dana Okoro} I see.",
    "actors": "{NARRATOR:|NARRATOR} It began.\n{RAY LUND AS THE MAYOR:|RAY LUND AS THE MAYOR} I paid.\n"
    "{VOICE ON THE PHONE:|VOICE ON THE PHONE} You did not.",
}
REFLOWED = ["one line", "stamps", "briefing", "record", "UK", "Canada", "Australia", "Zoom text", "figures"]


def written_and_spoken(marked):
    text, words, speaker = "", [], None
    for part in marked.split("{"):
        mark, _, speech = part.rpartition("}")
        label, _, name = mark.rpartition("|")
        speaker = name or speaker
        text += label + speech
        words += [(speaker, word) for word in speech.split()]
    return text, words


def words_read(text):
    return [(speaker, word) for speaker, sentence in said(text) for word in sentence.split()]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_word_goes_to_its_speaker(name):
    text, words = written_and_spoken(LAYOUTS[name])
    assert words_read(text) == words


@pytest.mark.parametrize("name", REFLOWED)
@pytest.mark.parametrize("width", [44, 60, 72, 100_000])
def test_so_it_does_when_the_lines_are_joined_or_wrapped(name, width):
    text, words = written_and_spoken(LAYOUTS[name].replace("{Engagements|}", "").replace("{Rail Fares|}", ""))
    assert words_read(textwrap.fill(" ".join(text.split()), width, break_on_hyphens=False)) == words


@pytest.mark.parametrize("name", ["one line", "graphic", "record", "Canada", "Australia", "Zoom text"])
def test_a_live_feed_learns_as_it_goes(name):
    text, words = written_and_spoken(LAYOUTS[name])
    sentences = follow_transcript(text.split("\n"))
    assert [(s.speaker, word) for s in sentences for word in s.text.split()] == words


@pytest.mark.parametrize(
    "doubtful",
    [
        "man in the 3rd row (shouting): That is a lie.",
        "Second reporter from the left: That is a lie.",
        "Eve Marsh: That is a lie.",
        "Senator Marsh: That is a lie.",
        "emarsh42: That is a lie.",
        "WHOEVER IS AT THE BACK: That is a lie.",
        "LUND That is a lie.",
        "Eve Marsh\nThat is a lie.",
        "The amendment was agreed to.\n\nThat is a lie.",
    ],
)
def test_after_a_doubtful_label_nobody_is_named_until_a_certain_one(doubtful):
    first = "Mr. LUND." if "amendment" in doubtful else "LUND:"
    sentences = parse_transcript(f"{first} Rents rose.\n\nOKORO: They fell.\n\n{doubtful}\n\nIt is.\n\nLUND: Sit down.")
    doubted = sentences[2:-1]
    assert [s.speaker for s in (sentences[1], *doubted, sentences[-1])] == ["OKORO", *[None] * len(doubted), "LUND"]
    assert [s for s in sentences if s.speaker_unsettled] == doubted
    assert doubted[-2].text.endswith("That is a lie.")
    assert f"{len(doubted)} sentences have no speaker" in unsettled_notice(sentences)
    assert "index 2" in unsettled_notice(sentences)


def test_no_notice_where_a_file_simply_names_nobody():
    assert unsettled_notice(parse_transcript("Rents rose.\n\nman in the hat: No.")) is None
    assert unsettled_notice(parse_transcript(srt(">> WEN: RENTS ROSE.", ">> NO."))) is None


def test_a_crowd_does_not_keep_the_floor():
    assert speakers("LUND: We won.\n\nAUDIENCE: Four more years!\n\nTaxes fell.") == ["LUND", "AUDIENCE", None]


def test_a_document_entered_in_the_record_is_nobodys_speech():
    text = (
        "  Mr. WU. The report says:\n\n       Costs rose by half in\n     one year.\n\n"
        "  I include a letter in the Record:\n\n       Dear Sir: We lost 40\n     jobs.\n\n"
        "                  RECORDED VOTE\n\n  Mr. LUND. I yield\nback."
    )
    assert speakers(text) == ["Mr. WU", "Mr. WU", "Mr. WU", None, "Mr. LUND"]


def test_zoom_callers_and_devices():
    names = ["Dana Okoro", "+1 555-010-0199", "Ray’s iPhone", "Dana Okoro", "rlund42", "Call-in User_1", "李文"]
    assert speakers(vtt(*(f"{name}: We cut nine routes." for name in names))) == names


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_transcript_copied_from_youtube(gap):
    rows = [
        ("0:01", "1 second", "some 40 mills"),
        ("1:00", "1 minute", "closed."),
        ("1:00:02", "1 hour, 2 seconds", "9 did not."),
    ]
    assert timed("\n".join(gap.join(row) for row in rows)) == [
        (None, 1, None, "some 40 mills closed."),
        (None, 3602, None, "9 did not."),
    ]


def turns(*labels, speech="We built the homes."):
    return "\n\n".join(f"{label}: {speech}" for label in labels)


def test_a_surname_is_joined_to_the_one_full_name_that_comes_later():
    assert speakers(turns("LUND", "OKORO", "RAY LUND (D), FORMER GOVERNOR", "OKORO", "LUND"))[::2] == ["RAY LUND"] * 3


@pytest.mark.parametrize(
    ("full", "speech"),
    [
        ("RAY LUND, FORMER GOVERNOR", "Ask Eve Lund."),
        ("RAY LUND, HER HUSBAND", "No."),
        ("RAY LUND, FARMER", "Ask Mayor Lund."),
    ],
)
def test_but_not_if_the_file_hints_at_a_namesake(full, speech):
    assert speakers(turns("LUND", "OKORO", full, "OKORO", "LUND", speech=speech))[::2] == ["LUND", "RAY LUND", "LUND"]


def test_members_who_share_a_surname_keep_their_seats():
    labels = ["Mr LUND (Tarn)", "Mr LUND (Wold)", "Mr LUND"]
    assert speakers(turns(*labels)) == labels


def test_an_office_means_its_latest_holder():
    chair = "Madam Deputy Speaker"
    names = speakers(turns(chair, f"{chair} (Eve Marsh)", chair, f"{chair} (Dana Okoro)", chair))
    assert names == [chair, "Eve Marsh", "Eve Marsh", "Dana Okoro", "Dana Okoro"]


@pytest.mark.parametrize(
    ("label", "speech"),
    [
        ("Mr. WU.", "I was there. The amendment was rejected. The bill he wrote was rejected by 40 governors."),
        ("Ray Lund (Tarn) (Lab):", "Prices fell in Q1. Council Tax rose—by 9 per cent."),
        ("LUND:", "Polls close at 8:00 P.M. EST"),
        ("", "Polls close at 8:00 P.M. EST"),
    ],
)
def test_words_that_a_layout_would_drop_elsewhere_stay_when_spoken(label, speech):
    result = said(f"{label} {speech}")
    assert " ".join(text for _, text in result) == speech
    assert len({speaker for speaker, _ in result}) == 1
