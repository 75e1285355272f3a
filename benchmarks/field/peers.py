"""The detectors that are compared, each built as a user would build it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from transformers import BertForSequenceClassification, PreTrainedTokenizerFast, pipeline

from checkworthy import Detector
from checkworthy.finetune.export import export
from checkworthy.finetune.trainer import Trainer, run_key
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.runtimes.onnx.builder import onnxruntime
from training import released, workspace
from training.data import claimbuster

WORK = workspace.RUNS / "peers"

Scorer = Callable[[list[str]], list[float]]


@dataclass(frozen=True)
class Peer:
    score: Scorer
    key: str
    """Changes when the scores would."""
    threshold: float | None = None
    """Without one of its own, a peer gets one by the rule that the shipped models follow."""


@cache
def load(name: str) -> Detector:
    """A shipped model or a folder; or `released/NAME`, whose prefilter is that release's too."""
    if not name.startswith("released/"):
        return Detector.load(name, device="cpu")
    detector = Detector.load(released.model(name.removeprefix("released/")), device="cpu")
    if detector.model.prefilter:
        detector.model.prefilter = load("released/default").model
    return detector


def shipped(model: str) -> Peer:
    detector = load(model)
    return Peer(lambda texts: [r.score for r in detector.score(texts)], detector.info.fingerprint, detector.threshold)


@cache
def tfidf() -> Peer:
    rows = claimbuster.labelled_rows()
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), LogisticRegression(C=4))
    model.fit(rows.texts, rows.labels)
    return Peer(lambda texts: model.predict_proba(texts)[:, 1].tolist(), rows.digest()[:16])


def fine_tuned_bert() -> Peer:
    recipe, held_out = workspace.recipe("peers/bert"), claimbuster.hard_split()
    rows = claimbuster.labelled_rows()
    folder = WORK / f"bert-{run_key(recipe, rows)}"
    if not folder.exists():
        export(Trainer(checkpoints=workspace.RUNS / "checkpoints").train(recipe, rows), recipe, held_out, folder)
    return shipped(str(folder))


def zero_shot() -> Peer:
    classify = pipeline("zero-shot-classification", "facebook/bart-large-mnli", batch_size=8, device=-1)
    label = "a factual claim that is worth checking"

    def score(texts: list[str]) -> list[float]:
        order = np.argsort([len(text) for text in texts])
        found = classify([texts[i] for i in order], [label], hypothesis_template="This is {}.", multi_label=True)
        return [found[place]["scores"][0] for place in np.argsort(order)]

    return Peer(score, "zero-shot")


def usual_export() -> Peer:
    """`default` without its early exit, through torch's exporter and ONNX Runtime's optimiser and quantiser."""
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    detector = Detector.load("default", device="cpu")
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=detector.model.encoding.tokenizer, pad_token="[PAD]")
    names, path = ["input_ids", "attention_mask"], WORK / f"usual-{detector.info.fingerprint}.onnx"
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        example, plain = tokenizer(["Yes.", "Rents rose."], padding=True, return_tensors="pt"), WORK / "float.onnx"
        axes = {name: {0: "batch", 1: "tokens"} for name in names}
        inputs = {name: example[name] for name in names}
        torch.onnx.export(
            _in_transformers(detector), (), plain, kwargs=inputs, input_names=names, dynamic_axes=axes, dynamo=False
        )
        optimize_model(str(plain), "bert").save_model_to_file(str(plain))
        quantize_dynamic(plain, path, extra_options={"DefaultTensorType": 1})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = usable_cores()
    session = onnxruntime.InferenceSession(path, options)

    def score(texts: list[str]) -> list[float]:
        ids = tokenizer(texts, truncation=True, max_length=512)["input_ids"]
        order, scores = np.argsort([len(row) for row in ids]), np.zeros(len(texts))
        for start in range(0, len(order), 32):
            batch = order[start : start + 32]
            padded = tokenizer.pad({"input_ids": [ids[i] for i in batch]}, return_tensors="np")
            scores[batch] = softmax(session.run(None, {name: padded[name] for name in names})[0], axis=1)[:, 1]
        return scores.tolist()

    return Peer(score, path.stem, detector.threshold)


PEERS: dict[str, Callable[[], Peer]] = {
    "accurate": lambda: shipped("accurate"),
    "default": lambda: shipped("default"),
    "multilingual": lambda: shipped("multilingual"),
    "accurate of 0.2.0": lambda: shipped("released/accurate"),
    "default of 0.2.0": lambda: shipped("released/default"),
    "default, exported the usual way": usual_export,
    "Fine-tuned BERT, the baseline": fine_tuned_bert,
    "TF-IDF and logistic regression": tfidf,
    "Zero-shot bart-large-mnli": zero_shot,
}
BASELINE, ZERO_SHOT = "Fine-tuned BERT, the baseline", "Zero-shot bart-large-mnli"


@torch.no_grad()
def _in_transformers(detector: Detector) -> Any:
    """The same function as a stock BERT classifier, whose pooler is kept where its tanh is a straight line."""
    network, calibration = detector.model.torch.network, detector.model.manifest.calibration
    state = network.encoder.state_dict()
    config = type(network.encoder.config)(**network.encoder.config.to_dict())
    stock, small = BertForSequenceClassification(config).eval(), 1e-3
    state |= {"pooler.dense.weight": small * torch.eye(network.width), "pooler.dense.bias": torch.zeros(network.width)}
    stock.bert.load_state_dict({name: state[name] for name in stock.bert.state_dict()})
    stock.classifier.weight[0], stock.classifier.bias[0] = 0, 0
    stock.classifier.weight[1] = network.head.weight[0] * calibration.scale / small
    stock.classifier.bias[1] = network.head.bias[0] * calibration.scale + calibration.bias
    return stock
