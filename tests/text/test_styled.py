"""Styled Unicode scores as the plain text does, and offsets stay in the text as it was given."""

import pytest

from checkworthy.text.styled import plain

CLAIM = "Rents rose 40 percent last year."


def restyled(capital, small, zero=0x30):
    starts = ((str.isupper, capital - ord("A")), (str.islower, small - ord("a")), (str.isdigit, zero - ord("0")))
    return "".join(chr(ord(c) + next((shift for test, shift in starts if test(c)), 0)) for c in CLAIM)


STYLED = {
    "mathematical bold": restyled(0x1D400, 0x1D41A, 0x1D7CE),
    "monospace": restyled(0x1D670, 0x1D68A, 0x1D7F6),
    "full width": "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in CLAIM),
    "circled": restyled(0x24B6, 0x24D0),
    "underlined": "".join(c + "\u0332" for c in CLAIM),
    "soft hyphens": CLAIM.replace("percent", "per\u00adcent").replace(" 40", "\u00a040"),
}


@pytest.mark.parametrize("style", STYLED)
def test_a_styled_claim_scores_as_the_plain_one(default_detector, style):
    assert plain(STYLED[style])[0] == CLAIM
    assert default_detector.probabilities([STYLED[style]]) == default_detector.probabilities([CLAIM])


def test_small_capitals_are_letters_and_powers_and_fractions_keep_their_meaning():
    assert plain("ʀᴇɴᴛ ᴜᴘ")[0] == "rent up"
    assert plain("10² m, 1½ times, café")[0] == "10² m, 1½ times, café"


def test_attributions_point_into_the_text_as_given(default_detector):
    text = "The ﬁgure for ﬂats: " + STYLED["mathematical bold"]
    styled, unstyled = default_detector.explain([text, plain(text)[0]], reduce=False)
    assert [text[word.start : word.end] for word in styled.attributions] == text.split()
    weights = [word.weight for word in unstyled.attributions]
    assert [word.weight for word in styled.attributions] == pytest.approx(weights, abs=0.02)
