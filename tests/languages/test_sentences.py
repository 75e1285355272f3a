import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy.languages import word_count
from checkworthy.transcripts.sentences.segments import Assembler, Piece, assemble
from checkworthy.transcripts.sentences.splitter import split_sentences

# Each | is where a sentence ends.
PASSAGES = [
    (
        "es",
        "El Sr. Pérez citó, p. ej. Madrid, el art. 5.|¿Y usted?|No.|EE. UU. creció un 1,5 %.|Dijo «no. Nunca».|Fin.",
    ),
    ("es", "Lo dijo J. Ruiz en EE. UU.|Pero no tiene plan B.|El paro es de 1.500.|¡Basta!"),
    ("pt", "V. Exa. sabe que o Dr. Lima leu o art. 5º da lei.|São R$ 1.500,00.|Não.|Foi o Sen. Paulo."),
    ("fr", "M. Le Roux a dit : « Non. Jamais. »|Est-ce vrai ?|Voyez l’art. 3, cf. Annexe II.|Oui !|Merci."),
    ("de", "Am 3. Oktober kamen ca. 500 Leute.|Das war 2019.|In der 18. Wahlperiode z. B. Herr Dr. Roth.|Gut."),
    ("de", "Es sind 3 Mio. Euro, also Platz 3.|Das ist keine Art.|Er sagte: „Nein. Nie.“|Dann ging er."),
    ("it", "L'on. Rossi cita l'art. 3 ecc.|Non è vero.|Lo dice il dott. Neri."),
    ("nl", "Dhr. De Vries noemt o.a. Utrecht en ca. 500 huizen.|Dat klopt niet.|Nee."),
    ("tr", "Prof. Dr. Ayşe Kaya 27. Dönem vekilidir.|Kiralar yüzde 40 arttı.|İşsizlik vb. sorunlar var."),
    ("no", "Den 17. mai kom ca. 500, bl.a. Kari.|Det koster 3 mrd. kroner.|Jf. Meld. St. 4.|Det er feil."),
    ("zh", "房租上涨了5.2%。|你知道吗？|他说：“不对。真的。”|然后走了！"),
    ("ja", "家賃は上がった。|「本当ですか？」|はい。"),
    ("ar", "ارتفعت الأسعار، وقال د. أحمد إن هذا خطأ.|لماذا؟|لا أعرف."),
    ("hi", "किराया बढ़ा।|डॉ. शर्मा ने कहा।|ठीक है।"),
    ("ko", "임대료가 올랐다.|맞다.|왜 그런가?"),
    ("el", "Ο κ. Παπάς είπε όχι.|Δεν ξέρω."),
    ("ru", "В 2019 г. цены выросли, т. е. на 5 млн. руб. в год.|А. С. Пушкин не знал.|Да."),
]


@pytest.mark.parametrize(("language", "passage"), PASSAGES)
def test_sentences_end_where_the_language_ends_them(language, passage):
    sentences = passage.split("|")
    assert split_sentences(("" if language in ("zh", "ja") else " ").join(sentences), language) == sentences


@pytest.mark.parametrize(("language", "passage"), PASSAGES)
def test_a_feed_gives_each_sentence_as_it_is_finished(language, passage):
    assembler, sentences = Assembler(language, live=True), passage.split("|")
    given = [sentence for text in sentences for sentence in assembler.add(Piece(text))]
    assert not assembler.waiting
    assert [(s.index, s.text, s.language) for s in given] == [(*each, language) for each in enumerate(sentences)]


def test_a_greek_question_ends_with_a_semicolon():
    assert split_sentences("Γιατί; Δεν ξέρω.", "el") == ["Γιατί;", "Δεν ξέρω."]


def test_speech_without_punctuation_is_cut_before_a_conjunction():
    clause = (
        "el paro ha subido en todas las provincias del sur durante los tres últimos años de este gobierno de coalición"
    )
    pieces = split_sentences(" pero ".join([clause] * 6), "es")
    assert len(pieces) >= 3
    assert all(piece.startswith("pero ") for piece in pieces[1:])


@pytest.mark.parametrize(
    ("language", "phrase"), [("zh", "房租自去年以来上涨了四成而工资没有变，"), ("th", "ค่าเช่าเพิ่มขึ้นตั้งแต่ปีที่แล้ว ")]
)
def test_a_long_run_without_spaces_is_cut_between_its_phrases(language, phrase):
    pieces = split_sentences(phrase * 40, language)
    assert all(word_count(piece) <= 50 and not piece.replace(phrase.strip(), "").strip() for piece in pieces)


def test_a_line_break_is_no_space_in_a_script_without_them():
    lines = [Piece("我们新建了三百万套保障性住"), Piece("房。政府创造了"), Piece("1200万个岗位。")]
    assert [sentence.text for sentence in assemble(lines, language="zh")] == [
        "我们新建了三百万套保障性住房。",
        "政府创造了1200万个岗位。",
    ]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text('aB3 .?…«»„“"()。房;', max_size=60), st.sampled_from(["de", "zh", "el"]))
def test_no_character_is_lost(text, language):
    assert "".join(split_sentences(text, language)).replace(" ", "") == text.replace(" ", "")
