"""`Moreno: 48 percent` is an answer if Moreno says it, and speech if a host reads out a poll."""

import re

from checkworthy.transcripts.speakers.labels import Label

_NUMBER = r"(?:[$€£]?\d[\d.,]*?|[a-z]{3,9}(?:[- ][a-z]{3,5})?(?= per ?cent))"
_UNIT = r"(?:%|per ?cent|points?|votes?|seats?|[mb]illion)"
_OF_WHOM = r"(?: (?:among|with) [\w ]{1,30}| of [\w ]{0,20}(?:voters|votes?|respondents|adults)| support| approv\w+)"
_FIGURE = re.compile(rf"(?:about |just |only |up |down )?{_NUMBER} ?{_UNIT}?{_OF_WHOM}?(?:[.,;]?$|[.,;] | ?\()", re.I)
_ITEM = re.compile(r"[^:.?!]{1,30}: ")
POLL = re.compile(r"\b(?:polls?|polling|survey|results|tally|standings)\b", re.I)
LIST_LEAD = re.compile(r":$|\b(?:here(?: is| are|['’]s)|as follows|read (?:you|out|them))\b[^.?!]*\.?$", re.I)


def is_figure(label: Label | None) -> bool:
    """Whether only a figure follows the label, as in `Undecided: 11 percent`."""
    if label is None or label.kind != "colon" or not (figure := _FIGURE.match(label.speech[:60])):
        return False
    return not figure[0].endswith(". ") or bool(_ITEM.match(label.speech, figure.end()))


def has_next_item(label: Label, following: str) -> bool:
    """Whether another such figure comes next, on this line or the following one."""
    figure = _FIGURE.match(label.speech[:60])
    rest = label.speech[figure.end() :] if figure else ""
    after = rest if ": " in rest else following
    item = _ITEM.match(after)
    return bool(item and _FIGURE.match(after[item.end() :][:60]))
