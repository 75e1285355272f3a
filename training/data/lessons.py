"""What a model reads, and whose answers it learns: a recipe's `data.lessons`."""

from collections.abc import Callable
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np
from pydantic import Field

from checkworthy.artifacts.manifest import Strict
from checkworthy.errors import InputError
from checkworthy.finetune.rehearsal import invented_sentences
from checkworthy.finetune.rows import Rows, sameness_key
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import sigmoid
from training.data import augment, claimbuster, desk_labels, sources, speech, teaching

_OBVIOUS = 0.05
"""A student soon has the sentences that a teacher scores below this."""
_VARIATIONS = 20_000


class Lesson(Strict):
    """Some texts, and where their targets come from."""

    texts: str
    """`claimbuster`, `labels/FILE`, `speech/LANGUAGE`, `records`, `invented` or `variations`."""
    from_each: int | None = None
    """For speech: the sentences to draw from each file."""
    obvious_share: float = Field(default=1.0, ge=0, le=1)
    """For English: how much to keep of what is plainly no claim."""
    skip: int = 0
    count: int | None = None
    """How many to take, after the first `skip`. They stand in a random order that never changes."""
    teachers: dict[str, float] = Field(default_factory=dict)
    """Recipes or released models, each with its weight in the mean of their log-odds."""
    label_weight: float = Field(default=0.5, ge=0, le=1)
    """A known label's part of the target, beside the teachers'. Without teachers it is the whole."""
    times: int = 1
    claim_times: int = 0
    """How many times more its claims are read. This makes up for labels that are stricter than ClaimBuster's."""


class Options(augment.Options):
    """The `data` table of a recipe whose source is `lessons`."""

    lessons: list[Lesson]
    obvious_to: str = "released/default"
    """The fast model that says what is plainly no claim."""
    left_out: str | None = None
    """A language whose labelled sentences are not learned from, so that it can test how the others carry over."""


def rows(options: Options, folder_of: Callable[[str], Path], trainer: Trainer, seed: int = 0) -> Rows:
    """Every lesson's rows, with their augmented copies. `folder_of` gives a teacher, which it may have to build."""
    folder_of = cache(folder_of)  # Finding a teacher's folder means working out all of its own rows.
    named = [lesson.texts.removeprefix("labels/") for lesson in options.lessons if lesson.texts.startswith("labels/")]
    labelled = desk_labels.joined(claimbuster.labelled_rows(), named)
    labels, held_out = dict(zip(labelled.texts, labelled.targets, strict=True)), _held_out_keys(options.left_out)
    unknown, parts = np.full(len(desk_labels.OUTPUTS), np.nan), []
    for lesson in options.lessons:
        chosen = _chosen(lesson, folder_of(options.obvious_to), trainer)
        texts = [text for text in chosen if sameness_key(text) not in held_out]
        targets = np.reshape([labels.get(text, unknown) for text in texts], (len(texts), len(unknown)))
        if lesson.teachers:
            answers = [teaching.answers(folder_of(name), texts, trainer) for name in lesson.teachers]
            taught = sigmoid(np.average(answers, axis=0, weights=list(lesson.teachers.values())))
            targets = taught + lesson.label_weight * np.nan_to_num(targets - taught)
        part = Rows.of(texts, targets)
        parts += [part] * lesson.times + [part.take(np.flatnonzero(targets[:, 0] >= 0.5))] * lesson.claim_times
    return augment.augmented(sum(parts[1:], parts[0]), options, np.random.default_rng(seed))


def _chosen(lesson: Lesson, sifter: Path, trainer: Trainer) -> list[str]:
    kind, _, name = lesson.texts.partition("/")
    random = np.random.default_rng(0)
    if kind == "speech":
        samples = [speech.sample(source, lesson.from_each) for source in speech.sources(name)]
        texts = list(dict.fromkeys(filter(None, chain(*zip_longest(*samples)))))
    else:
        texts = list(dict.fromkeys(_texts(kind, name)))
        texts = [texts[place] for place in random.permutation(len(texts))]
    if lesson.obvious_share < 1:
        needed = sigmoid(teaching.answers(sifter, texts, trainer)[:, 0]) >= _OBVIOUS
        kept = needed | (random.random(len(texts)) < lesson.obvious_share)
        texts = [texts[place] for place in np.flatnonzero(kept)]
    return texts[lesson.skip :][: lesson.count]


def _texts(kind: str, name: str) -> list[str]:
    match kind:
        case "claimbuster":
            return claimbuster.labelled_rows().texts
        case "labels":
            return desk_labels.rows(name, "train").texts
        case "invented":
            return invented_sentences()
        case "records":
            events, held_out = sources.unlabelled_events(), desk_labels.held_out_events()
            said = (text for event, texts in events.items() if event not in held_out for text in texts)
            return [text for text in said if 0 < len(text.split()) <= speech.LONGEST]
        case "variations":
            spoken = desk_labels.rows("spoken", "train")
            claims = spoken.take(np.flatnonzero(spoken.targets[:, 2] >= 0.3)).texts + invented_sentences()
            return augment.variations(claims, _VARIATIONS, np.random.default_rng(0))
    raise InputError(f"A lesson cannot have the texts {kind}.")


def _held_out_keys(left_out: str | None) -> set[str]:
    """The speech files repeat some held-out briefings and addresses, under names that begin alike."""
    events = tuple(Path(event).stem for event in desk_labels.held_out_events() if event.startswith("records/"))
    said = (said for source in speech.sources("en") for said in speech.read(source))
    repeated = [text for document, text in said if document.startswith(events)]
    labels = [label for name in desk_labels.FILES for label in desk_labels.read(name)]
    unseen = [label for label in labels if label["split"] == "held-out" or desk_labels.language_of(label) == left_out]
    return set(map(sameness_key, [*claimbuster.reserved_texts(), *desk_labels.rows_of(unseen).texts, *repeated]))
