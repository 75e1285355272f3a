"""The shipped adapter over its real base."""

import pytest

from checkworthy import Detector
from checkworthy.models.model import Model

pytestmark = pytest.mark.system
TEXTS = ["Unemployment has fallen by 40 percent since 2019.", "Thank you all for coming."]


def test_bert_reduced_scores_alike_in_both_runtimes_and_explains():
    detector = Detector.load("bert-reduced", device="cpu")
    claim, greeting = detector.analyze(TEXTS, explain=True)
    assert (claim.flagged, greeting.flagged) == (True, False)
    assert claim.completeness_error < 0.05
    assert claim.reduced.score >= detector.threshold
    model = detector.model
    in_torch = Model(model.manifest, model.encoding, lambda: model.torch)
    assert in_torch.probabilities(TEXTS) == pytest.approx([claim.score, greeting.score], abs=1e-3)
