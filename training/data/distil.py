"""Rows for a small model to learn a larger one's outputs from: all the open text, labelled and not."""

from pathlib import Path

import numpy as np

from checkworthy import Detector
from checkworthy.finetune.rows import Rows, sameness_key
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import sigmoid
from training import workspace
from training.data import augment, claimbuster, desk_labels, sources

_CHUNK = 4000
_OBVIOUS, _OBVIOUS_SHARE = 0.02, 0.25
"""A student soon has the rows that its teacher scores below the first, so a pass takes only this share of them."""


class Options(augment.Options):
    """The `data` table of a recipe whose source is `distilled`."""

    teacher: str = "accurate"
    """The recipe of the model to learn from."""
    passes: int = 1
    """Times through the text, each with its own captions, passages and names."""
    variations: int = 0
    """How many new texts to make from likely claims and the written sentences. Each is read in one pass."""


def rows(options: Options, teacher: Path, trainer: Trainer, seed: int = 0) -> Rows:
    texts, random = open_texts(), np.random.default_rng(seed)
    taught = teacher_rows(teacher, texts, trainer)
    written = desk_labels.written("train").texts
    likely = taught.take(np.flatnonzero(taught.targets[:, 0] > 0.1)).texts + 2 * written
    varied = teacher_rows(teacher, augment.variations(likely, options.variations, random), trainer)
    needed = (taught.targets[:, 0] >= _OBVIOUS) | np.isin(texts, written)
    passes = []
    for number in range(options.passes):
        some = taught.take(np.flatnonzero(needed | (random.random(len(taught)) < _OBVIOUS_SHARE)))
        passes += [augment.augmented(some, options, random), varied.take(range(number, len(varied), options.passes))]
    return sum(passes[1:], passes[0])


def open_texts() -> list[str]:
    """Each sentence once, less the debates and labels that are chosen or reported on."""
    held_out, texts = desk_labels.held_out_events(), desk_labels.joined(claimbuster.labelled_rows()).texts
    for event, speech in sources.unlabelled_events().items():
        if event not in held_out:
            texts += [text for text in speech if len(text.split()) <= 70]
    texts += desk_labels.unlabelled()
    reserved = set(map(sameness_key, claimbuster.reserved_texts() + desk_labels.held_out_texts()))
    distinct = {sameness_key(text): text for text in texts if text.strip()}
    return [text for key, text in distinct.items() if key not in reserved]


def teacher_rows(teacher: Path, texts: list[str], trainer: Trainer) -> Rows:
    """The texts with a probability for each of the teacher's outputs. Finished chunks are kept."""
    detector = Detector.load(teacher, device=trainer.device)
    folder = workspace.RUNS / "taught" / detector.info.fingerprint
    outputs = []
    for start in range(0, len(texts), _CHUNK):
        chunk = texts[start : start + _CHUNK]
        name = Rows.of(chunk, np.zeros(len(chunk))).digest()[:16]
        outputs += workspace.stage(folder / f"{name}.json", lambda: detector.model.raw_outputs(chunk).tolist())  # noqa: B023
        if trainer.progress:
            trainer.progress("Asking the teacher", len(outputs), len(texts))
    targets = sigmoid(np.reshape(outputs, (len(texts), detector.model.manifest.network.outputs)))
    return Rows(texts, targets.astype(np.float32), np.ones(len(texts), np.float32))
