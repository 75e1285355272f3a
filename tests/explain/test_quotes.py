import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy.explain.quotes import quote

TRIMMED = {
    "And look, it cost $410 million, and I am proud of it.": "it cost $410 million, and I am proud of it.",
    "Well, Mr. Speaker, the fact is that rents rose 40 percent since 2019.": "rents rose 40 percent since 2019.",
    "But let me be clear: there are not 20,000 jobs going, by the way.": "there are not 20,000 jobs going",
    "The mayor — the mayor cut 300 teachers last year.": "the mayor cut 300 teachers last year.",
    "You know, I’ll tell you, he voted to cut $6 million.": "he voted to cut $6 million.",
    "Well, no, we did not cut 300 teachers.": "no, we did not cut 300 teachers.",
    "Not -- not one of the 300 teachers was fired.": "not one of the 300 teachers was fired.",
}
WHOLE = [
    "No, we cut 300 teachers last year.",
    "Yes, we cut 300 teachers last year.",
    "On the contrary, we hired 300 teachers.",
    "I love this city, and we have added 12,000 jobs in four years.",
    "The problem with this, Priya, is that's what we did 10 years ago.",
    "It is not true that rents rose 40 percent, and the city did nothing.",
    "Here is a myth: we lost 300 teachers last year.",
    "Let's say that rents rose 40 percent since 2019.",
    "I will say that the rate has fallen 20 percent when I see the figures.",
    "I would say that crime fell 20 percent.",
    "I think rents rose 40 percent since 2019.",
    "I know that man who cut 300 teachers.",
    "So, rents rose 40 percent since 2019?",
    "And apparently, we added 12,000 jobs.",
    "The truth is out there for 300 teachers to see.",
    "The truth is the first casualty of this war.",
    "So many of the 300 teachers have left the city.",
    "But for the bond, we would have lost 300 teachers.",
    "Second, third and fourth graders lost 300 teachers.",
    "And that is it.",
]


@pytest.mark.parametrize(("sentence", "expected"), TRIMMED.items())
def test_empty_words_and_frames_at_the_edges_go(sentence, expected):
    assert quote(sentence).text == expected


@pytest.mark.parametrize("sentence", WHOLE)
def test_words_that_answer_hedge_or_belong_to_the_claim_stay(sentence):
    assert quote(sentence).text == sentence


def test_another_language_is_never_trimmed_by_english_words():
    sentence = "Also, plus de 300 Lehrer wurden entlassen."
    assert quote(sentence, "sv").text == sentence != quote(sentence).text


WORDS = st.sampled_from([word for sentence in (*TRIMMED, *WHOLE) for word in sentence.split()] + ["", "\n", ",", "--"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(WORDS, max_size=40).map(" ".join) | st.text(max_size=40))
def test_a_quote_is_a_stretch_of_its_text_with_every_digit(text):
    found = quote(text)
    assert found.text == text[found.start : found.end]
    assert bool(found.text.strip()) == bool(text.strip())
    assert set(filter(str.isdecimal, text)) <= set(found.text)


def test_a_described_language_loses_a_form_of_address_and_never_its_no():
    claim = "los alquileres no han subido un 40 %."
    assert quote(f"Señorías, {claim}", "es").text == claim
    assert quote(f"No, {claim}", "es").text == f"No, {claim}"
