import pytest

from checkworthy.errors import InputError
from checkworthy.languages import (
    bare_words,
    describe,
    detect,
    detect_each,
    direction_of,
    is_question,
    language_code,
    opposed,
    split_words,
    word_count,
)
from checkworthy.languages.identifiers import by_cld2, by_langid

# A claim, its denial and its opposite.
CLAIMS = {
    "en": ("Rents have risen since the reform.", "Rents haven't risen.", "Rents have fallen."),
    "es": ("Sin embargo, el paro ha subido desde la reforma.", "El paro nunca ha subido.", "El paro ha bajado."),
    "pt": ("O desemprego subiu desde a reforma do governo.", "O desemprego não subiu.", "O desemprego caiu."),
    "fr": ("Le chômage a augmenté depuis la réforme.", "Le chômage n’augmente plus.", "Le chômage a baissé."),
    "de": ("Die Mieten sind seit der Reform gestiegen.", "Keine Miete ist gestiegen.", "Die Mieten sind gesunken."),
    "it": ("Gli affitti sono aumentati dopo la riforma.", "Non sono aumentati.", "Gli affitti sono diminuiti."),
    "nl": ("De huren zijn sinds de hervorming gestegen.", "De huren zijn niet gestegen.", "De huren zijn gedaald."),
    "tr": ("Kiralar reformdan bu yana çok arttı.", "KİRALAR ARTMADI.", "Kiralar düştü."),
    "no": ("Ledigheten har økt under denne regjeringen.", "Ledigheten har ikke økt.", "Ledigheten har falt."),
}


@pytest.mark.parametrize("code", CLAIMS)
def test_a_denial_and_an_opposite_are_told_from_the_claim(code):
    language, (claim, denial, opposite) = describe(code), CLAIMS[code]
    assert [bool(language.negations_in(text)) for text in CLAIMS[code]] == [False, True, False]
    assert opposed(language.directions_in(claim), language.directions_in(opposite))
    assert opposed(describe("en").directions_in("It fell."), language.directions_in(claim))
    assert not opposed(language.directions_in(claim), language.directions_in(denial))


def test_a_language_with_no_description_gets_none_of_the_english_words():
    polish = describe("pl")
    assert not (polish.described or polish.titles or polish.negations_in("no not") or polish.directions_in("up"))
    assert polish.content_words("To my, the") == ["to", "my", "the"]
    assert describe(None) is describe("en")
    assert (describe("ar").direction, describe("ar").cased, describe("zh").spaced) == ("rtl", False, False)


def test_an_elided_article_is_no_part_of_a_word():
    assert describe("fr").content_words("L’impôt n'a pas baissé aujourd'hui") == ["impôt", "baissé", "aujourd'hui"]


@pytest.mark.parametrize(
    ("typed", "code"),
    [("ES", "es"), ("pt-BR", "pt"), ("nb_NO", "no"), ("deu", "de"), (" Arabic", "ar"), ("zh-Hant", "zh"), ("tl", "tl")],
)
def test_a_language_is_named_as_people_name_it(typed, code):
    assert language_code(typed) == code


@pytest.mark.parametrize("typed", ["", "xx", "Spansh", "../en"])
def test_an_unknown_language_is_refused(typed):
    with pytest.raises(InputError, match="ISO 639-1"):
        language_code(typed)


@pytest.mark.parametrize(("library", "identify"), [("pycld2", by_cld2), ("py3langid", by_langid)])
def test_each_row_has_its_own_language_where_that_is_sure(library, identify, monkeypatch):
    pytest.importorskip(library)
    monkeypatch.setattr("checkworthy.languages.detection.identify", identify)
    rows = [claims[0] for claims in CLAIMS.values()]
    assert [detect([row]) for row in rows] == list(CLAIMS)
    unsure = ["OK!", "", "#vivienda https://example.org"]
    assert detect(unsure) is None
    assert detect_each([*rows, *unsure], "es") == [*CLAIMS, "es", "es", "es"]


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("El paro ha subido un 42 %.", "es"),
        ("Il y a eu 3 % de moins.", "fr"),
        ("Dias de la Cruz won.", None),
        ("I win in a landslide.", None),
    ],
)
def test_one_short_sentence_is_told_by_its_grammar(sentence, code):
    assert detect([sentence]) == code


def test_words_are_cut_in_scripts_without_spaces():
    assert split_words("GDP增长了5.2%，「很快」。 ok") == ["GDP", "增", "长", "了", "5.2%，", "「很", "快」。", "ok"]
    assert word_count("房租自去年以来上涨了四成。") == 6
    thai = "ค่าเช่าเพิ่มขึ้นตั้งแต่ปีที่แล้ว"
    assert "".join(split_words(thai)) == thai
    assert 4 <= word_count(thai) <= 10
    assert split_words("l’impôt,  c'est-à-dire 5 %") == ["l’impôt,", "c'est-à-dire", "5", "%"]
    assert bare_words("किराया बढ़ा, İYİ!") == ["किराया", "बढ़ा", "iyi"]


def test_questions_and_direction_need_no_language():
    assert all(map(is_question, ["¿Y usted?", "Et vous ? »", "لماذا؟", "为什么？", "Γιατί το 2019;"]))
    assert not any(map(is_question, ["It rose in 2019;", "Why? Because."]))
    assert [direction_of(text) for text in ("قال BBC إن الأسعار ارتفعت", "He said نعم to it", "")] == [
        "rtl",
        "ltr",
        "ltr",
    ]
