from dataclasses import replace

import pytest
from support.command import CLAIM, GERMAN

from checkworthy import Detector, InputError, LanguageError, Sentence
from checkworthy.transcripts import parse_transcript

ENGLISH = [CLAIM, "They said that the harbor would be open by now, and it is not."]
SWAHILI = ["Serikali imesema kwamba bei ya chakula imepanda kwa asilimia arobaini katika mwaka uliopita nchini."]


@pytest.fixture(scope="module")
def other():
    """A second real model, which stands in for one of several languages."""
    detector = Detector.load("bilstm", device="cpu")
    detector.info = replace(detector.info, languages=("en", "de", "es"))
    return detector


@pytest.fixture(scope="module")
def both(default_detector, other):
    return Detector.among([default_detector, other])


def test_english_stays_with_the_first_model_and_its_results_gain_no_field(both, default_detector):
    assert both.score(ENGLISH) == default_detector.score(ENGLISH)
    assert not {"language", "model"} & set(both.score(ENGLISH)[0].to_dict())


def test_another_language_goes_whole_to_the_model_that_knows_it(both, other):
    results = both.score(parse_transcript(f"{GERMAN} Ja."))
    assert [result.score for result in results] == other.probabilities([result.text for result in results])
    assert {(result.language, result.model) for result in results} == {("de", None)}


def test_a_run_that_uses_both_names_each_results_model_and_takes_its_threshold(both, default_detector, other):
    plan = both.plan({"a": ENGLISH, "b": [GERMAN]}, recall=0.9)
    assert plan.thresholds == {one.name: one.threshold_for(recall=0.9) for one in (default_detector, other)}
    found = [(result.file, result.model, result.language) for result in both.run(plan)]
    assert found == [("a", "default", None), ("a", "default", None), ("b", "bilstm", "de")]


def test_texts_that_stand_alone_are_routed_one_by_one(both):
    assert [result.model for result in both.score([*ENGLISH, *ENGLISH, GERMAN])] == [*["default"] * 4, "bilstm"]


def test_a_language_that_is_given_overrules_detection(both, default_detector):
    assert both.score([Sentence(0, CLAIM, language="en")], language="Spanish")[0].language == "es"
    assert default_detector.score([GERMAN], language="en")[0].language is None
    with pytest.raises(LanguageError, match="German"):
        default_detector.score(ENGLISH, language="de")
    with pytest.raises(InputError):
        both.score(ENGLISH, language="Elvish")


def test_a_language_that_no_model_knows_is_refused_unless_it_is_a_stray_row(both):
    with pytest.raises(LanguageError, match="Swahili"):
        both.score(SWAHILI)
    assert both.score(SWAHILI, any_language=True)[0].language == "sw"
    assert len(both.score([*ENGLISH * 4, *SWAHILI])) == 9
