import numpy as np
import pytest

from checkworthy.evaluation.metrics import summarize
from checkworthy.finetune.calibration import calibrate
from checkworthy.runtimes.model import sigmoid


@pytest.mark.parametrize("goal", ["f1", "accuracy", "weighted_f1"])
def test_the_threshold_is_near_the_best_for_its_goal_on_other_rows(goal):
    random = np.random.default_rng(0)
    log_odds = random.normal(-2, 1.5, 20_000)
    labels, outputs = (random.random(20_000) < sigmoid(log_odds)).astype(int), log_odds * 3 + 1
    found = calibrate(outputs[:4000], labels[:4000], goal)
    scores = sigmoid(found.log_odds(outputs[4000:, None]))
    best = max(summarize(labels[4000:], scores, threshold)[goal] for threshold in np.arange(0.1, 0.7, 0.05))
    assert summarize(labels[4000:], scores, found.threshold)[goal] > best - 0.005


def test_a_threshold_for_a_recall_finds_that_share_of_other_rows_claims():
    random = np.random.default_rng(0)
    outputs = random.normal(-2, 1.5, 20_000)
    labels = (random.random(20_000) < sigmoid(outputs)).astype(int)
    found = calibrate(outputs[:4000], labels[:4000], "recall_90")
    scores = sigmoid(found.log_odds(outputs[4000:, None]))
    assert summarize(labels[4000:], scores, found.threshold)["recall"] == pytest.approx(0.9, abs=0.03)
