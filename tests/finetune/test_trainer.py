"""Every architecture and text option is trained, saved, loaded, scored and explained by the same code."""

import numpy as np
import pytest
import torch
from sklearn.metrics import average_precision_score
from support.labelled import sentences, small_recipe, tiny_encoder

from checkworthy import Detector, InputError, ModelError
from checkworthy.finetune import loop, vocabulary_steps
from checkworthy.finetune.calibration import calibrate
from checkworthy.finetune.cross_fit import cross_fit, fill_empty
from checkworthy.finetune.export import export
from checkworthy.finetune.half_precision import frozen_in_half
from checkworthy.finetune.narrowing import narrow
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer

ALL = sentences(150)
ROWS, HELD_OUT, TEST = ALL.take(range(96)), ALL.take(range(96, 126)), ALL.take(range(126, 150))
TWEET = "@mayor İZMİR: rents ROSE 40% 😷 https://t.co/abc #housing"
LORA = {"lora": {"rank": 4}}
KINDS = {
    "textcnn": ("textcnn", None, {}),
    "bilstm": ("bilstm", None, {}),
    "bert": ("encoder", "bert", {}),
    "bert adapter": ("encoder", "bert", {"network": LORA}),
    "roberta adapter": ("encoder", "roberta", {"network": LORA}),
    "xlm-r, preprocessed": ("encoder", "xlm-roberta", {"text": {"preprocess": True}, "network": {"pooling": "mean"}}),
    "electra, categories": ("encoder", "electra", {"text": {"preprocess": True, "categories": True}}),
    "bert, narrowed, in int8": ("encoder", "bert", {"network": {"arithmetic": "int8"}, "fit": {"feed_forward": 24}}),
    "roberta adapter, in int8": ("encoder", "roberta", {"network": LORA | {"arithmetic": "int8"}}),
    "xlm-r adapter, mean, in int8": (
        "encoder",
        "xlm-roberta",
        {"network": LORA | {"arithmetic": "int8", "pooling": "mean"}},
    ),
    "convbert": ("encoder", "convbert", {}),
    "fusion": ("fusion", "bert", {"text": {"features": "basic9"}}),
    "bigru": ("bigru", "bert", {"text": {"features": "basic6"}}),
}


def built(recipe, folder):
    export(Trainer("cpu").train(recipe, ROWS, HELD_OUT), recipe, HELD_OUT, folder)
    return Detector.load(folder, device="cpu")


@pytest.mark.parametrize("kind", KINDS)
def test_train_save_load_score_explain(tmp_path, kind):
    architecture, model_type, changes = KINDS[kind]
    base = model_type and tiny_encoder(tmp_path / "base", model_type)
    detector = built(small_recipe(architecture, base, **changes), tmp_path / "model")
    assert average_precision_score(TEST.labels, detector.probabilities(TEST.texts)) > 0.9

    texts = [*TEST.texts[:3], "rose", "!", TWEET]
    scores, model = detector.probabilities(texts), detector.model
    assert scores == pytest.approx([detector.probabilities([text])[0] for text in texts], abs=1e-4)
    assert scores == pytest.approx(
        model.in_torch().probabilities(texts),
        abs=0.02 if "int8" in kind else 1e-3,
    )

    [result] = detector.explain([TWEET], any_language=True)
    weights = {word.text: word.weight for word in result.attributions}
    assert list(weights) == TWEET.split()
    assert weights["ROSE"] != 0
    assert result.completeness_error < 0.05
    if model.manifest.text.preprocess:
        assert weights["@mayor"] == weights["https://t.co/abc"] == 0


def test_adapters_hold_their_base_once_and_say_how_to_get_it(tmp_path, monkeypatch):
    recipe = small_recipe(
        "encoder", tiny_encoder(tmp_path / "base"), network=LORA | {"pooling": "mean"}, fit={"epochs": 1}
    )
    first = built(recipe, tmp_path / "first")
    before = first.probabilities(TEST.texts)
    second = built(recipe.changed(fit={"seed": 1}), tmp_path / "second")
    tables = [detector.model.torch.network.encoder.get_input_embeddings().weight for detector in (first, second)]
    assert tables[0] is tables[1]
    assert first.probabilities(TEST.texts) == before != second.probabilities(TEST.texts)

    (tmp_path / "bases").mkdir()
    (tmp_path / "base").rename(tmp_path / "bases" / "base")
    with pytest.raises(ModelError, match=r"hf download .* CHECKWORTHY_BASE_MODELS"):
        Detector.load(tmp_path / "first")
    monkeypatch.setenv("CHECKWORTHY_BASE_MODELS", str(tmp_path / "bases"))
    assert Detector.load(tmp_path / "first", device="cpu").probabilities(TEST.texts) == before


def test_frozen_layers_held_in_bfloat16_give_the_same_outputs_and_come_back_whole(tmp_path):
    model = Trainer("cpu").new_model(small_recipe("encoder", tiny_encoder(tmp_path / "base"), network=LORA), ROWS)
    runtime, windows = model.torch, model.encoding.windows(TEST.texts)
    runtime.half = torch.bfloat16
    before, parameters = runtime.outputs(windows), list(runtime.network.parameters())
    with frozen_in_half(runtime):
        assert torch.bfloat16 in {parameter.dtype for parameter in runtime.network.parameters()}
        assert runtime.outputs(windows).tolist() == before.tolist()
    assert all(now is then for now, then in zip(runtime.network.parameters(), parameters, strict=True))


@pytest.mark.parametrize("keep", ["last", "best", "average"])
def test_a_resumed_run_ends_with_the_same_weights(tmp_path, monkeypatch, keep):
    recipe = small_recipe("textcnn", fit={"keep": keep, "warmup": 0.1})
    whole = Trainer("cpu").train(recipe, ROWS, HELD_OUT).torch.network.state_dict()
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    steps = []

    def stop_once(stage, step, total):
        steps.append(step)
        if len(steps) == 15:
            raise KeyboardInterrupt

    trainer = Trainer("cpu", tmp_path, stop_once)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(recipe, ROWS, HELD_OUT)
    resumed = trainer.train(recipe, ROWS, HELD_OUT).torch.network.state_dict()
    assert steps == list(range(1, 25))
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    assert not list(tmp_path.iterdir())


def test_averaged_weights_are_the_mean_of_the_last_third_of_the_steps():
    recipe, seen = small_recipe("textcnn", fit={"keep": "average"}), []
    model = Trainer("cpu").new_model(recipe, ROWS)
    weight = model.torch.network.head.weight
    Trainer("cpu", progress=lambda *_: seen.append(weight.detach().clone())).train(recipe, ROWS, start=model)
    torch.testing.assert_close(weight.detach(), torch.stack(seen[16:]).mean(0))


def test_narrowing_drops_the_units_that_do_nothing(tmp_path):
    model = Trainer("cpu").new_model(small_recipe("encoder", tiny_encoder(tmp_path)), ROWS)
    model.torch.half, windows = None, model.encoding.windows(ROWS.texts[:20])
    for layer in model.torch.network.encoder.encoder.layer:
        layer.intermediate.dense.weight.data[::2], layer.intermediate.dense.bias.data[::2] = 0, 1
    before = model.torch.outputs(windows)
    narrow(model.torch, windows, 24)
    assert layer.output.dense.weight.shape == (32, 24)
    assert model.torch.outputs(windows) == pytest.approx(before, abs=1e-5)


@pytest.mark.parametrize("architecture", ["textcnn", "bilstm"])
def test_the_training_shortcut_has_the_networks_own_outputs_and_gradients(architecture):
    model = Trainer("cpu").new_model(small_recipe(architecture), ROWS)
    runtime, windows = model.torch, model.encoding.windows([*ROWS.texts[:9], "!", "rose"])
    runtime.half = None
    own, shortcut = (
        [outputs, *torch.autograd.grad(outputs.sin().sum(), list(runtime.network.parameters()))]
        for outputs in (runtime.run(windows), vocabulary_steps.outputs(runtime, windows))
    )
    torch.testing.assert_close(shortcut, own)


def test_a_reduction_does_not_depend_on_the_labels_of_its_own_half():
    halves, recipe = [np.arange(48), np.arange(48, 96)], small_recipe("textcnn", fit={"epochs": 12})
    flipped = Rows.of(ROWS.texts, np.concatenate([1 - ROWS.labels[:48], ROWS.labels[48:]]))
    true, false = (cross_fit(Trainer("cpu"), recipe, rows, halves).texts for rows in (ROWS, flipped))
    assert true[:48] == false[:48]
    assert true[48:] != false[48:]


def test_an_empty_reduction_falls_back():
    assert fill_empty(["", "rose"], ["Thanks.", "It rose."]) == ["Thanks.", "rose"]
    assert fill_empty(["", "rose"], ["Thanks.", "It rose."], "unk") == ["[UNK]", "rose"]


def test_calibration_recovers_probabilities_and_its_curve_reaches_each_recall():
    random = np.random.default_rng(0)
    log_odds = random.normal(-1, 2, 20_000)
    labels = (random.random(len(log_odds)) < 1 / (1 + np.exp(-log_odds))).astype(int)
    found = calibrate(log_odds * 4 + 2, labels)
    assert (found.scale, found.bias) == pytest.approx((0.25, -0.5), abs=0.05)
    assert found.threshold < 0.3
    scores = 1 / (1 + np.exp(-(found.scale * (log_odds * 4 + 2) + found.bias)))
    for recall, threshold in found.recall_curve:
        assert recall <= (scores[labels == 1] >= threshold).mean() < recall + 0.005


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("about = {name = 'a'}\nnetwork = {architecture = 'bilstm'}\nfit = {epoch = 2}", "fit epoch"),
        ("extends = 'r.toml'", "itself"),
    ],
)
def test_a_bad_recipe_names_its_fault(tmp_path, content, message):
    (tmp_path / "r.toml").write_text(content)
    with pytest.raises(InputError, match=message):
        Recipe.read(tmp_path / "r.toml")
