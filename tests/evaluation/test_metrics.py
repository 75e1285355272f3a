import numpy as np
import pytest
from sklearn import metrics

from checkworthy.errors import InputError
from checkworthy.evaluation.metrics import intervals, mean_average_precision, summarize, summarize_resamples


def sample(rows, seed=0):
    random = np.random.default_rng(seed)
    scores = random.random(rows).round(1)
    return (random.random(rows) < scores).astype(int), scores


def test_figures_match_a_case_worked_by_hand():
    assert summarize([1, 0, 1, 1, 0], [0.95, 0.85, 0.5, 0.15, 0.15], 0.5) == pytest.approx(
        {
            "f1": 2 / 3,
            "precision": 2 / 3,
            "recall": 2 / 3,
            "average_precision": (1 + 2 / 3 + 3 / 5) / 3,
            "accuracy": 3 / 5,
            "weighted_f1": (3 * 2 / 3 + 2 * 1 / 2) / 5,
            "calibration_error": (0.05 + 0.85 + 0.5 + 0.7) / 5,
            "brier": (0.05**2 + 0.85**2 + 0.5**2 + 0.85**2 + 0.15**2) / 5,
        }
    )


def test_saying_no_to_everything_has_a_flattering_weighted_f1():
    figures = summarize([1] * 9 + [0] * 91, [0.0] * 100, 0.5)
    assert figures["f1"] == figures["precision"] == 0
    assert figures["weighted_f1"] == pytest.approx(0.867, abs=0.001)


@pytest.mark.parametrize("rows", [3, 80])
def test_each_resample_gets_the_figures_of_scikit_learn(rows):
    labels, scores = sample(rows)
    order = np.argsort(-scores)
    labels, scores = labels[order], scores[order]
    counts = np.random.default_rng(1).multinomial(rows, [1 / rows] * rows, size=12)
    together = summarize_resamples(labels, scores, 0.5, counts.astype(float))
    for i, count in enumerate(counts):
        truth, drawn = labels.repeat(count), scores.repeat(count)
        expected = summarize(truth, drawn, 0.5) | {
            "f1": metrics.f1_score(truth, drawn >= 0.5, zero_division=0),
            "precision": metrics.precision_score(truth, drawn >= 0.5, zero_division=0),
            "recall": metrics.recall_score(truth, drawn >= 0.5, zero_division=0),
            "average_precision": metrics.average_precision_score(truth, drawn) if truth.any() else 0,
            "accuracy": metrics.accuracy_score(truth, drawn >= 0.5),
            "weighted_f1": metrics.f1_score(truth, drawn >= 0.5, average="weighted", zero_division=0),
            "brier": metrics.brier_score_loss(truth, drawn, pos_label=1),
        }
        assert {name: values[i] for name, values in together.items()} == pytest.approx(expected)


def test_intervals_are_seeded_and_as_wide_as_theory_says():
    labels, scores = sample(2000)
    bounds, figures = intervals(labels, scores, 0.5), summarize(labels, scores, 0.5)
    assert bounds == intervals(labels, scores, 0.5) != intervals(labels, scores, 0.5, seed=1)
    assert all(bounds[name][0] <= figures[name] <= bounds[name][1] for name in figures)
    low, high = bounds["accuracy"]
    assert high - low == pytest.approx(
        2 * 1.96 * (figures["accuracy"] * (1 - figures["accuracy"]) / 2000) ** 0.5, rel=0.1
    )


@pytest.mark.parametrize(("labels", "scores"), [([], []), ([1, 0], [0.5]), ([2, 0], [0.5, 0.5]), ([1], [float("nan")])])
def test_unusable_input_is_refused(labels, scores):
    with pytest.raises(InputError):
        summarize(labels, scores, 0.5)


def test_mean_average_precision_takes_any_ranking_and_agrees_with_scikit_learn():
    transcripts = [([1, 0, 1, 0], [7, 7, -2.5, -3]), ([0, 1], [0.9, 0.1])]
    expected = np.mean([metrics.average_precision_score(*one) for one in transcripts])
    assert mean_average_precision(transcripts) == pytest.approx(expected)
