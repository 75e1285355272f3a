"""What a sentence is worth to a desk: what the model says of it, adjusted for its form and its speaker's part.

The weights are in log-odds. They were chosen on the CheckThat! 2021 debates, with `training.shortlist_figures`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from checkworthy.languages import bare_words, describe, is_question
from checkworthy.results import Assessment, Result

_HOST = 3.0
"""Against whoever runs the event: desks check the guests. Nobody loses for asking, as an opposition's leader does."""
_SMALL_PART = 0.5
"""Against a speaker who says next to nothing beside the one who says most."""
_QUESTION = -0.3
"""Gives back some of what the model holds against a question, where the speaker is known and so `_HOST` can work."""
_NEEDS_CONTEXT = 0.2
_DOUBT = 0.5
"""For each factor of e by which the score is under 1."""
_MID_SENTENCE = 2.0
"""Against the rest of a sentence that an interruption or its length has cut, which cannot be quoted as it stands."""
_CLAIMS_A_TURN = 0.6
"""A speaker whose turns hold this many claims has not come to run the event."""
_FEW_TURNS = 3
"""Added to a speaker's count, so that a turn or two do not make a moderator."""


def prioritised(results: Sequence[Result], assessments: Sequence[Assessment]) -> list[Result]:
    """Results in spoken order, file after file, each with its priority, its kind and whether it needs context.

    A model without ranking outputs ranks by its score alone.
    """
    found = []
    for _, group in groupby(zip(results, assessments, strict=True), key=lambda pair: pair[0].file):
        file = list(group)
        parts = _speakers_parts(file)
        capitalised = 2 * sum(_opens_in_lower_case(result.text) for result, _ in file) < len(file)
        for result, said in file:
            against = parts.get(result.speaker, 0) + _against_its_form(result, said)
            against += _MID_SENTENCE * (capitalised and _opens_in_lower_case(result.text))
            priority = said.score if said.assignable is None else lowered(said.assignable, against)
            found.append(replace(result, priority=priority, kind=said.kind, needs_context=said.needs_context))
    return found


def lowered(probability: float, log_odds: float) -> float:
    """The probability with that much taken from its log-odds."""
    kept = probability * math.exp(-log_odds)
    return round(kept / (kept + 1 - probability), 6)


def _against_its_form(result: Result, said: Assessment) -> float:
    return (
        _QUESTION * (result.speaker is not None and is_question(result.text))
        + _NEEDS_CONTEXT * bool(said.needs_context)
        - _DOUBT * math.log(max(said.score, 1e-3))
    )


def _opens_in_lower_case(text: str) -> bool:
    first = text.lstrip("—–-. …").partition(" ")[0]
    return first[:1].islower() and first.islower()


def _speakers_parts(file: Sequence[tuple[Result, Assessment]]) -> dict[str | None, float]:
    """What each named speaker's part takes from their claims. It never depends on which person they are.

    A host is labelled as one, or takes the floor again and again with few claims, and says less than the guests do.
    """
    speakers = [result.speaker for result, _ in file if result.speaker]
    said, turns = Counter(speakers), Counter(speaker for speaker, _ in groupby(speakers))
    claims: dict[str | None, float] = defaultdict(float)
    for result, found in file:
        claims[result.speaker] += found.assignable or 0
    most = max(said.values(), default=1)
    usual = min(_CLAIMS_A_TURN, max((claims[speaker] / turns[speaker] for speaker in said), default=0))
    hosts = describe(file[0][0].language).hosts

    def part(speaker: str) -> float:
        less = 1 - said[speaker] / most
        if less and not hosts.isdisjoint(bare_words(speaker)):
            return _HOST + _SMALL_PART * less
        empty_turns = max(0, turns[speaker] - claims[speaker] / usual) if usual else 0
        return less * (_SMALL_PART + _HOST * empty_turns / (turns[speaker] + _FEW_TURNS))

    return {speaker: part(speaker) for speaker in said}
