"""The early exit and the prefilter: the obvious is answered cheaply, and a claim gets the full answer."""

from dataclasses import replace

import numpy as np
import pytest
from support.labelled import sentences, small_recipe, tiny_encoder

from checkworthy import Detector, ModelError
from checkworthy.artifacts import registry
from checkworthy.artifacts.manifest import Prefilter
from checkworthy.finetune.export import export
from checkworthy.finetune.trainer import Trainer, run_key
from checkworthy.runtimes.early_exit import completed
from checkworthy.runtimes.model import Model

ROWS = sentences(200)


def opened(artifact, **changes):
    return Model.open(replace(artifact, manifest=artifact.manifest.model_copy(update=changes)), "cpu", 1)


def test_the_cheap_answer_gives_way_without_a_jump_and_the_dismissed_are_not_computed():
    early, asked = np.array([[-3.0, 1], [0, 1], [0.001, 1], [0.5, 1], [4, 1]]), []

    def full(rows):
        asked.extend(rows)
        return np.full((len(rows), 2), 9.0)

    assert completed(early, 0.5, full)[:, 1] == pytest.approx([1, 1, 1.008, 5, 9])
    assert asked == [2, 3, 4]


def test_an_exit_learns_with_its_network_and_answers_for_the_obvious_in_both_runtimes(tmp_path):
    network = {"exit_layer": 1, "exit_below": 0.3, "arithmetic": "int8"}
    recipe = small_recipe("encoder", tiny_encoder(tmp_path / "base", layers=3), network=network, fit={"epochs": 6})
    export(Trainer("cpu").train(recipe, ROWS), recipe, sentences(60, seed=1), tmp_path / "model")
    artifact = registry.find(tmp_path / "model")
    model = opened(artifact)
    whole = opened(artifact, network=artifact.manifest.network.model_copy(update={"exit_below": None}))
    outputs = model.raw_outputs(ROWS.texts)
    changed = np.abs(outputs - whole.raw_outputs(ROWS.texts))[:, 0] > 1e-4
    assert changed[ROWS.labels == 0].mean() > 0.9
    assert changed[ROWS.labels == 1].mean() < 0.1
    assert outputs == pytest.approx(model.in_torch().raw_outputs(ROWS.texts), abs=0.1)


def test_a_prefilter_answers_for_a_greeting_and_the_model_for_a_claim(default_detector):
    artifact, texts = registry.find("default"), ["Thank you very much.", "Rents rose 40 percent last year."]
    whole = artifact.manifest.network.model_copy(update={"exit_below": None})
    own = opened(artifact, network=whole).probabilities(texts)
    prefiltered = opened(artifact, network=whole, prefilter=Prefilter(model="default", below=0.1)).probabilities(texts)
    assert prefiltered[0] == default_detector.probabilities(texts)[0] != own[0]
    assert prefiltered[1] == pytest.approx(own[1], abs=1e-5)


def test_a_prefilter_with_other_outputs_is_refused():
    with pytest.raises(ModelError, match="outputs of its prefilter"):
        opened(registry.find("bilstm"), prefilter=Prefilter(model="default", below=0.1))


def test_an_export_setting_changes_the_run_key_and_the_cards_words_do_not():
    recipe = small_recipe("textcnn")
    assert run_key(recipe, ROWS) == run_key(recipe.changed(export={"limits": "English only."}), ROWS)
    assert run_key(recipe, ROWS) != run_key(recipe.changed(export={"storage": "int8"}), ROWS)


@pytest.mark.system
def test_accurate_is_prefiltered_and_a_score_is_the_same_alone():
    accurate, texts = Detector.load("accurate", device="cpu"), ROWS.texts[:12]
    assert accurate.model.prefilter is not None
    assert accurate.probabilities(texts) == [accurate.probabilities([text])[0] for text in texts]
