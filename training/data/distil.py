"""Rows for a small model to learn a larger one's scores from: debate text, labelled and not."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from checkworthy import Detector, read_transcript
from checkworthy.finetune.export import as_stored
from checkworthy.finetune.rows import Rows, sameness_key
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import Model, sigmoid
from training import workspace
from training.data import claimbuster

REPORTED_DEBATES = ("Sep 12, 2019", "March 15, 2020")
"""The dates, in debates_2020.csv, of the two debates that the benchmarks use."""
_CHUNK = 4000
_SHARED_SENTENCES = 20


class Options(claimbuster.Options):
    """The `data` table of a recipe whose source is `distilled`."""

    teacher: str = "accurate"
    label_share: float = 0.0
    """How much of a labelled row's target is its label; the rest is the teacher's score."""
    passes: int = 1
    """Times through the text, each with its own captions, passages and names."""


def rows(options: Options, trainer: Trainer, models: Path, seed: int = 0) -> Rows:
    labelled = claimbuster.labelled_rows(options.model_copy(update={"share": 1.0}))
    texts = labelled.texts + unlabelled_texts(labelled.texts)
    targets = teacher_scores(models / options.teacher, texts, trainer)[:, : labelled.targets.shape[1]]
    targets[: len(labelled)] += options.label_share * (labelled.targets - targets[: len(labelled)])
    taught, random = Rows.of(texts, targets), np.random.default_rng(seed)
    taught = replace(taught, weights=np.concatenate([labelled.weights, taught.weights[len(labelled) :]]))
    taught = taught.take(np.flatnonzero(np.random.default_rng(0).random(len(taught)) < options.share))
    first, *rest = (claimbuster.augmented(taught, options, random) for _ in range(options.passes))
    return sum(rest, first)


def unlabelled_texts(known: list[str]) -> list[str]:
    """The 2020 primaries and the 2019 lab's training speeches, less every debate that is chosen or reported on."""
    speeches = defaultdict(list, {name: found.texts for name, found in claimbuster.debates_2019("Training").items()})
    for record in claimbuster.table("transcripts/debates_2020.csv"):
        if not record["time"].startswith(REPORTED_DEBATES):
            speeches[record["title"]].append(record["text"])
    timed = read_transcript(workspace.DATA / "transcripts" / "20190912_democratic_debate.tsv")
    reserved = {sameness_key(text) for text in (*claimbuster.reserved_texts(), *(said.text for said in timed))}

    def is_reserved(texts: list[str]) -> bool:
        return sum(len(text.split()) > 8 and sameness_key(text) in reserved for text in texts) >= _SHARED_SENTENCES

    distinct = {sameness_key(text): text for texts in speeches.values() if not is_reserved(texts) for text in texts}
    taken = reserved | set(map(sameness_key, known))
    return [text for key, text in distinct.items() if key not in taken and text.strip()]


def teacher_scores(teacher: Path, texts: list[str], trainer: Trainer) -> np.ndarray:
    """A probability for each of the teacher's outputs. Finished chunks are kept."""
    detector = Detector.load(teacher, device=trainer.device)
    folder = workspace.RUNS / "taught" / detector.info.fingerprint
    quick = cache(lambda: _in_int8(detector.model, texts))

    def score(chunk: list[str]) -> list[list[float]]:
        return quick().raw_outputs(chunk).tolist()

    outputs = []
    for start in range(0, len(texts), _CHUNK):
        chunk = texts[start : start + _CHUNK]
        name = Rows.of(chunk, np.zeros(len(chunk))).digest()[:16]
        outputs += workspace.stage(folder / f"{name}.json", lambda: score(chunk))  # noqa: B023
        if trainer.progress:
            trainer.progress("Asking the teacher", len(outputs), len(texts))
    return sigmoid(np.array(outputs))


def _in_int8(model: Model, sample: list[str]) -> Model:
    """Nearly twice as fast on a CPU, and a student averages the rounding away."""
    network = model.manifest.network.model_copy(update={"arithmetic": "int8"})
    manifest = model.manifest.model_copy(update={"network": network})
    return as_stored(Model(manifest, model.encoding, lambda: model.torch), sample=sample)[0]
