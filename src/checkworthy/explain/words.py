"""Word weights and the reduced text, added to results that are already scored. Importing this imports torch."""

from dataclasses import replace

from checkworthy.explain import attribution, reduction
from checkworthy.results import Result
from checkworthy.runtimes.model import Model


def explained(
    results: list[Result],
    model: Model,
    threshold: float,
    attribute: bool,
    reduce: bool,
    reducer: tuple[Model, float] | None,
) -> list[Result]:
    """`reducer` is another model, with its own threshold, that picks the words of the reduced text."""
    texts = [result.text for result in results]
    attributed = attribution.attribute(model, texts) if attribute or (reduce and not reducer) else []
    if attribute:
        results = [
            replace(result, attributions=found.words, completeness_error=found.error)
            for result, found in zip(results, attributed, strict=True)
        ]
    if not reduce:
        return results
    if reducer:
        other, other_threshold = reducer
        attributed = attribution.attribute(other, texts)
        reductions = reduction.reduce(other, attributed, other.probabilities(texts), other_threshold)
        scores = model.probabilities([reduced.text for reduced in reductions])
        reductions = [replace(reduced, score=score) for reduced, score in zip(reductions, scores, strict=True)]
    else:
        reductions = reduction.reduce(model, attributed, [result.score for result in results], threshold)
    return [replace(result, reduced=reduced) for result, reduced in zip(results, reductions, strict=True)]
