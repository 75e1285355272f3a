import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from checkworthy import Detector, InputError, LanguageError, LimitError, read_transcript
from checkworthy.detector import MAX_TEXT_CHARS

CLAIM = "Unemployment has fallen by 40 percent since 2019."
FILLER = "Well, thank you so much, and let me say how glad I am to be here with all of you tonight. "
SAMPLE = [sentence.text for sentence in read_transcript(Path(__file__).parents[1] / "examples" / "debate.txt")]
AWKWARD = ["?!", "😀", "\u200b", "[SEP] [CLS] [PAD]", "x" * 300, FILLER * 3, FILLER * 12 + CLAIM]


def test_a_claim_is_flagged_and_a_greeting_is_not(offline_detector):
    assert [result.flagged for result in offline_detector.score([CLAIM, "Thank you."])] == [True, False]


def test_a_score_does_not_depend_on_its_batch(offline_detector):
    texts = SAMPLE + AWKWARD
    alone = [offline_detector.probabilities([text])[0] for text in texts]
    assert offline_detector.probabilities(texts) == pytest.approx(alone, abs=1e-4)
    assert offline_detector.probabilities(texts[::-3]) == pytest.approx(alone[::-3], abs=1e-4)


def test_torch_agrees_with_the_tuned_path(offline_detector):
    tuned = offline_detector.model
    in_torch = tuned.in_torch()
    assert type(in_torch.runtime) is not type(tuned.runtime)
    texts, tolerance = SAMPLE + AWKWARD, 0.02 if tuned.manifest.network.arithmetic == "int8" else 1e-3
    assert in_torch.probabilities(texts) == pytest.approx(tuned.probabilities(texts), abs=tolerance)


def test_the_default_model_gives_its_reference_scores(default_detector):
    lines = Path(__file__).with_name("reference_scores.tsv").read_text(encoding="utf-8").splitlines()
    scores, texts = zip(*(line.split("\t") for line in lines), strict=True)
    assert default_detector.probabilities(texts) == pytest.approx(list(map(float, scores)), abs=0.01)


@pytest.mark.parametrize("before", [0, 3, 7, 40])
def test_a_claim_counts_anywhere_in_a_long_passage(default_detector, before):
    passage, empty_talk = default_detector.score([f"{FILLER * before}{CLAIM} {FILLER * (40 - before)}", FILLER * 40])
    assert passage.flagged
    assert not empty_talk.flagged


def test_a_blank_text_keeps_its_place_and_is_never_flagged(default_detector):
    results = default_detector.score(["", CLAIM, " \n"], threshold=0)
    assert [(result.index, result.flagged) for result in results] == [(0, False), (1, True), (2, False)]
    assert default_detector.score([]) == []


def test_special_tokens_in_a_text_are_read_as_text(default_detector):
    encoding = default_detector.model.encoding
    assert encoding.windows(["a [SEP] b"])[0].ids.count(encoding.tokenizer.token_to_id("[SEP]")) == 1


@pytest.mark.parametrize(
    ("texts", "options", "error", "message"),
    [
        (CLAIM, {}, InputError, "list of texts"),
        ([CLAIM, None], {}, InputError, "Text 1 is NoneType"),
        (["a \ud800"], {}, InputError, "lone surrogate"),
        (["a" * (MAX_TEXT_CHARS + 1)], {}, LimitError, "100,000"),
        ([CLAIM], {"threshold": float("nan")}, InputError, "between 0 and 1"),
        ([CLAIM], {"recall": 0}, InputError, "above 0"),
        ([CLAIM], {"threshold": 0.5, "recall": 0.9}, InputError, "not both"),
        (
            ["Sağlık Bakanlığı bugün on binden fazla yeni vaka tespit edildiğini açıkladı."] * 5,
            {},
            LanguageError,
            "Turkish",
        ),
    ],
)
def test_bad_input_names_its_cause(default_detector, texts, options, error, message):
    with pytest.raises(error, match=message):
        default_detector.score(texts, **options)


def test_more_recall_means_a_lower_threshold(offline_detector):
    thresholds = [offline_detector.threshold_for(recall=recall) for recall in (0.5, 0.8, 0.95, 1)]
    assert np.all(np.diff(thresholds) < 0)


def test_analyze_ranks_cuts_and_explains_only_the_flagged(default_detector):
    results = default_detector.analyze(["Thank you.", CLAIM, "Good evening."], top=2, explain=True)
    assert results[0].index == 1
    assert [(result.attributions is None, result.reduced is None) for result in results] == [
        (False, False),
        (True, True),
    ]


def test_scoring_imports_no_torch_and_leaves_no_telemetry(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    code = "import sys, checkworthy; checkworthy.Detector.load(device='cpu').score(['Hello.']); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code],
        env=environment | {"HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    assert "onnxruntime" in modules
    assert not {"torch", "transformers", "bentoml"} & set(modules)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("method", "options"), [("explain", {}), ("analyze", {"explain": True})])
def test_a_reducer_must_know_the_language_too(default_detector, method, options):
    reducer = Detector(default_detector.model)
    reducer.info = replace(reducer.info, languages=("bg",))
    with pytest.raises(LanguageError):
        getattr(default_detector, method)([CLAIM, FILLER] * 3, reducer=reducer, **options)
