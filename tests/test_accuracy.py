"""A shipped model whose accuracy collapses fails here. The sentences are the project's own, and none was trained on."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from checkworthy import Detector
from checkworthy.results import KINDS
from training.data import desk_labels

WRITTEN = desk_labels.rows("written", "held-out")
CLAIMS = [text for text, claim in zip(WRITTEN.texts, WRITTEN.labels, strict=True) if claim]
SPOKEN_CLAIMS = [
    "Violent crime is down 18 percent since we opened the new stations.",
    "She voted three times to cut the pensions of firefighters.",
    "We lost 40,000 factory jobs in the four years that he was governor.",
    "This state now has the highest electricity prices in the country.",
    "The deficit has doubled since they took office.",
    "One child in five here went to bed hungry last winter.",
    "His own budget took $2 billion out of the schools.",
    "Hospital admissions fell by half after the vaccine came in.",
]
TALK = [
    "Thank you all so much for coming out tonight.",
    "I believe that our best days are ahead of us.",
    "Let me finish, please.",
    "What would you say to those families?",
    "We have to do better, and we will.",
    "That is just not who we are.",
    "I love this country with all my heart.",
    "Senator, your response.",
]
NEEDS_HUB = pytest.mark.system


@pytest.fixture(scope="module", params=["default", pytest.param("accurate", marks=NEEDS_HUB)])
def detector(request):
    return Detector.load(request.param, device="cpu")


@pytest.fixture(scope="module")
def flagged(detector):
    return np.array([result.flagged for result in detector.score(WRITTEN.texts, any_language=True)])


def test_claims_on_any_subject_are_flagged(flagged):
    assert flagged[WRITTEN.labels == 1].mean() >= 0.9


def test_at_most_a_tenth_of_the_look_alikes_are_flagged(flagged):
    assert flagged[WRITTEN.labels == 0].mean() <= 0.1


def test_short_claims_without_a_figure_are_flagged_and_a_table_row_is_not(detector):
    texts = ["Vaccines cause autism.", "Ivermectin cures COVID.", "Obama was born in Kenya.", "| 2018 | 4.2% | 1,200 |"]
    assert [result.flagged for result in detector.score(texts)] == [True, True, True, False]


def test_a_claim_scores_the_same_in_any_currency(detector):
    results = detector.score([f"The minimum wage is {sign}11 an hour." for sign in "$£€¥₹"])
    assert {(result.score, result.flagged) for result in results} == {(results[0].score, True)}


def test_kinds_and_context_are_told_apart(detector):
    kinds = [KINDS[place] for place in WRITTEN.targets[WRITTEN.labels == 1, 4:].argmax(axis=1)]
    assert np.mean([found.kind == kind for found, kind in zip(detector.assess(CLAIMS), kinds, strict=True)]) >= 0.6
    bare, whole = detector.assess(["It costs $740 billion.", "The defence budget costs $740 billion a year."])
    assert (bare.needs_context, whole.needs_context) == (True, False)


@pytest.fixture(scope="module")
def in_eighteen_languages():
    written = desk_labels.rows("languages/written", "held-out")
    detector = Detector.load("multilingual", device="cpu")
    scores = np.array(detector.probabilities(written.texts))
    return written.labels, scores, scores >= detector.threshold


@NEEDS_HUB
def test_claims_are_flagged_and_rank_above_their_look_alikes_in_eighteen_languages(in_eighteen_languages):
    labels, scores, flagged = in_eighteen_languages
    assert flagged[labels == 1].mean() >= 0.9
    assert roc_auc_score(labels, scores) >= 0.97


@NEEDS_HUB
@pytest.mark.xfail(strict=True, reason="The threshold that finds 85% of spoken claims flags 15% of these.")
def test_at_most_a_tenth_of_the_look_alikes_are_flagged_in_eighteen_languages(in_eighteen_languages):
    labels, _, flagged = in_eighteen_languages
    assert flagged[labels == 0].mean() <= 0.1


@pytest.mark.parametrize(
    "name",
    [
        "default",
        "bilstm",
        *(
            pytest.param(name, marks=NEEDS_HUB)
            for name in ("accurate", "bert-reduced", "tweets-checkworthy", "tweets-claim", "tweets-english-claim")
        ),
    ],
)
def test_claims_rank_above_talk(name):
    scores = Detector.load(name, device="cpu").probabilities(SPOKEN_CLAIMS + TALK)
    assert roc_auc_score([1] * len(SPOKEN_CLAIMS) + [0] * len(TALK), scores) >= 0.9
