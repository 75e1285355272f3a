import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy.errors import LanguageError
from checkworthy.text.language import check_language

TWEETS = ("ar", "bg", "nl", "en", "es", "tr")
ENGLISH = "The council spent twice as much on roads last year."
FOREIGN = {
    "Turkish": "Kiralar 2019 yılından beri yüzde 40 arttı.",
    "Arabic": "ارتفعت الإيجارات بنسبة 40 في المئة منذ عام 2019.",
    "Bulgarian": "Наемите са се повишили с 40 процента от 2019 година.",
    "Dutch": "De huren zijn sinds 2019 met veertig procent gestegen.",
    "Spanish": "Los alquileres han subido un 40 por ciento desde 2019.",
}
TURKISH = FOREIGN["Turkish"]


@pytest.mark.parametrize(("name", "text"), FOREIGN.items())
def test_one_plainly_foreign_sentence_is_refused_with_a_way_on(name, text):
    with pytest.raises(
        LanguageError,
        match=rf"like {name}.*'default'.*use the model 'multilingual'.*--any-language.*any_language",
    ):
        check_language([text], ["en"], "default")
    check_language([text], TWEETS, "tweets-claim")
    check_language([text], [], "mine")


@pytest.mark.parametrize(
    "texts",
    [
        ["Merhaba.", "Hoş geldiniz.", "Çok sağ olun.", "Buyurun lütfen.", "Kiralar arttı.", "Evet, doğru."],
        ["KİRALAR SON ÜÇ YILDA YÜZDE KIRK ORANINDA ARTTI VE ARTMAYA DEVAM EDİYOR"],
        ["kiralar son uc yilda yuzde kirk oraninda artti ve artmaya devam ediyor"],
        [f"@moreno {TURKISH} https://example.org/the/news #and \x00\ud800"],
        ["Bugün hava çok güzel."],
        [ENGLISH] + [TURKISH] * 500,
        [f"{ENGLISH} " + f"{TURKISH} " * 500],
    ],
)
def test_turkish_is_refused_however_it_is_written(texts):
    with pytest.raises(LanguageError, match="Turkish"):
        check_language(texts, ["en"], "default")


@pytest.mark.parametrize(
    "texts",
    [
        [],
        ["", " "],
        ["OK."],
        ["40% 2019 $3,000,000 12:30"],
        ["Unemployment doubled under Moreno."],
        ["ok go ahead go ahead"],
        ["JOBLESS RATE HITS RECORD HIGH IN ISTANBUL"],
        ["Ayşe Karaoğlanoğlu, Şükrü Çağlayangil, Gökçe Yıldırımtürk"],
        ["AYŞE KARAOĞLANOĞLU"],
        ["Çağlayangil met Yıldırımtürk in Diyarbakır."],
        [f"The minister said “{TURKISH}”"],
        [f"He wrote: {FOREIGN['Arabic']}"],
        ["Hasta la vista, baby."],
        ["çağlayangil met karaoğlanoğlu in diyarbakır"],
        ["AYŞE KARAOĞLANOĞLU, ŞÜKRÜ ÇAĞLAYANGİL, GÖKÇE YILDIRIMTÜRK"],
        ["Moreno raised asgari ücret ödemesi twice."],
        ["Good evening, iyi akşamlar arkadaşlar."],
        ["My name is محمد عبد الرحمن الخطيب"],
        ["It is a fait accompli, raison d'être, déjà vu."],
        ["#kiralararttı #zamlargerialınsın @belediyebaşkanı https://example.org/kiralar-yüzde-kırk-arttı"],
        ["Xi Jinping (习近平) visits Paris"],
        ["Beijing slogan: 共同富裕"],
        ["#武汉肺炎 #新冠肺炎 Wuhan lockdown ends"],
        ["Kyiv crowd chants Слава Україні outside parliament"],
        [ENGLISH, TURKISH] * 200,
        [ENGLISH] * 9 + [FOREIGN["Arabic"]],
    ],
)
def test_short_or_mixed_english_is_never_refused(texts):
    assert check_language(texts, ["en"], "default") is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Japanese", "家賃は2019年から40%上がりました。"),
        ("Japanese", "ＧＤＰは２０１９年から４割も減った。"),
        ("Japanese", "Moreno市長は家賃が40%上がったと述べた。"),
        ("Chinese", "物价涨了5%。"),
        ("Chinese", "自2019年以來，房租上漲了40%。"),
        ("Chinese", "去年GDP增长了5.2%，COVID-19病例减少了一半。"),
        ("Chinese", "#房价#房租自2019年以来上涨了40%"),
        ("Chinese", "https://example.org/a房租自2019年以来上涨了40%"),
        ("Korean", "임대료가 2019년부터 40% 올랐다."),
        ("Thai", "ค่าเช่าเพิ่มขึ้น40%ตั้งแต่ปี2019"),
    ],
)
@pytest.mark.parametrize("languages", [["en"], TWEETS], ids=["English", "six"])
def test_a_number_name_or_link_does_not_hide_a_sentence_written_without_spaces(name, text, languages):
    with pytest.raises(LanguageError, match=f"like {name},"):
        check_language([text], languages, "mine")


def test_the_multilingual_model_is_not_sent_to_itself():
    with pytest.raises(LanguageError, match="Japanese") as refusal:
        check_language(["家賃は二〇一九年からおよそ四割も上がりました。"], TWEETS, "multilingual")
    assert "use the model" not in str(refusal.value)


def test_a_turkish_model_refuses_english():
    with pytest.raises(LanguageError, match="like English"):
        check_language([ENGLISH], ["tr"], "mine")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text(st.characters(codec=None), max_size=80), max_size=3))
def test_any_text_passes_or_gets_the_language_error(texts):
    try:
        check_language(texts, ["en"], "default")
    except LanguageError as error:
        assert "--any-language" in str(error)


def test_a_language_that_the_user_named_is_not_detected_again():
    check_language([TURKISH], ["en"], "default", known="en")
    with pytest.raises(LanguageError, match="German"):
        check_language([ENGLISH], ["en"], "default", known="de")
