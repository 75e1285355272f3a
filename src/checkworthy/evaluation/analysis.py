"""Scores labelled texts and gathers the figures and the errors."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from checkworthy.errors import InputError
from checkworthy.evaluation.labels import Example
from checkworthy.evaluation.metrics import intervals, precision_recall_curve, summarize
from checkworthy.evaluation.traits import TRAITS, traits_of
from checkworthy.results import Result

if TYPE_CHECKING:
    from checkworthy.detector import Detector

MIN_ROWS = 10
_RECALLS = (0.5, 0.8, 0.9, 0.95)


@dataclass(frozen=True, slots=True)
class Confusion:
    """How many texts were flagged or not, by their label. A miss is a text labelled yes and not flagged."""

    hits: int
    misses: int
    false_alarms: int
    correct_rejections: int

    @classmethod
    def of(cls, outcomes: Iterable[tuple[int, bool]]) -> "Confusion":
        """Count pairs of label and flag."""
        counts = Counter(outcomes)
        return cls(counts[1, True], counts[1, False], counts[0, True], counts[0, False])

    @property
    def positives(self) -> int:
        """The texts labelled yes."""
        return self.hits + self.misses

    @property
    def negatives(self) -> int:
        """The texts labelled no."""
        return self.false_alarms + self.correct_rejections


@dataclass(frozen=True, slots=True)
class OperatingPoint:
    """The highest threshold that reaches `target` recall on these labels."""

    target: float
    threshold: float
    recall: float
    precision: float


@dataclass(frozen=True, slots=True)
class Mistake:
    """A text that the model got wrong, and its row in the labels file."""

    row: int
    result: Result

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        kept = ("text", "score", "attributions", "completeness_error")
        fields = {key: value for key, value in self.result.to_dict().items() if key in kept}
        return {"row": self.row, **fields, "traits": traits_of(self.result.text)}


@dataclass(frozen=True, slots=True)
class Evaluation:
    """How one model did on labelled texts at one threshold. docs/evaluate.md describes each figure."""

    model: str
    threshold: float
    metrics: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    majority_label: int
    majority: dict[str, float]
    """The metrics of always saying `majority_label`."""
    confusion: Confusion
    operating_points: list[OperatingPoint]
    traits: dict[str, Confusion]
    worst_misses: list[Mistake]
    worst_false_alarms: list[Mistake]
    labels: list[int] = field(repr=False)
    scores: list[float] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "model": self.model,
            "threshold": self.threshold,
            "rows": len(self.labels),
            "positives": self.confusion.positives,
            "metrics": self.metrics,
            "intervals": {name: list(bounds) for name, bounds in self.intervals.items()},
            "majority": {"label": self.majority_label, "metrics": self.majority},
            "confusion": asdict(self.confusion),
            "operating_points": [asdict(point) for point in self.operating_points],
            "traits": {name: asdict(counts) for name, counts in self.traits.items()},
            "worst_misses": [mistake.to_dict() for mistake in self.worst_misses],
            "worst_false_alarms": [mistake.to_dict() for mistake in self.worst_false_alarms],
        }


def evaluate(
    detector: "Detector",
    examples: Sequence[Example],
    *,
    threshold: float | None = None,
    recall: float | None = None,
    worst: int = 10,
    explain: bool = False,
    any_language: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Evaluation:
    """Score each example whole. With `explain`, the `worst` misses and false alarms get word attributions."""
    check_examples(examples)
    cut = detector.threshold_for(threshold, recall)
    texts = [example.text for example in examples]
    for example in examples:
        try:
            detector.check([example.text], any_language=True)
        except InputError as error:
            raise type(error)(f"The text in row {example.row}{str(error).removeprefix('Text 0')}") from None
    results = detector.score(texts, threshold=cut, any_language=any_language, progress=progress)

    def explained(chosen: list[Result]) -> list[Result]:
        return detector.explain(chosen, reduce=False, threshold=cut, any_language=True, progress=progress)

    return analyze(detector.name, examples, results, cut, worst, explained if explain else None)


def check_examples(examples: Sequence[Example]) -> None:
    """Raise an InputError if the examples are too few, or all of one class."""
    if len(examples) < MIN_ROWS:
        raise InputError(f"Too few labelled rows to evaluate on: {len(examples)}. At least {MIN_ROWS} are needed.")
    if len({example.label for example in examples}) < 2:
        raise InputError(
            f"The labels have one class only: all {len(examples):,} rows say {'yes' if examples[0].label else 'no'}. "
            "Evaluation needs rows of both."
        )


def analyze(
    model: str,
    examples: Sequence[Example],
    results: Sequence[Result],
    threshold: float,
    worst: int = 10,
    explain: Callable[[list[Result]], list[Result]] | None = None,
) -> Evaluation:
    """The evaluation of results that are already scored, one for each example."""
    pairs = list(zip(examples, results, strict=True))
    labels, scores = [example.label for example in examples], [result.score for result in results]
    outcomes = [(example.label, result.flagged) for example, result in pairs]
    by_trait: dict[str, list[tuple[int, bool]]] = {name: [] for name in TRAITS}
    for example, outcome in zip(examples, outcomes, strict=True):
        for name in traits_of(example.text):
            by_trait[name].append(outcome)

    def mistakes(label: int) -> list[Mistake]:
        wrong = [(example.row, result) for example, result in pairs if example.label == label != result.flagged]
        wrong = sorted(wrong, key=lambda pair: -abs(label - pair[1].score))[:worst]
        shown = [result for _, result in wrong]
        if explain and shown:
            shown = explain(shown)
        return [Mistake(row, result) for (row, _), result in zip(wrong, shown, strict=True)]

    majority = int(2 * sum(labels) > len(labels))
    return Evaluation(
        model=model,
        threshold=threshold,
        metrics=summarize(labels, scores, threshold),
        intervals=intervals(labels, scores, threshold),
        majority_label=majority,
        majority=summarize(labels, [majority] * len(labels), 0.5),
        confusion=Confusion.of(outcomes),
        operating_points=_operating_points(labels, scores),
        traits={name: Confusion.of(found) for name, found in by_trait.items() if found},
        worst_misses=mistakes(1),
        worst_false_alarms=mistakes(0),
        labels=labels,
        scores=scores,
    )


def _operating_points(labels: Sequence[int], scores: Sequence[float]) -> list[OperatingPoint]:
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    places = {target: np.flatnonzero(recall >= target)[0] for target in _RECALLS}
    return [
        OperatingPoint(target, float(thresholds[at]), float(recall[at]), float(precision[at]))
        for target, at in places.items()
    ]
