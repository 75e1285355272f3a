"""A newsroom's own detector, from its file of labelled texts."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split

from checkworthy.artifacts.artifact import check_replaceable
from checkworthy.detector import Detector, Progress
from checkworthy.errors import InputError, LanguageError
from checkworthy.evaluation.gain import Gain
from checkworthy.evaluation.labels import Example
from checkworthy.finetune.cross_fit import Fallback, cross_fit, fill_empty
from checkworthy.finetune.dropout import drop_nothing
from checkworthy.finetune.export import export
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rehearsal import contradicts, rehearsed
from checkworthy.finetune.rows import Rows, sameness_key
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import Model
from checkworthy.text.language import check_language

MIN_TEXTS = 20
MIN_PER_CLASS = 5
_MIN_STEPS = 60
"""A small file is gone through more often, or the weights would hardly move."""

_FINE_TUNING = {"batch_size": 16, "warmup": 0.1, "clip": 1.0, "sort_pool": 4, "freeze_embeddings": True, "keep": "best"}
_REHEARSING = {"epochs": 1, "batch_size": 32, "sort_pool": 20, "keep": "last"}
_REDUCER = Recipe.model_validate(
    {
        "about": {"name": "reducer"},
        "network": {"architecture": "bilstm"},
        "text": {"window": 50},
        "fit": {"epochs": 5, "learning_rate": 0.001},
    }
)


@dataclass(frozen=True)
class Choices:
    """The options of `checkworthy train`. None leaves a setting to the recipe or to the starting model."""

    start: str | None = None
    """A checkworthy model to train further; `default` unless `base` or `recipe` is given."""
    base: str | None = None
    recipe: Path | None = None
    languages: tuple[str, ...] = ()
    reduce: Fallback | None = None
    epochs: int | None = None
    seed: int | None = None
    device: str = "auto"


@dataclass(frozen=True)
class Outcome:
    """How many texts a model was trained on and how many were held out, and what it gained on those."""

    trained: int
    held_out: int
    gain: Gain | None
    """In the order of a shortlist, over the model that it started from. None if it started from none."""


def train_own(examples: list[Example], output: Path, choices: Choices, progress: Progress | None = None) -> Outcome:
    """Train a detector on the examples, and write its artifact to `output`."""
    if sum(choice is not None for choice in (choices.start, choices.base, choices.recipe)) > 1:
        raise InputError("Give only one of --from, --base and --recipe.")
    output = output.resolve()
    check_replaceable(output)
    rows, held_out = _split(examples, choices.seed or 0)
    start = None if choices.base or choices.recipe else Detector.load(choices.start or "default", device=choices.device)
    recipe = _recipe(choices, start, output.name, len(rows))
    try:
        check_language(rows.texts, recipe.about.languages, recipe.about.name)
    except LanguageError:
        raise InputError(
            f"The texts are not in {', '.join(recipe.about.languages)}. Start from a model that knows their "
            "language, with --from multilingual, or name it with --language and an encoder with --base."
        ) from None

    checkpoints = output.with_name(f".{output.name}.checkpoints-{start.info.fingerprint if start else 'new'}")
    checkpoints.mkdir(parents=True, exist_ok=True)  # Finds out now, not after training, that nothing can be written.
    trainer = Trainer(choices.device, checkpoints, progress)
    try:
        if choices.reduce:
            reduced = cross_fit(trainer, _REDUCER.changed(fit={"seed": recipe.fit.seed}), rows).texts
            rows = rows.with_texts(fill_empty(reduced, rows.texts, choices.reduce))
        if start:
            before = _ranking(start, held_out.texts)
            _train_further(start.model, recipe, rows, held_out, trainer, output)
        else:
            export(trainer.train(recipe, rows, held_out), recipe, held_out, output)
    finally:
        with suppress(OSError):  # It stays while it holds a checkpoint to resume from.
            checkpoints.rmdir()
    if not start:
        return Outcome(len(rows), len(held_out), None)
    after = _ranking(Detector.load(output, device=choices.device), held_out.texts)
    return Outcome(len(rows), len(held_out), Gain.of(held_out.labels, before, after))


def _train_further(start: Model, recipe: Recipe, rows: Rows, held_out: Rows, trainer: Trainer, output: Path) -> None:
    column, outputs = start.manifest.calibration.output, start.manifest.network.outputs
    if start.manifest.ranking_outputs and not contradicts(start, rows):
        rows, held_out = rehearsed(start, rows, held_out, recipe.fit.epochs, recipe.fit.seed)
        recipe = recipe.changed(
            fit=_REHEARSING | {"learning_rate": recipe.fit.learning_rate / 2},
            export={"ranking_outputs": start.manifest.ranking_outputs},
        )
        drop_nothing(start.torch.network)
    else:
        rows = _in_column(rows, column, outputs)
    held_out = _in_column(held_out, column, outputs)
    export(trainer.train(recipe, rows, held_out, trainer.trainable(start)), recipe, held_out, output, column)


def _ranking(detector: Detector, texts: list[str]) -> list[float]:
    return [found.score if found.assignable is None else found.assignable for found in detector.assess(texts)]


def _split(examples: list[Example], seed: int) -> tuple[Rows, Rows]:
    """Training and held-out rows. Copies of a text stay on one side."""
    copies: dict[str, list[int]] = {}
    for position, example in enumerate(examples):
        copies.setdefault(sameness_key(example.text), []).append(position)
    groups = list(copies.values())
    labels = [examples[group[0]].label for group in groups]
    yes, no = labels.count(1), labels.count(0)
    if len({example.label for example in examples}) == 1:
        raise InputError(f"The labels hold only one class: every row is {'yes' if yes else 'no'}. Training needs both.")
    if len(groups) < MIN_TEXTS or min(yes, no) < MIN_PER_CLASS:
        raise InputError(
            f"Too few rows to train on: {yes} different texts are labelled yes and {no} no. "
            f"It takes at least {MIN_TEXTS}, with {MIN_PER_CLASS} of each class; a few hundred work far better."
        )
    rows = Rows.of([example.text for example in examples], [example.label for example in examples])
    parts = train_test_split(groups, test_size=0.2, stratify=labels, random_state=seed)
    training, held_out = (rows.take([position for group in part for position in group]) for part in parts)
    return training, held_out


def _recipe(choices: Choices, start: Detector | None, name: str, rows: int) -> Recipe:
    if choices.recipe:
        recipe = Recipe.read(choices.recipe)
    else:
        settings: dict[str, Any] = {
            "about": {"name": name},
            "network": {"architecture": "encoder", "base": choices.base},
        }
        rate = 3e-5
        if start:
            settings = start.model.manifest.model_dump(include={"about", "network", "text"})
            network = start.model.manifest.network
            rate = 1e-3 if network.base is None else 3e-4 if network.needs_base else 1.2e-4
        epochs = max(3, math.ceil(_MIN_STEPS / math.ceil(rows / 16)))
        recipe = Recipe.model_validate(settings | {"fit": _FINE_TUNING | {"epochs": epochs, "learning_rate": rate}})
    origin = f", starting from the checkworthy model `{start.name}`, whose terms carry over" if start else ""
    fit = {key: value for key, value in (("epochs", choices.epochs), ("seed", choices.seed)) if value is not None}
    return recipe.changed(
        about={
            "name": name,
            "version": "1",
            "description": "A detector trained on its owner's labels.",
            "languages": choices.languages or recipe.about.languages,
        },
        fit=fit,
        export={
            "trained_on": f"{rows:,} labelled texts{', reduced first' if choices.reduce else ''}{origin}.",
            "limits": "",
        },
    )


def _in_column(rows: Rows, column: int, outputs: int) -> Rows:
    """The labels as those of one output among several, the rest unknown."""
    targets = np.full((len(rows), outputs), np.nan, dtype=np.float32)
    targets[:, column] = rows.targets[:, 0]
    return replace(rows, targets=targets)
