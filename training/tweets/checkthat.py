"""The CheckThat! 2022 tweets, with the 2021 positives for augmentation."""

from functools import cache
from typing import Literal

import numpy as np

from checkworthy.artifacts.manifest import Strict
from checkworthy.evaluation.labels import read_labels
from checkworthy.finetune.rows import Rows, sameness_key
from training.workspace import DATA

LANGUAGES = ("english", "turkish", "arabic", "bulgarian", "dutch", "spanish")
SUBTASKS = {"1A": "checkworthy", "1B": "claim", "1C": "harmful"}
LAB_METRICS = {"1A": "f1", "1B": "accuracy", "1C": "f1"}
"""What the lab ranked systems by. F1 is that of the positive class."""
Split = Literal["train", "dev", "dev_test"]


class Options(Strict):
    """A recipe's `data` table."""

    languages: tuple[str, ...] = LANGUAGES
    subtasks: tuple[str, ...] = tuple(SUBTASKS)
    """One output for each."""
    positives_2021: tuple[Literal["english", "turkish"], ...] = ()
    """Languages that also train on the check-worthy tweets of the 2021 lab."""
    implied_negatives: bool = False
    """Train on a tweet that is no claim (1B) as not check-worthy (1A). In four languages the lab did not ask."""
    passes: dict[str, float] = {}  # noqa: RUF012
    """How often an epoch reads a language's tweets. Below 1 it reads a sample, and so does calibration."""
    reweighted: tuple[str, ...] = ()
    """Languages whose training split has far more positives than their dev split. These are weighted down to match."""
    start_from: str | None = None
    """A debate model with the recipe's base and adapter, whose weights training starts from."""


@cache
def lab_file(language: str, subtask: str, split: Split) -> Rows | None:
    """A file as the lab published it; None where the language does not have the subtask."""
    if (language, subtask) in (("spanish", "1B"), ("spanish", "1C")):
        return None
    examples = read_labels(
        DATA / "checkthat2022" / language / f"CT22_{language}_{subtask}_{SUBTASKS[subtask]}_{split}.tsv"
    )
    return Rows.of([example.text for example in examples], [example.label for example in examples])


def rows(options: Options, split: Literal["train", "dev"]) -> Rows:
    """A row for each tweet with all of its labels, less the tweets of any later split of any subtask."""
    reserved = _texts("dev_test") + (_texts("dev") if split == "train" else [])
    first, *rest = (_language_rows(options, language, split).without(reserved) for language in options.languages)
    return sum(rest, first)


def _language_rows(options: Options, language: str, split: Split) -> Rows:
    tweets: dict[str, tuple[str, np.ndarray]] = {}

    def label(text: str, column: int, value: float) -> None:
        _, targets = tweets.setdefault(sameness_key(text), (text, np.full(len(options.subtasks), np.nan)))
        if np.isnan(targets[column]):
            targets[column] = value

    for column, subtask in enumerate(options.subtasks):
        if found := lab_file(language, subtask, split):
            for text, value in zip(found.texts, found.labels, strict=True):
                label(text, column, value)
        if split == "train" and subtask == "1A" and language in options.positives_2021:
            for part in ("train", "dev"):
                for example in read_labels(DATA / "checkthat2021" / f"dataset_{part}_v1_{language}.tsv"):
                    if example.label:
                        label(example.text, column, 1)
    merged = Rows.of([text for text, _ in tweets.values()], [targets for _, targets in tweets.values()])
    if split == "train" and options.implied_negatives:
        checkworthy, claim = (merged.targets[:, options.subtasks.index(subtask)] for subtask in ("1A", "1B"))
        checkworthy[np.isnan(checkworthy) & (claim == 0)] = 0
    if split == "train" and language in options.reweighted:
        here, there = (part.labels.mean() for part in (merged, _language_rows(options, language, "dev")))
        merged.weights[merged.labels == 1] = there / (1 - there) / (here / (1 - here))
    passes = options.passes.get(language, 1)
    kept = round(len(merged) * (passes if split == "train" else min(passes, 1)))
    return merged.take(np.sort(np.resize(np.random.default_rng(0).permutation(len(merged)), kept)))


def _texts(split: Split) -> list[str]:
    files = (lab_file(language, subtask, split) for language in LANGUAGES for subtask in SUBTASKS)
    return [text for found in files if found for text in found.texts]
