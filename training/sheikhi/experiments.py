"""Trains the paper's reducers and detectors. Every run's output is kept, so a finished one is never repeated."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.model_selection import StratifiedKFold, train_test_split

from checkworthy.finetune.cross_fit import Fallback, cross_fit, fill_empty
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer, run_key
from training import workspace
from training.sheikhi.word_vectors import with_word_vectors

WORD_MODELS = ("textcnn", "bilstm")
BEST_OF = 6
"""How many of Table 4's 15 epochs are run when the best is kept. The later ones only overfit."""
_HIDDEN_DROPOUT = ("dropout", "hidden_dropout_prob")
EXAMPLES = (
    "I want to thank the university for having us here tonight.",
    "We need a leader who will listen to the people of this country.",
    "My opponent voted against that bill three times.",
    "Violent crime in our cities has fallen by a third since 1993.",
    "They have spent over $400 billion on it so far, and the deficit has doubled.",
    "He never said that about the treaty.",
)
"""Written for this page. No reducer is trained on them."""

Run = dict[str, Any]
"""A job's `model`, `data`, `setting` and `seed`, and under `tests` the labels and scores of each way of testing it."""


@dataclass(frozen=True)
class Job:
    """One detector to train and test."""

    recipe: Recipe
    """Its `data.vectors` may name an encoder whose embeddings a textCNN or BiLSTM reads, not learning its own."""
    data: str
    """`claims`, or the name of the reducer that shortened them."""
    train: Rows
    tests: dict[str, Rows]
    inner: Rows | None = None
    """The rows that pick the best epoch."""
    setting: str = "as stated"
    """What is done beyond the paper's stated settings."""


@dataclass(frozen=True)
class Experiments:
    """The paper's runs on one data set."""

    rows: Rows
    trainer: Trainer
    runs: Path
    fallback: Fallback = "original"
    epochs: int | None = None
    """In place of the paper's, for a quick run."""
    workers: int = 1
    """Runs at a time, sharing the cores. Networks this small use a core each better than they use several."""

    def recipe(self, name: str, seed: int = 0) -> Recipe:
        """A recipe of training/recipes/sheikhi."""
        fit = {"seed": seed} | ({"epochs": self.epochs} if self.epochs else {})
        return workspace.recipe(f"sheikhi/{name}").changed(fit=fit)

    def reduce_all(self, seeds: int) -> Iterator[object]:
        """Make every reduced data set ahead of the detectors, yielding as each is done."""
        work = [delayed(self.reduced_split)(seed) for seed in range(seeds)]
        return self._parallel([*(delayed(self.reductions)(reducer) for reducer in WORD_MODELS[::-1]), *work])

    def reductions(self, reducer: str) -> dict[str, list[str]]:
        """The paper's reduced data set, empty reductions left empty, and the examples reduced."""
        return self._cross_fit(self.recipe(f"{reducer}-reducer"), self.rows, None, EXAMPLES)

    def reduced_rows(self, reducer: str) -> Rows:
        """The paper's reduced data set, as its detectors read it."""
        return self._filled(self.rows, self.reductions(reducer)["texts"])

    def split(self, seed: int) -> dict[str, Rows]:
        """40/40/20. A sentence that was said twice is dropped from training and validation if it is in the test."""
        labels = self.rows.labels
        rest, test = train_test_split(np.arange(len(labels)), test_size=0.2, stratify=labels, random_state=seed)
        train, validation = train_test_split(rest, test_size=0.5, stratify=labels[rest], random_state=seed)
        tested = self.rows.take(test)
        parts = {"train": train, "validation": validation}
        return {name: self.rows.take(part).without(tested.texts) for name, part in parts.items()} | {"test": tested}

    def reduced_split(self, seed: int) -> dict[str, Rows]:
        """The split reduced by BiLSTMs whose two halves are training and validation, so none sees a test label."""
        whole = self.split(seed)
        seen, count = whole["train"] + whole["validation"], len(whole["train"])
        check_unseen(seen, whole["test"])
        halves = [np.arange(count), np.arange(count, len(seen))]
        found = self._cross_fit(self.recipe("bilstm-reducer", seed), seen, halves, whole["test"].texts)
        texts = {"train": found["texts"][:count], "validation": found["texts"][count:], "test": found["others"]}
        return {part: self._filled(rows, texts[part]) for part, rows in whole.items()}

    def cross_validation(self, repeats: int, vectors: str) -> Iterator[Job]:
        """Table 5, with and without the word vectors of the encoder `vectors`, and its unreduced rows as stated.

        As in the paper, a reduced data set is split as it is, so its test folds are reduced too. Its detectors
        are tested on the whole sentences as well.
        """
        data = {"claims": self.rows} | {reducer: self.reduced_rows(reducer) for reducer in WORD_MODELS}
        for seed in range(repeats):
            folds = StratifiedKFold(5, shuffle=True, random_state=seed).split(self.rows.texts, self.rows.labels)
            for (train, test), model, (name, rows) in product(folds, WORD_MODELS, data.items()):
                recipe, tests = self.recipe(f"{model}-detector", seed), {"whole": self.rows.take(test)}
                if name != "claims":
                    tests["reduced"] = rows.take(test)
                rest, inner = train_test_split(train, test_size=0.1, stratify=rows.labels[train], random_state=seed)
                best = recipe.changed(fit={"keep": "best", "epochs": min(recipe.fit.epochs, BEST_OF)})
                job = Job(best, name, rows.take(rest), tests, rows.take(inner), "best epoch")
                yield job
                pretrained = best.changed(data={"vectors": vectors})
                yield replace(job, recipe=pretrained, setting="best epoch and word vectors")
                if name == "claims":
                    yield Job(recipe, name, rows.take(train), tests)

    def held_out_splits(self, seeds: int, detector: Recipe) -> Iterator[Job]:
        """Table 6 and the question of recall: the detector is tested on whole text and on reduced text.

        Table 4's `hidden_dropout` is a setting of neither encoder, and transformers ignores one that it does not know.
        So each detector is also trained with the encoder's own.
        """
        config = {key: value for key, value in detector.network.config.items() if key not in _HIDDEN_DROPOUT}
        own = detector.model_copy(update={"network": detector.network.model_copy(update={"config": config})})
        splits = [(self.split(seed), self.reduced_split(seed)) for seed in range(seeds)]
        settings = {"as stated": detector, "own dropout": own}
        for (setting, recipe), (seed, (whole, reduced)) in product(settings.items(), enumerate(splits)):
            for name, parts in (("claims", whole), ("bilstm", reduced)):
                tests = {"validation": parts["validation"], "whole": whole["test"], "reduced": reduced["test"]}
                inner = parts["validation"].take(range(len(parts["validation"]) // 4))  # At a quarter of the cost.
                yield Job(recipe.changed(fit={"seed": seed}), name, parts["train"], tests, inner, setting)

    def detect_all(self, jobs: Iterable[Job]) -> Iterator[Run]:
        """Train and test each job's detector, yielding as each is done."""
        return self._parallel(delayed(self._detect)(job) for job in jobs)

    def _detect(self, job: Job) -> Run:
        recipe, vectors = job.recipe, job.recipe.data.get("vectors")

        def compute() -> dict[str, Any]:
            start = with_word_vectors(self.trainer, recipe, self.rows.texts, vectors) if vectors else None
            model = self.trainer.train(recipe, job.train, job.inner, start)
            return {
                name: {"labels": rows.labels.tolist(), "scores": model.probabilities(rows.texts)}
                for name, rows in job.tests.items()
            }

        name = recipe.about.name
        tests = workspace.stage(self.runs / f"{name}-{run_key(recipe, job.train, *job.tests.values())}.json", compute)
        return {"model": name, "data": job.data, "setting": job.setting, "seed": recipe.fit.seed, "tests": tests}

    def _parallel(self, work: Iterable[Any]) -> Iterator[Any]:
        return Parallel(self.workers, return_as="generator", batch_size=1)(work)

    def _filled(self, rows: Rows, reduced: Sequence[str]) -> Rows:
        return rows.with_texts(fill_empty(reduced, rows.texts, self.fallback))

    def _cross_fit(
        self, recipe: Recipe, rows: Rows, halves: Sequence[np.ndarray] | None, others: Sequence[str]
    ) -> dict[str, list[str]]:
        key = run_key(recipe, rows, Rows.of(others, np.zeros(len(others))))
        path = self.runs / f"reduced-by-{recipe.about.name}-{key}.json"
        return workspace.stage(path, lambda: vars(cross_fit(self.trainer, recipe, rows, halves, others)))


def check_unseen(seen: Rows, test: Rows) -> None:
    """Stop if a reducer is about to be trained on a sentence of the detectors' test split."""
    if leaked := len(seen) - len(seen.without(test.texts)):
        raise RuntimeError(f"{leaked} test sentences are among those that the reducers would be trained on.")
