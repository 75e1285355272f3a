"""The order of a shortlist."""

from collections.abc import Sequence
from dataclasses import replace

from checkworthy.results import Assessment, Result


def prioritised(results: Sequence[Result], assessments: Sequence[Assessment]) -> list[Result]:
    """One transcript's results, in spoken order, each with its priority, its kind and whether it needs context."""
    return [
        replace(
            result,
            priority=found.score if found.assignable is None else found.assignable,
            kind=found.kind,
            needs_context=found.needs_context,
        )
        for result, found in zip(results, assessments, strict=True)
    ]
