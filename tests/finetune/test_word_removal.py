import pytest
from support.labelled import sentences

from checkworthy import Detector
from checkworthy.explain.attribution import attribute
from checkworthy.finetune.word_removal import Procedure, remove_words

TEXTS = [*sentences(12).texts, "They spent over $400 billion on it so far, and the deficit has doubled."]


@pytest.fixture(scope="module")
def reducer():
    return Detector.load("bilstm", device="cpu").model


@pytest.mark.parametrize("procedure", [Procedure(), Procedure(recompute=True)], ids=["once", "recomputed"])
def test_what_is_left_is_the_texts_own_words_and_keeps_its_label(reducer, procedure):
    reduced = remove_words(reducer, TEXTS, procedure)
    whole, left = ([score >= 0.5 for score in reducer.probabilities(texts)] for texts in (TEXTS, reduced))
    assert left == whole
    assert set(whole) == {True, False}
    for text, short in zip(TEXTS, reduced, strict=True):
        words = iter(text.split())
        assert all(word in words for word in short.split())
        assert short != text


def test_words_go_by_the_size_of_their_attribution_until_the_next_would_flip_the_label(reducer):
    [reduced] = remove_words(reducer, TEXTS[-1:], Procedure(of_probability=False))
    words = attribute(reducer, TEXTS[-1:])[0].words
    largest = sorted(words, key=lambda word: -abs(word.weight))[: len(reduced.split())]
    assert reduced.split() == [word.text for word in words if word in largest]
    assert reducer.probabilities([" ".join(word.text for word in words if word in largest[:-1])])[0] < 0.5


def test_a_text_without_words_is_empty_and_a_long_one_is_cut_to_the_window(reducer):
    assert remove_words(reducer, ["", "?! —"], Procedure()) == ["", ""]
    assert remove_words(reducer, ["thank you " * 30 + TEXTS[-1]], Procedure()) == [""]
