from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from captum.attr import IntegratedGradients
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy import Detector
from checkworthy.explain.attribution import attribute
from checkworthy.languages import split_words

CLAIM = "Well, you know, unemployment has fallen by 40 percent since 2019."
TEXTS = [CLAIM, "My opponent voted against the school budget three times.", "I hope we can all work together."]
FILLER = "Thank you so much, and let me say how glad I am to be here with all of you tonight. "


def reduced_one_word_at_a_time(detector, result):
    """Section 3 of Sheikhi et al., written plainly."""
    kept = list(result.attributions)
    for word in sorted(kept, key=lambda word: word.weight if result.flagged else -word.weight):
        shorter = [other for other in kept if other is not word]
        if detector.score([" ".join(other.text for other in shorter)])[0].flagged != result.flagged:
            break
        kept = shorter
    return " ".join(word.text for word in kept)


def test_weights_match_a_fine_integration_from_a_zero_baseline(offline_detector):
    model, text = offline_detector.model, "taxes went up 40 percent"
    window = model.encoding.windows([text], origins=True)[0]
    ids, mask, features = model.torch.tensors([window])
    embeddings, words = model.torch.network.embed(ids), torch.tensor(window.origins) >= 0
    method = IntegratedGradients(lambda *inputs: model.torch.forward(*inputs)[:, 0] * model.manifest.calibration.scale)
    fine = method.attribute(
        embeddings, embeddings * ~words[:, None], additional_forward_args=(mask, features), n_steps=100
    )
    expected = fine.sum(-1)[0, words]
    weights = [word.weight for word in offline_detector.explain([text])[0].attributions]
    assert weights == pytest.approx(expected.tolist(), abs=0.1 * expected.abs().max().item())


def test_the_figures_carry_the_claim_and_the_error_is_small(offline_detector):
    results = offline_detector.explain(TEXTS)
    assert max(results[0].attributions, key=lambda word: word.weight).start >= CLAIM.index("unemployment")
    assert all(result.completeness_error < 0.05 for result in results)


def test_batched_reduction_is_the_plain_algorithm(offline_detector):
    for result in offline_detector.explain(TEXTS):
        assert result.reduced.text == reduced_one_word_at_a_time(offline_detector, result)
        assert result.reduced.score == pytest.approx(offline_detector.probabilities([result.reduced.text])[0], abs=1e-4)


def test_a_text_that_reduces_to_nothing_says_so(default_detector):
    for result in default_detector.explain(["Thank you.", " "]):
        assert result.to_dict()["reduced"] == {"text": "", "spans": [], "score": 0.0, "empty": True}
    assert not default_detector.explain([CLAIM])[0].reduced.empty


def test_a_long_passage_is_explained_where_its_claim_is(default_detector):
    text = FILLER * 30 + CLAIM
    [result] = default_detector.explain([text])
    assert [word.text for word in result.attributions] == split_words(text)
    assert "".join(word.text for word in result.attributions) == "".join(text.split())
    assert max(result.attributions, key=lambda word: word.weight).start >= len(FILLER) * 30
    assert result.reduced.spans[-1][0] >= len(FILLER) * 30
    assert result.reduced.score >= default_detector.threshold


def test_one_model_reduces_and_another_scores(default_detector):
    reducer = Detector.load("bilstm")
    [result] = default_detector.explain([CLAIM], reducer=reducer)
    assert result.reduced.spans == reducer.explain([CLAIM])[0].reduced.spans
    assert [result.score, result.reduced.score] == pytest.approx(
        default_detector.probabilities([CLAIM, result.reduced.text]), abs=1e-4
    )


def test_threads_do_not_mix_their_explanations(default_detector):
    alone = [default_detector.explain([text]) for text in TEXTS]
    with ThreadPoolExecutor(3) as threads:
        together = list(threads.map(lambda text: default_detector.explain([text]), TEXTS))
    for [one], [other] in zip(alone, together, strict=True):
        assert [word.weight for word in other.attributions] == pytest.approx(
            [word.weight for word in one.attributions], abs=1e-3
        )


PIECES = [
    "Café",
    "e\u0301te\u0301",
    "👩‍👩‍👧",
    "$1.5",
    "İstanbul",
    "40%",
    "—",
    "税",
    " ",
    "  ",
    "\n",
    "\u00a0",
    "\x00",
    "rose",
]


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_every_offset_slices_back_to_its_word(offline_detector, text):
    [result] = offline_detector.explain([text], any_language=True)
    assert [text[word.start : word.end] for word in result.attributions] == split_words(text)
    assert "".join(word.text for word in result.attributions) == "".join(text.split())
    assert " ".join(text[start:end] for start, end in result.reduced.spans) == result.reduced.text


@pytest.mark.parametrize("before", ["Thank you ", ""])
def test_words_that_the_network_cannot_see_go_in_one_step(default_detector, before):
    text = before + "\u200b " * 9990
    [attributed] = attribute(default_detector.model, [text])
    assert len(attributed.words) == len(text.split())
    assert len(attributed.deciding) <= 2
    assert default_detector.explain([text])[0].reduced.empty
