"""What the review page draws beside the results, so that it never ranks, folds, chooses context or shades by itself."""

from collections.abc import Sequence
from typing import Any

from checkworthy.plan import Progress
from checkworthy.reports.marks import excerpt, graded
from checkworthy.results import Result
from checkworthy.shortlist.context import with_context
from checkworthy.shortlist.repeats import fold


def outline(
    entries: Sequence[Result], transcript: Sequence[Result], posts: bool, progress: Progress | None = None
) -> dict[str, list[Any]]:
    """By index: every sentence's context, and the flagged claims that come after `entries`, each with its repeats."""
    listed = {index for entry in entries for index in _times_said(entry)}
    rest = [result for result in transcript if result.flagged and result.index not in listed]
    rest.sort(key=lambda result: -(result.priority or 0))
    return {
        "contexts": contexts(transcript, posts),
        "more_claims": list(map(_times_said, fold(rest, progress=progress))),
    }


def contexts(transcript: Sequence[Result], posts: bool = False) -> list[tuple[list[int], list[int]]]:
    """For each sentence, the indexes of those to show before it and after it."""
    found = (result.context for result in with_context(transcript, transcript, posts))
    return [([said.index for said in one.before], [said.index for said in one.after]) for one in found if one]


def shading(result: Result) -> dict[str, Any]:
    """The level of each of a result's `attributions`, from -1 to 3, and its reduced text with the gaps shown."""
    return {"levels": [level for _, level in graded(result)], "excerpt": excerpt(result)}


def _times_said(entry: Result) -> list[int]:
    return [entry.index, *(said.index for said in entry.repeats or ())]
