"""Decides whether a label names a speaker, from its shape, its place and the rest of the transcript."""

import re
from collections import Counter
from collections.abc import Iterable

from checkworthy.transcripts.labels import Label
from checkworthy.transcripts.pieces import dangles
from checkworthy.transcripts.splitter import is_stopped

_NUMBER = r"(?:[$€£]?\d[\d.,]*|(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[- ]?)?[a-z]{0,9}(?= per ?cent))"
_FIGURE = re.compile(
    rf"(?:about |just |only |up |down )?{_NUMBER} ?(?:%|per ?cent|points?|votes?|seats?|[mb]illion)?(?:$|[.,;] | ?\(|[.,;]$)",
    re.I,
)
_POLL = re.compile(r"\b(?:polls?|polling|survey|results|tally|standings)\b", re.I)


def is_figure(label: Label | None) -> bool:
    """`Undecided: 11 percent`, as in a poll read out."""
    return bool(label and label.form == "colon" and label.speech and _FIGURE.match(label.speech[:60]))


class Cast:
    """What is known of a transcript's labels. A file is surveyed first; a live feed is learnt as it comes."""

    def __init__(self, labels: Iterable[Label | None] | None = None, *, bare_names: bool = False) -> None:
        """`bare_names` allows a name on a line of its own, with neither colon nor time."""
        self._live = labels is None
        self._heard: set[str] = set()
        self._counts: Counter[tuple[str, str]] = Counter()
        self._styles: Counter[str] = Counter()
        self._lines = 0
        for label in labels or ():
            self._lines += 1
            if label and not is_figure(label):
                self._counts[label.form, label.name.key] += 1
                if not label.name.topical:
                    self._styles[label.name.case if label.form == "colon" else label.form] += 1
        named = [key for (form, key), times in self._counts.items() if form == "alone" and times > 1]
        self._names_stand_alone = bare_names and bool(named) and self._styles.pop("alone", 0) > self._styles.total()
        del self._styles["alone"]

    def accepts(self, label: Label, before: str, *, adjacent: bool, announced: bool, in_list: bool) -> bool:
        """`before` is the speech before the line, and `adjacent` says that no blank line lies between.

        `announced` says that `>>` or a time came first, and `in_list` that a neighbouring line is a figure.
        """
        name = label.name
        known = name.key in self._heard or self._counts[label.form, name.key] > 1
        if label.form == "colon":
            accepted = self._accepts_colon(label, known, "" if announced else before, adjacent, announced, in_list)
        else:
            accepted = self._accepts_other(
                label, known, adjacent and bool(before) and not is_stopped(before), announced
            )
        if accepted:
            self._heard.update((name.key, *name.words[-1:]))
            if self._live:
                self._styles[name.case] += 1
        return accepted

    def _accepts_colon(
        self, label: Label, known: bool, before: str, adjacent: bool, announced: bool, in_list: bool
    ) -> bool:
        name, speech = label.name, label.speech
        strong = (
            name.case == "upper"
            or bool(name.titles)
            or (name.generic and (name.case != "lower" or name.short[0].isupper() or not adjacent or known))
        )
        if is_figure(label) and not announced and not (before.endswith("?") and (known or strong)):
            read_out = in_list or before.endswith(":") or _POLL.search(before[-120:])
            return not read_out and (known or strong) and (is_stopped(speech) or not before)
        if name.topical:
            return name.case == "upper" and (known or name.key in ("question", "answer"))
        if known and name.case != "lower":
            return strong or not (before.endswith(":") or (adjacent and dangles(before) and speech[:1].islower()))
        unfinished = adjacent and bool(before) and not is_stopped(before) and not before.endswith(("-", "—", "–", "…"))
        if strong:
            return not (
                unfinished
                and dangles(before)
                and (speech[:1].islower() or speech.isupper())
                and not name.generic
                and not name.titles
            )
        if before.endswith(":") or (unfinished and dangles(before) and not known):
            return False
        mixed = self._styles["title"] + self._styles["lower"]
        dialogue = mixed >= max(2, 0.6 * self._lines)
        if name.case == "lower":
            return (
                dialogue
                and len(name.words) <= 2
                and (
                    known
                    or name.short.islower() == speech.islower()
                    and len(name.words) == 1
                    or not name.short.isascii()
                )
            )
        if speech[:1].islower():
            return (
                announced or (len(name.words) > 1 and (dialogue or not before)) or (dialogue and not is_stopped(speech))
            )
        if announced or len(name.words) > 1:
            return announced or self._live or not before or self._styles.total() > 1
        return not self._styles["upper"] if self._live else mixed > max(1, self._styles["upper"])

    def _accepts_other(self, label: Label, known: bool, unfinished: bool, announced: bool) -> bool:
        name = label.name
        if label.form == "timed":
            return name.case != "lower" or name.generic or known or not label.speech
        if name.topical or (name.case == "lower" and not name.generic):
            return False
        if label.form == "letter":
            return name.key == "q" or "q" in self._heard
        if label.form == "loose":
            return known or name.generic or self._styles["loose"] > 1 or (len(name.words) > 1 and not unfinished)
        if label.form == "bracket":
            return name.generic or known or (name.case == "title" and len(name.titles + name.words) > 1)
        if announced and name.generic and name.key[-1].isdigit():
            return True
        return self._names_stand_alone and (announced or not unfinished)
