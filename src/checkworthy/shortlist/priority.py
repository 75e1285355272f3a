"""The order of a shortlist: what the model says of a sentence, adjusted for its neighbours and its speaker's part.

The weights are in log-odds. They were chosen on the CheckThat! 2021 debates; docs/comparison.md has what they gain.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from checkworthy.results import Assessment, Result

_ASKING = 5.0
"""Against a speaker whose sentences are questions more often than the transcript's: desks check those who answer."""
_SMALL_PART = 0.5
"""Against a speaker who says next to nothing beside the one who says most."""
_NEIGHBOURS = 0.2
"""For a sentence that stands between two claims of the same speaker."""
_FEW_SENTENCES = 5
"""Added to a speaker's count, so that one question does not make a moderator."""


def prioritised(results: Sequence[Result], assessments: Sequence[Assessment]) -> list[Result]:
    """One transcript's results, in spoken order, each with its priority, its kind and whether it needs context.

    A model that was not trained on desk labels ranks by its score alone.
    """
    parts = _speakers_parts(results)

    def priority(place: int) -> float:
        speaker, assignable = results[place].speaker, assessments[place].assignable
        if assignable is None:
            return assessments[place].score
        beside = [n for n in (place - 1, place + 1) if 0 <= n < len(results) and results[n].speaker == speaker]
        # Without a speaker, the texts may be strangers' lines.
        around = sum(assessments[n].assignable or 0 for n in beside) / 2 if speaker else 0
        weighted = assignable * math.exp(parts.get(speaker, 0) + _NEIGHBOURS * around)
        return round(weighted / (weighted + 1 - assignable), 6)

    return [
        replace(result, priority=priority(place), kind=found.kind, needs_context=found.needs_context)
        for place, (result, found) in enumerate(zip(results, assessments, strict=True))
    ]


def _speakers_parts(results: Sequence[Result]) -> dict[str | None, float]:
    """What each named speaker's part takes from their claims. It depends on what they say, never on who they are."""
    said = Counter(result.speaker for result in results if result.speaker)
    asked = Counter(
        result.speaker for result in results if result.speaker and result.text.rstrip("\"”’' ").endswith("?")
    )
    usual, most = asked.total() / max(said.total(), 1), max(said.values(), default=1)
    return {
        speaker: -_ASKING * max(asked[speaker] / (count + _FEW_SENTENCES) - usual, 0) - _SMALL_PART * (1 - count / most)
        for speaker, count in said.items()
    }
