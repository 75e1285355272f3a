import pytest
from support.transcripts import said, speakers, srt, texts, timed, vtt


@pytest.mark.parametrize("write", [srt, vtt])
def test_a_sentence_across_cues_has_its_first_start_and_last_end(write):
    assert timed(write("Rents in the U.S.", "rose 40\npercent", "[APPLAUSE]", "since 2019. We", "built.")) == [
        (None, 0, 8, "Rents in the U.S. rose 40 percent since 2019."),
        (None, 6, 10, "We built."),
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: "\n\n" + text.rstrip(),
        lambda text: text.replace(",000", ".000").replace(" --> ", "-->"),
        lambda text: text.replace(",000\n", ",000  X1:40 X2:600\n"),
    ],
)
def test_subrip_as_people_save_it(change):
    assert timed(change(srt("The café shut in", "2019", "for good."))) == [
        (None, 0, 6, "The café shut in 2019 for good.")
    ]


def test_webvtt_blocks_names_and_settings_are_not_speech():
    text = (
        "WEBVTT - Debate\nKind: captions\nLanguage: en\n\nSTYLE\n::cue { color: red }\n\nNOTE checked\nby the desk\n\n"
        "intro-1\n00:01.000 --> 00:02.500 align:start position:0%\nNOTE the rise.\n\n00:02.500 --> 00:03.000\n\n"
        "NOTE 2\n\nb7/12-0\n01:00:03.000 --> 01:00:04.000\nFrom 1:00:00.0 to 2:00:00.0 it fell.\n"
    )
    assert timed(text) == [(None, 1, 2.5, "NOTE the rise."), (None, 3603, 3604, "From 1:00:00.0 to 2:00:00.0 it fell.")]


def test_a_damaged_timing_loses_only_its_time():
    text = srt("Yes.", "[door slams] no.").replace("00:00:02,000 -->", "00:00:0x,000 -->")
    assert timed(text) == [(None, 0, 2, "Yes."), (None, None, 4, "no.")]


def test_markup_goes_and_entities_become_text():
    cue = '{\\an8}<i>R&amp;D</i> <c.red>is</c><00:00:01.000> <font color="red">&lt;b&gt;5%</font>&nbsp;at AT&T, 3 < 4.'
    assert texts(vtt(cue)) == ["R&D is <b>5% at AT&T, 3 < 4."]


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["<v Ana Moreno>Rents rose</v>", "<v Ana Moreno>a lot.</v>", "<v.loud Li Wen>No."], ["Ana Moreno", "Li Wen"]),
        (["<v Ana>Rents rose", "<v Li>No."], ["Ana", "Li"]),
        (["<v Ana>Yes.</v> <v Li>No.</v>"], ["Ana", "Li"]),
        (["<v Ana>Rents rose", "a lot.", "Who says so?"], ["Ana", None]),
        (["<v Ana>Rents rose", "a lot. Really.", "<v O&#39;Neil>No."], ["Ana", "Ana", "O'Neil"]),
        (["<v Ana>Rents rose.", "WEN: No.", "They fell."], ["Ana", "WEN", "WEN"]),
        (["<v Ana>Eastfield Times: Rents rose.", "<v Ana>Bob: Sit down."], ["Ana", "Ana"]),
        (
            [">> MORENO: RENTS ROSE.", "WE BUILT.", ">> THAT IS FALSE", "&gt;&gt; WEN: NO."],
            ["MORENO", "MORENO", None, "WEN"],
        ),
        ([">> Moreno: RENTS ROSE. >> NO.", ">>> IN OTHER NEWS."], ["Moreno", None, None]),
        ([">> MORENO: HERE IS", "THE TRUTH: RENTS ROSE.", "BOTTOM LINE: WE NEED HOMES."], ["MORENO", "MORENO"]),
        ([">>", "MORENO: RENTS ROSE."], ["MORENO"]),
        ([">> WEN: IF YOU GO TO HIS BIG", "RALLIES, UNDERSTAND: HE LIES."], ["WEN"]),
        (["MORENO: Rents rose.", "- Did they?\n- Yes.", "Well."], ["MORENO", None, None, None]),
        (["- MORENO: Rents rose.\n- [Li Wen] No."], ["MORENO", "Li Wen"]),
        (["Ana Moreno: Rents rose", "Ana Moreno: by half.", "Bob: no."], ["Ana Moreno", "Bob"]),
        (["[SPEAKER_00]: Rents rose.", "[SPEAKER_01]: No."], ["SPEAKER_00", "SPEAKER_01"]),
    ],
)
def test_who_speaks(cues, expected):
    assert speakers(vtt(*cues)) == expected


def test_capitals_are_split_and_kept():
    assert said(srt(">> SEN. WEN: THE U.S. SPENT $1.5", "TRILLION. (APPLAUSE) WE ARE NO.", "1 IN DEBT.")) == [
        ("SEN. WEN", "THE U.S. SPENT $1.5 TRILLION."),
        ("SEN. WEN", "WE ARE NO. 1 IN DEBT."),
    ]


def auto_captions(lines):
    """As YouTube writes them: each line is shown new, then in a flash by itself, then above the next."""
    text, shown = "WEBVTT\nKind: captions\n\n", " "
    for number, line in enumerate(lines):
        first, *rest = line.split()
        tagged = first + "".join(f"<00:00:{2 * number:02d}.500><c> {word}</c>" for word in rest)
        text += f"00:00:{2 * number:02d}.000 --> 00:00:{2 * number + 1:02d}.990 align:start\n{shown}\n{tagged}\n\n"
        text += f"00:00:{2 * number + 1:02d}.990 --> 00:00:{2 * number + 2:02d}.000 align:start\n{line}\n \n\n"
        shown = line
    return text


@pytest.mark.parametrize(
    "write",
    [
        auto_captions,
        lambda lines: srt(*("\n".join(lines[max(0, n - 1) : n + 1]) for n in range(len(lines)))),
        lambda lines: vtt(*("\n".join(lines[max(0, n - 2) : n + 1]) for n in range(len(lines)))),
        lambda lines: srt(*("\n".join(lines[max(0, n - 1) : n + 1]) for n in range(len(lines) + 1))),
        lambda lines: srt(*lines),
    ],
)
@pytest.mark.parametrize(
    "lines",
    [
        ["rents rose very", "very fast and", "we said no no", "no more"],
        ["they chanted", "four more years", "four more years", "four more years", "all night"],
        ["we will", "we will win", "we will win big", "tonight", "or never", "again"],
        ["Rents rose 40 percent", "since 2019."],
    ],
)
def test_each_word_is_given_once_and_real_repeats_stay(write, lines):
    assert " ".join(texts(write(lines))) == " ".join(lines)


def test_rolling_keeps_the_time_and_speaker_of_first_showing():
    assert timed(srt(">> WEN: RENTS ROSE.", ">> WEN: RENTS ROSE.\n>> THEY", ">> THEY\nDID NOT.")) == [
        ("WEN", 0, 2, "RENTS ROSE."),
        (None, 2, 6, "THEY DID NOT."),
    ]


def test_rolling_with_voices():
    cues = ["<v Ana>rents rose a lot", "<v Ana>rents rose a lot\nsince May", "<v Ana>since May\n<v Li>they did not"]
    assert said(vtt(*cues)) == [("Ana", "rents rose a lot since May"), ("Li", "they did not")]


def test_cues_that_grow_or_slide_by_the_word():
    assert texts(srt("rents", "rents rose", "rents rose by", "rents rose by half")) == ["rents rose by half"]
    assert texts(srt("we built a new school", "a new school in every", "school in every ward")) == [
        "we built a new school in every ward"
    ]


def test_a_repeat_in_ordinary_captions_stays():
    assert texts(srt("Thank you.", "Thank you.\nPlease sit.", "No.", "No.")) == [
        "Thank you.",
        "Thank you.",
        "Please sit.",
        "No.",
        "No.",
    ]


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("0:00:01.000,0:00:02.000\nRents\n\n0:00:02.000,0:00:03.000\nrose.\n", None),
        (
            "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
            "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
            "Dialogue: 0,0:00:01.00,0:00:03.00,Default,Ana,0,0,0,,{\\i1}Rents\\Nrose.\n",
            "Ana",
        ),
        (
            '<tt xmlns="http://www.w3.org/ns/ttml"><body><div>'
            '<p begin="00:00:01.000" end="00:00:03.000">Rents<br/>rose.</p></div></body></tt>',
            None,
        ),
    ],
)
def test_other_caption_formats(text, speaker):
    assert timed(text) == [(speaker, 1, 3, "Rents rose.")]
