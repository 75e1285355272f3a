"""A short last stage of training, in which a model learns to give a sentence one score whoever it names.

Swapped copies among the labelled rows are not enough: there, what a name adds is small beside the model's other errors.
Here the targets are the model's own scores, so the name's part is all that is left to learn.
"""

import numpy as np

from checkworthy.artifacts.manifest import Strict
from checkworthy.finetune.dropout import drop_nothing
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import Model, sigmoid
from training.data import names


class Options(Strict):
    """A recipe's `data.name_debiasing` table."""

    learning_rate: float
    sentences: int
    """The most sentences with a name to learn from. Twice as many without one hold the other scores in place."""
    draws: int = 6
    """Times that each is read, with other names. Its target is its mean score over them."""


def train(model: Model, recipe: Recipe, rows: Rows, options: Options, trainer: Trainer) -> Model:
    model, random = trainer.trainable(model), np.random.default_rng(recipe.fit.seed)
    texts = random.permutation(np.array(sorted(set(rows.texts)), dtype=object)).tolist()
    named = _least_certain(model, list(filter(names.has_name, texts)), options.sentences)
    others = [text for text in texts if not names.has_name(text.title())][: 2 * len(named)]
    # A name is drawn as often as it was trained on: the common ones have picked up the most.
    people = np.array([person for text in rows.texts for person in names.people_in(text)])
    drawn = [named]
    for _ in range(options.draws):  # Each draw turns the party round again.
        drawn.append([names.swapped(text, random.choice(people, len(names.FIRST_NAMES)), random) for text in drawn[-1]])
    mean = np.mean([sigmoid(model.raw_outputs(copies)) for copies in drawn[1:]], axis=0)
    even = sum((Rows.of(copies, mean) for copies in drawn[1:]), Rows.of(others, sigmoid(model.raw_outputs(others))))

    drop_nothing(model.torch.network)
    fit = {"epochs": 1, "learning_rate": options.learning_rate, "freeze_embeddings": False}
    return trainer.train(recipe.changed(fit=fit), even, start=model)


def _least_certain(model: Model, texts: list[str], count: int) -> list[str]:
    """A name hardly moves an output that is near 0 or 1. The first and third outputs are those that rank claims."""
    sample = texts[: 3 * count]
    certainty = np.abs(model.raw_outputs(sample)[:, 0:3:2]).min(axis=1)
    return [sample[position] for position in np.argsort(certainty)[:count]]
