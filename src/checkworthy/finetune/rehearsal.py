"""Lets a desk's labels move a model's ranking without costing it what it knows.

Beside the labelled texts, the model reads others with its own answers as their targets (rehearsal), so it keeps its
kinds, its sense of context and its calibration. A few dozen decisions are mostly noise, and all come from the top of a
list, so they are the ranking's targets only as far as they show a pattern. A ridge regression finds what they say
that the model did not expect, and that moves the ranking target of every text.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import RidgeCV

from checkworthy.finetune.calibration import platt
from checkworthy.finetune.rows import Rows
from checkworthy.runtimes.model import Model, sigmoid

_FEWEST_REHEARSED, _HELD_OUT = 2000, 400
_LARGEST_SHIFT = 4.0
"""In log-odds."""
_EVIDENCE = 2.0
"""Standard errors by which left-out predictions must follow the labels, before a taste counts as one."""


def invented_sentences() -> list[str]:
    """Speech, posts and web text that a language model wrote for the project, without labels."""
    return Path(__file__).with_name("invented_sentences.txt").read_text(encoding="utf-8").splitlines()


def contradicts(model: Model, rows: Rows) -> bool:
    """Whether the labels run against the model's scores, far beyond chance. Rehearsing those would undo them."""
    correlation = np.corrcoef(model.probabilities(rows.texts), rows.labels)[0, 1]
    return bool(correlation * np.sqrt(len(rows)) < -2 * _EVIDENCE)


def rehearsed(model: Model, rows: Rows, held_out: Rows, passes: int, seed: int) -> tuple[Rows, Rows]:
    """Rows for one pass of training, with the desk's own `passes` times among them, and rows to calibrate on."""
    calibration, ranking = model.manifest.calibration, model.manifest.ranking_outputs
    assert ranking is not None
    random, invented = np.random.default_rng(seed), invented_sentences()
    others = [invented[place] for place in random.permutation(len(invented))]
    apart, others = others[:_HELD_OUT], others[_HELD_OUT:][: max(_FEWEST_REHEARSED, passes * len(rows))]

    texts = rows.texts + others
    outputs = model.raw_outputs(texts)
    shifts, explained = _taste(_topics(model, texts), outputs[:, ranking.assignable], rows.labels)
    outputs[:, ranking.assignable] += shifts
    targets = sigmoid(outputs)
    targets[: len(rows), ranking.assignable] += explained * (rows.labels - targets[: len(rows), ranking.assignable])
    targets[: len(rows), calibration.output] = rows.labels
    training = Rows.of(texts, targets).take([*range(len(rows))] * passes + [*range(len(rows), len(texts))])

    # Labels drawn with the model's own probabilities, so that a calibration on them alone would give its own back.
    drawn = random.random(len(apart)) < sigmoid(calibration.log_odds(model.raw_outputs(apart)))
    return training, held_out + Rows.of(apart, drawn)


def _taste(topics: np.ndarray, ranking: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """How far, in log-odds, the first texts' labels move each text, and the share of them that is pattern."""
    known = len(labels)
    scale, bias = platt(ranking[:known], labels)
    surprise = labels - sigmoid(ranking[:known] * scale + bias)
    penalties = np.geomspace(0.3, 100, 8)
    ridge = RidgeCV(penalties, fit_intercept=False, scoring="neg_mean_squared_error", store_cv_results=True)
    centred = topics - topics[:known].mean(axis=0)
    ridge.fit(centred[:known], surprise)
    left_out = ridge.cv_results_[:, np.abs(penalties - ridge.alpha_).argmin()]
    correlation = float(np.corrcoef(left_out, surprise)[0, 1])
    if not correlation * np.sqrt(known) >= _EVIDENCE:
        return np.zeros(len(topics)), 0.0
    return (ridge.predict(centred) / labels.var()).clip(-_LARGEST_SHIFT, _LARGEST_SHIFT), correlation**2


@torch.no_grad()
def _topics(model: Model, texts: Sequence[str]) -> np.ndarray:
    """A unit vector for each text: the mean of its words' embeddings, rare words counting most (Arora et al. 2017)."""
    tokens = [np.array(found.ids, dtype=int) for found in model.encoding.tokenizer.encode_batch_fast(list(texts))]
    vocabulary, counts = np.unique(np.concatenate(tokens), return_counts=True)
    words = model.torch.network.embed(torch.from_numpy(vocabulary).to(model.torch.device)).float().cpu().numpy()
    words = (words - words.mean(axis=0)) * (1e-3 / (1e-3 + counts / counts.sum()))[:, None]
    sums = np.array([words[np.searchsorted(vocabulary, ids)].sum(axis=0) for ids in tokens])
    return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9)
