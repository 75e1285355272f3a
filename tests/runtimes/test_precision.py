"""Torch's other arithmetics against the CPU's scores: half precision, as in training, and a GPU where there is one."""

from copy import deepcopy

import numpy as np
import pytest
import torch
from support.labelled import sentences

from checkworthy import Detector
from checkworthy.runtimes.model import Model
from checkworthy.runtimes.torch.runtime import TorchRuntime

TEXTS = [*sentences(9).texts, "My opponent said that he would look into it.", "Thanks."]
GPU = pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))


@pytest.fixture(params=["cpu", GPU])
def halved(request, offline_detector):
    if request.param == "cuda":
        return Detector.load(offline_detector.name, device="cuda")
    model = offline_detector.model
    if model.manifest.network.architecture == "bilstm" and not torch.ops.mkldnn._is_mkldnn_fp16_supported():
        pytest.skip("this processor has no half-precision LSTM")
    return Detector(
        Model(model.manifest, model.encoding, lambda: TorchRuntime(model.torch.network, "cpu", torch.float16))
    )


def test_scores_agree(halved, offline_detector):
    assert halved.probabilities(TEXTS) == pytest.approx(offline_detector.probabilities(TEXTS), abs=0.02)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_on_a_gpu_a_score_does_not_depend_on_its_batch(offline_detector):
    detector = Detector.load(offline_detector.name, device="cuda")
    alone = [detector.probabilities([text])[0] for text in TEXTS]
    assert detector.probabilities(TEXTS) == pytest.approx(alone, abs=1e-5)


def test_a_network_tuned_for_gradients_gives_the_same_outputs_and_gradients(offline_detector):
    model = offline_detector.model
    tuned = deepcopy(model.torch.network)
    tuned.tune_for_gradients()
    ids, mask, features = model.torch.tensors(model.encoding.windows(TEXTS))
    assert not mask.all()

    def outputs_and_gradients(network):
        embeddings = network.embed(ids).requires_grad_()
        outputs = network(embeddings, mask, features)
        return outputs, *torch.autograd.grad(outputs[:, 0].sum(), embeddings)

    torch.testing.assert_close(*map(outputs_and_gradients, (tuned, model.torch.network)), atol=1e-3, rtol=1e-3)


def test_attributions_agree(halved, offline_detector):
    for half, full in zip(*(d.explain(TEXTS[:1], reduce=False) for d in (halved, offline_detector)), strict=True):
        weights = [[word.weight for word in result.attributions] for result in (half, full)]
        assert np.corrcoef(weights)[0, 1] > 0.98
        assert half.completeness_error < 0.05
