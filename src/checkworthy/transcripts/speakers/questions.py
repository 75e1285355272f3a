"""Interviews and press conferences that label only the answers. A question belongs to nobody who has a label."""

from collections.abc import Sequence
from itertools import groupby

from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.labels import Label
from checkworthy.transcripts.speakers.stamps import without_lead
from checkworthy.transcripts.speakers.turns import SOMEONE_ELSE

_MOST = 0.6
"""Where the questions have labels too, at most every other label comes after one."""


def with_questions_set_apart(lines: list[str], file: Convention, *, wrapped: bool) -> list[str]:
    """If most labels come after a question in a paragraph of its own, the turn ends before each such paragraph."""
    if len(file.labels) < 2 or file.runs_on:
        return lines
    runs = groupby(range(len(lines)), lambda at: bool(lines[at]) and (wrapped or at + 1))
    paragraphs = [list(run) for written, run in runs if written]
    texts = [" ".join(lines[at] for at in paragraph) for paragraph in paragraphs]
    if sum("?" in text for text in texts) <= _MOST * len(file.labels):
        return lines
    labels = [label if (label := file.find(without_lead(text))) and file.uses(label) else None for text in texts]
    leads = [at - 1 for at, label in enumerate(labels) if label and _is_unlabelled(at - 1, labels)]
    if sum("?" in texts[at] for at in leads) <= _MOST * max(len(file.labels), sum(map(bool, labels))):
        return lines
    marked = list(lines)
    for at in leads:
        while _is_unlabelled(at - 1, labels) and texts[at - 1].endswith("?"):
            at -= 1
        marked[paragraphs[at][0]] = f"{SOMEONE_ELSE} {lines[paragraphs[at][0]]}"
    return marked


def _is_unlabelled(at: int, labels: Sequence[Label | None]) -> bool:
    """The paragraph has no label, in it or on a line above it."""
    above = labels[at - 1] if at > 0 else None
    return at >= 0 and labels[at] is None and not (above and not above.speech)
