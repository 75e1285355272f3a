import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy.artifacts import hub
from checkworthy.same_claim import Judge, Statement, nearest
from checkworthy.same_claim.judge import MULTILINGUAL_BASE

RENTS = "Rents have risen 40 percent since 2019."


def verdict(one, other, language=None):
    return Judge.load([language]).compare([(Statement(one, "A", "", language), Statement(other, "A", "", language))])[0]


@pytest.mark.parametrize(
    ("text", "repeat", "shares", "likely"),
    [
        ("And since 2019, rents are up forty percent.", True, True, True),
        ("Rents have risen 40 percent since 2019, and 900 families were evicted.", False, True, True),
        ("Rents have risen 25 percent since 2019.", False, False, True),
        ("Rents have not risen 40 percent since 2019.", False, False, True),
        ("Forty percent of tenants are behind on the rent.", False, False, False),
    ],
)
def test_a_repeat_a_changed_claim_and_the_same_subject_are_told_apart(text, repeat, shares, likely):
    found = verdict(text, RENTS)
    assert (found.repeat, found.shares_claim, found.likely) == (repeat, shares, likely)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(max_size=60) | st.sampled_from(["", " ", "?!", "a " * 3000, "[SEP] 9" * 200]))
def test_any_text_gets_the_same_verdict_in_any_company(text):
    judge, pair = Judge.load(), (Statement(text), Statement(RENTS))
    (alone,) = judge.compare([pair])
    assert judge.compare([(Statement("The zoo closed."), Statement(RENTS)), pair])[1] == alone
    assert not alone.repeat


def test_a_difference_past_the_encoders_reach_keeps_two_texts_apart():
    opening = f"{RENTS} " * 20
    assert not verdict(f"{opening} The mayor lied.", f"{opening} The zoo closed.").shares_claim


def test_search_by_meaning_needs_no_shared_word():
    judge, texts = Judge.load(), ["The ferry fare has doubled.", "Nurses are leaving our hospitals.", RENTS]
    rows, cosines = nearest(judge.vectors(["health care staff"]), judge.vectors(texts), 5)
    assert (rows[0, 0], rows.shape, cosines[0, 0] > 0.3 > cosines[0, 1]) == (1, (1, 3), True)


def test_without_the_multilingual_encoder_only_the_very_words_are_a_repeat(monkeypatch):
    monkeypatch.setattr(hub, "local_base", lambda *_: None)
    assert verdict("El paro ha subido un 4 %.", "el paro ha subido un 4 %", "es").repeat
    assert not verdict("Y el paro ha subido un 4 %.", "El paro ha subido un 4 %.", "es").repeat


@pytest.mark.system
@pytest.mark.parametrize(
    ("language", "claim", "again", "opposite"),
    [
        (
            "es",
            "El alquiler ha subido un 40 %.",
            "Mire, el alquiler ha subido un cuarenta por ciento.",
            "El alquiler nunca ha subido un 40 %.",
        ),
        (
            "de",
            "Die Mieten sind um 40 Prozent gestiegen.",
            "Ja, die Mieten stiegen um vierzig Prozent.",
            "Die Mieten sind um 40 Prozent gesunken.",
        ),
        (
            "fr",
            "Les loyers ont augmenté de 40 %.",
            "Et les loyers ont augmenté de quarante pour cent.",
            "Les loyers n'ont pas augmenté de 40 %.",
        ),
        (
            "es",
            "El paro ha subido en la capital.",
            "Y el paro ha subido en la capital.",
            "El paro subirá en la capital.",
        ),
        ("tr", "Kiralar yüzde 40 arttı.", "Ve kiralar yüzde kırk arttı.", "Kiralar yüzde 40 artmadı."),
        ("pl", "Czynsze wzrosły o 40%.", "czynsze wzrosły o 40%", "Czynsze nie wzrosły o 40%."),
    ],
)
def test_in_other_languages_a_repeat_is_folded_and_its_opposite_is_not(language, claim, again, opposite):
    hub.base_folder(*MULTILINGUAL_BASE)
    assert verdict(again, claim, language).repeat
    assert not verdict(opposite, claim, language).shares_claim
