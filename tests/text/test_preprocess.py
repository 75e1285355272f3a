import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy.text.posts.preprocess import preprocess


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("@moreno Rents ROSE 40%! #Housing https://t.co/aB3 👍🏽❤️", "rents rose 40 #housing"),
        ("Great:) but :-( and :D <3", "great :) but :-( and :D <3"),
        ("At 10:30, note:Doors (8) close", "at 10 30 note doors 8 close"),
        ("Don’t wait.Go—now &amp; then", "dont wait go now then"),
        ("Write to desk@example.org", "write to desk example org"),
        ("Cafe\u0301 vac\u00adcine", "cafe\u0301 vaccine"),
        ("اللِّقَاحُ آمِنٌ، ٤٠٪؟", "اللِّقَاحُ آمِنٌ ٤٠"),
        ("किराया बढ़ा।", "किराया बढ़ा"),
        ("IŞIK İstanbul'da AŞI oldu", "ışık istanbulda aşı oldu"),
        ("Irak ile ticaret bu sene iki kat daha fazla olacak", "ırak ile ticaret bu sene iki kat daha fazla olacak"),
        ("I met Çağlayangil In İzmir", "i met çağlayangil in izmir"),
        ("IT IS THE BIGGEST IN ŞİŞLİ", "it is the biggest in şişli"),
        ("https://t.co/aB3 @moreno !!!", ""),
    ],
)
def test_cleaning(text, cleaned):
    assert preprocess(text)[0] == cleaned


def test_a_given_language_decides_the_dotless_i():
    assert preprocess("IRMAK I\u0307L İL", "tr") == ("ırmak il il", [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11])
    assert preprocess("IRMAK AŞI", "en")[0] == "irmak aşi"


def test_origins_lead_back_to_the_word_as_written():
    text = "😀 @ada İZMİR'de kira ARTTI!"
    cleaned, origins = preprocess(text)
    start = cleaned.index("arttı")
    assert text[origins[start] : origins[start + 4] + 1] == "ARTTI"
    assert text[origins[0] : origins[6] + 1] == "İZMİR'de"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.text(st.characters(codec=None) | st.sampled_from("Iİ\u0307 :)D@#'"), max_size=40), st.sampled_from([None, "tr"])
)
def test_every_character_comes_from_its_origin(text, language):
    cleaned, origins = preprocess(text, language)
    assert origins == sorted(origins)
    assert cleaned == " ".join(cleaned.split())
    for char, at in zip(cleaned, origins, strict=True):
        assert char in (" ", text[at], text[at].lower()[0]) or (char, text[at]) == ("ı", "I")
