"""Layouts as particular sources have them. In each, a turn's words must not go to the speaker before."""

import json
import unicodedata

import pytest
from support.transcripts import said, speakers, texts

from checkworthy.transcripts import parse_transcript


def among_capitals(paragraphs):
    return speakers(f"OKORO: Fees rose.\n\n{paragraphs}\n\nLUND: No.\n\nOKORO: Yes.")[1:-2]


def among_names(paragraphs):
    return speakers(f"Tom Okoro: Fees rose.\n\n{paragraphs}\n\nAna Lund: No.\n\nTom Okoro: Yes.\n\nAna Lund: No.")[1:-3]


@pytest.mark.parametrize(
    "label",
    [
        "Journalist (Harbor Post) -",
        "EVE MARSH (Leader—Green) to the Minister of Finance:",
        "Head of the Port Authority Eve Marsh:",
        "Eve Marsh (Harbor Post).",
    ],
)
def test_a_label_in_no_known_layout_ends_the_turn(label):
    assert set(among_capitals(f"{label} Rents doubled.")) == {None}


@pytest.mark.parametrize(
    "words",
    [
        "Will Senator Marsh [sic] — Eve Marsh vote for it?",
        "Hi, [senior official].",
        "To the Governor of Texas: Stop it.",
        "Mayor Marsh, ladies and gentlemen: Rents doubled.",
        "Parking: It costs too much.",
    ],
)
def test_speech_that_opens_with_a_name_keeps_its_speaker(words):
    assert set(among_capitals(words)) == {"OKORO"}


def test_a_surname_that_was_spoken_may_be_a_label_in_another_style():
    assert among_capitals("I turn to Ms. Marsh.\n\nMarsh: Rents doubled.") == ["OKORO", None]


@pytest.mark.parametrize(
    ("label", "speaker"),
    [
        ("Question (Harbor Post):", "Question (Harbor Post)"),
        ("PM:", "PM"),
        ("Harbor Treaty Secretary General Eve Marsh:", "Harbor Treaty Secretary General Eve Marsh"),
        ("FMR. GOV. EVE MARSH (R-NJ):", "EVE MARSH"),
        ("Harbor Street Journal:", None),
        ("Hon. Ana Lund (Tarn, Lib.): No.\n\nHon. Ana Lund.", None),
        ("Revenue: $4 billion.", "Tom Okoro"),
        ("We track the tonnage.\n\nTonnage:", None),
        ("Let me read what she said.\n\nEve Marsh:", None),
    ],
)
def test_a_label_used_once(label, speaker):
    assert among_names(f"{label} Rents doubled.")[-1] == speaker


def test_initials_stand_for_the_name_that_introduced_them():
    text = "Ana Moreno (AM): You built six.\nLi Wen (LW): Twelve.\nAM: Six.\nLW: No."
    assert speakers(text) == ["Ana Moreno", "Li Wen"] * 2


@pytest.mark.parametrize("end", ["We gave it to the NHS", "Ask the FBI.", 'He said "never."', "And then I--"])
def test_a_label_in_capitals_glued_to_any_ending(end):
    text = f"OKORO: {end}LUND: That is false.\nOKORO: Good.\nLUND: Yes."
    assert said(text)[:2] == [("OKORO", end), ("LUND", "That is false.")]


@pytest.mark.parametrize(
    "note",
    ["(BEGIN AUDIO FEED)", "[ARCHIVE]", "(PKG)", "VIDEO STARTS", "[Insert: the mayor in 2019]", "(Voice of the mayor)"],
)
def test_a_note_that_tells_of_no_sound_or_action_ends_the_turn(note):
    assert among_capitals(f"{note}\n\nRents doubled.") == [None]


@pytest.mark.parametrize("note", ["[Holds up a chart]", "[Slide 3]", "(NEWSBREAK)", "(OFF CAMERA)", "(Phone rings)"])
def test_other_notes_do_not(note):
    assert among_capitals(f"{note}\n\nRents doubled.") == ["OKORO"]


_ANSWERS = ["Brandt: We did not.", "Growth was slow.", "Silvestri: They are contained.", "Brandt: It is."]
_QUESTIONS = ["Wages rose. Did you discuss it?", "Spreads doubled.", "Are you worried?", "Is it temporary?"]


def test_where_only_answers_have_labels_a_question_is_nobodys():
    text = "\n\n".join(
        [_QUESTIONS[0], *_ANSWERS[:2], " ".join(_QUESTIONS[1:3]), _ANSWERS[2], _QUESTIONS[3], _ANSWERS[3]]
    )
    assert speakers(text) == [None, None, "Brandt", "Brandt", None, None, "Silvestri", None, "Brandt"]


def test_a_question_in_bold_may_take_several_paragraphs():
    parts = [*_ANSWERS[:2], *(f"<b>{part}</b>" for part in _QUESTIONS[1:3]), *_ANSWERS[2:]]
    page = "<html><body>" + "".join(f"<p>{part}</p>" for part in parts)
    assert speakers(page) == ["Brandt", "Brandt", None, None, "Silvestri", "Brandt"]


def test_a_host_who_has_a_label_keeps_a_question_in_a_second_paragraph():
    text = "Tom Okoro: Welcome.\n\nDid fees rise?\n\nAna Lund: No.\n\n" * 3
    assert speakers(text) == ["Tom Okoro", "Tom Okoro", "Ana Lund"] * 3


@pytest.mark.parametrize(
    "lines",
    [
        ["Mr. Speaker, Mr. President, and Members of the House: Fees rose."],
        ["Members of the Congress, Members of the Cabinet, and guests: Fees rose."],
        ["So — okay, fees rose.", "I- — I think so.", "So — We act.", "I- — We do."],
        ["PROTECTING AMERICAN HARBOR JOBS: Fees rose.", "RESTORING COMMON SENSE: Fees fell."],
        [*["It was a long year."] * 9, "The Mayor of Tarn, Eve Marsh: Fees rose.", *["We will act."] * 60],
    ],
)
def test_a_speech_with_no_labels_gains_no_speaker(lines):
    transcript = parse_transcript("\n\n".join([*lines, "That is all."]))
    assert {sentence.speaker for sentence in transcript} == {None}
    assert not transcript.left_out


def test_a_speech_that_opens_with_a_salutation_can_be_given_to_its_speaker():
    text = "Mr. Speaker, Governor Lund, distinguished guests: Fees rose.\n\nWe will act."
    assert set(speakers(text, said_by="Eve Marsh")) == {"Eve Marsh"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q1\tChair: Was it late?\n\nAl Frost: Yes.\n\nQ2 Eve Marsh: Why?", ["Chair", "Al Frost", "Eve Marsh"]),
        ("<Q - Ken Ito - Tarn Co., Ltd.>: Did it fall?\n\n<A - Eve Marsh>: It rose.", ["Ken Ito", "Eve Marsh"]),
        (
            "Operator\n\nGo ahead.\n\nJean de la Tour -- Tarn Capital Exane -- Analyst\n\nDebt doubled.",
            ["Operator", "Jean de la Tour"],
        ),
        (
            "Mr. Lund. Go on.\nDr. Feld. We do.\nMr. Lund [presiding]. Stop.\nDr. Feld. No.",
            ["Mr. Lund", "Dr. Feld"] * 2,
        ),
        ("> Ana Ruiz:\nRents doubled.\n\n> Ben:\nThey fell.\n\n> Ana Ruiz:\nNo.", ["Ana Ruiz", "Ben", "Ana Ruiz"]),
    ],
)
def test_hearings_calls_and_copied_chats(text, expected):
    assert speakers(text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "P. ¿Ha subido?\n\nR. Ha bajado.\n\nPregunta.- ¿Cuánto?", ["P", "R", "Pregunta"]),
        ("fr", "Q - Est-ce assez ?\n\nR - Oui.", ["Q", "R"]),
        (
            "it",
            "D. Sono fermi?\nR. Sono saliti.\nRossi: Non è vero.\nD. Perché?\nRossi: Basta.",
            [*"DR", "Rossi", "D", "Rossi"],
        ),
        ("de", "Roth: Ja.\nLindow: Nein.\nHAFEN ZEIT: Falsch.\nRoth: Nein.", ["Roth", "Lindow", None, "Roth"]),
        (
            "fr",
            "Luc ROUX\nIl baisse.\n\nJournaliste\nIl monte.\n\nLuc ROUX\nNon.\n\nIntervenante non identifiée\nSi.",
            ["Luc ROUX", "Journaliste", "Luc ROUX", None, None],
        ),
        ("tr", "Soru- Kiralar arttı mı?\nCevap- Artmadı.", ["Soru", "Cevap"]),
        ("es", "Sr. Ríos.- Bajó.\n\nSra. Paz, Ana Inés.- Subió.\n\n-Aplausos.", ["Sr. Ríos", "Sra. Paz, Ana Inés"]),
        (
            "es",
            "El señor RÍOS PAZ: Bajó.\n\n— DEL DIPUTADO DON LUIS GIL, FORMULA: ¿CUÁNTO?\n\nEl señor GIL ROS: Subió.",
            ["RÍOS PAZ", "GIL ROS"],
        ),
        (
            "pt",
            "O Sr. Rui Vaz (CH): — Subiu.\n\nAplausos do CH.\n\nA Sr.ª Ana Mota (BE): — É falso!",
            ["Rui Vaz", "Ana Mota"],
        ),
        ("pt", "O SR. RUI VAZ (PL - PB) - Subiu.\nO SR. DR. LUIZ PAZ (PP - MS) - Caiu.", ["RUI VAZ", "LUIZ PAZ"]),
        (
            "it",
            "MARIO NERI (PD). Sale.\n\nPRESIDENZA DEL VICEPRESIDENTE UGO BIANCHI\n\n*ANNA VERDI (PD). Scende.",
            ["MARIO NERI", "ANNA VERDI"],
        ),
        ("nl", "01.01  Els Bos (VB): Ze stijgt.\n\n01.02 Jan Mol (CD&V): Ze daalt.", ["Els Bos", "Jan Mol"]),
        ("de", "Uta Morel (SPD): Sie steigt.\n\n10.14\n\nJo Lindow (FPÖ): Sie sinkt.", ["Uta Morel", "Jo Lindow"]),
        ("tr", "BAŞKAN – Buyurun.\n\nCHP GRUBU ADINA M. ALİ KAYA (Konya) – Arttı.", ["BAŞKAN", "M. ALİ KAYA"]),
        (
            "no",
            "Presidenten []: Vær så god.\n\nKari Lund (A) [10:08:30] (komiteens leder): Skatten øker.\n\n"
            "Ola Berg hadde her overtatt presidentplassen.\n\nPresidenten []: Takk.",
            ["Presidenten", "Kari Lund", "Presidenten"],
        ),
        ("no", "Programleder: Hør.\n(Lydklipp)\nVi har bygget.\nKari Lund: Nei.", ["Programleder", None, "Kari Lund"]),
        ("es", "Ana Paz: Oigamos.\n[CORTE DE VOZ]\nHan cerrado.\nLuis Gil: No.", ["Ana Paz", None, "Luis Gil"]),
        (
            "ar",
            "المذيع: نشاهد.\nأحمد: نعم.\nالمذيع: الآن.\n[تقرير مسجل]\nتضاعفت الأسعار.",
            ["المذيع", "أحمد", "المذيع", None],
        ),
        (
            "zh",
            "记者：是吗？\n林明：不是。\n《港口报》记者：出口下降了。\n林明：没有。",
            ["记者", "林明", None, "林明"],
        ),
        ("zh", "记者：是吗？\n林明：不是。\n我们的立场是：不接受。\n记者：好。", ["记者", "林明", None, "记者"]),
    ],
)
def test_other_languages(language, text, expected):
    assert speakers(text, language=language) == expected


@pytest.mark.parametrize(
    ("chat", "expected"),
    [
        (
            "\u200f١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٢ ص - أحمد: ارتفعت.\n\u200f١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٣ ص - ليلى: لا.",
            [("أحمد", "ارتفعت."), ("ليلى", "لا.")],
        ),
        (
            "[2024/3/14 上午9:02:11] 王明：涨了。\n[2024/3/14 下午1:03:00] 李华：不对。",
            [("王明", "涨了。"), ("李华", "不对。")],
        ),
        (
            "14-03-2024 09:02 - Piet: Het steeg.\n14-03-2024 09:03 - Els: Dit bericht is verwijderd",
            [("Piet", "Het steeg.")],
        ),
    ],
)
def test_whatsapp_in_other_locales(chat, expected):
    assert said(chat) == expected


def test_a_posts_author_in_another_language():
    assert speakers("fecha;autor;texto\n14/03/2024;Ana Ruiz;El paro ha subido.\n", "posts.csv") == ["Ana Ruiz"]


def test_a_service_puts_no_spaces_between_chinese_words():
    words = [
        {"word": word, "start": at / 2, "end": at / 2 + 0.4} for at, word in enumerate(["房价", "翻了", "一番", "。"])
    ]
    assert texts(json.dumps({"results": {"channels": [{"alternatives": [{"words": words}]}]}})) == ["房价翻了一番。"]


def test_the_record_shows_a_heading_and_a_vote_as_they_were_written():
    text = (
        "  Mr. WEN of Ohio. Fees rose by a\ntenth.\n\n          Amendment Offered by Mr. Wen\n\n"
        "  Mr. LUND. They fell.\n\n                    AYES--2\n\n     Lund\n     Wen\n"
    )
    left_out = [(piece.reason, piece.text) for piece in parse_transcript(text).left_out]
    assert left_out == [("headings", "Amendment Offered by Mr. Wen"), ("votes", "AYES--2"), ("votes", "Lund Wen")]


def test_accents_stored_apart_from_their_letters():
    text = "M. le président. Allez.\n\nMme Agnès Roux, ministre de la santé. Les délais ont baissé."
    assert said(unicodedata.normalize("NFD", text), language="fr")[1] == ("Agnès Roux", "Les délais ont baissé.")
