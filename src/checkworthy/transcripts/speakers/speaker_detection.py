"""Decides whether a label names a speaker, from its shape, its place and the rest of the transcript."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from checkworthy.transcripts.sentences.segments import dangles
from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.labels import Label

_NUMBER = r"(?:[$€£]?\d[\d.,]*|[a-z]{3,9}(?:[- ][a-z]{3,5})?(?= per ?cent))"
_UNIT = r"(?:%|per ?cent|points?|votes?|seats?|[mb]illion)"
_OF_WHOM = r"(?: (?:among|with) [\w ]{1,30}| of [\w ]{0,20}(?:voters|votes?|respondents|adults)| support| approv\w+)"
_FIGURE = re.compile(rf"(?:about |just |only |up |down )?{_NUMBER} ?{_UNIT}?{_OF_WHOM}?(?:[.,;]?$|[.,;] | ?\()", re.I)
_POLL = re.compile(r"\b(?:polls?|polling|survey|results|tally|standings)\b", re.I)


def is_figure(label: Label | None) -> bool:
    """`Undecided: 11 percent`, as in a poll read out."""
    return bool(label and label.form == "colon" and _FIGURE.match(label.speech[:60]))


@dataclass(frozen=True, slots=True)
class Place:
    """Where a label stands."""

    before: str
    """The last line of speech."""
    adjacent: bool
    """No blank line lies between."""
    announced: bool
    """`>>`, a dash or a time stamp came first."""
    in_list: bool
    """The line above or below is a figure too."""

    @property
    def mid_sentence(self) -> bool:
        return self.adjacent and not self.announced and dangles(self.before)

    @property
    def unfinished(self) -> bool:
        return self.adjacent and not self.announced and self.before[-1:] not in "-—" and not is_stopped(self.before)

    @property
    def after_colon(self) -> bool:
        return not self.announced and self.before.endswith(":")


class Cast:
    """What is known of a transcript's labels. A file is surveyed first; a live feed is learnt as it comes."""

    def __init__(self, labels: Iterable[Label | None] | None = None, *, bare_names: bool = False) -> None:
        """`labels` has an entry for each line. `bare_names` allows a name alone on its line, with no colon or time."""
        self._live = labels is None
        self._heard: set[str] = set()
        self._counts: Counter[tuple[str, str]] = Counter()
        self._styles: Counter[str] = Counter()
        self._announces = False
        self._lines = 0
        for label in labels or ():
            self._lines += 1
            if label and not is_figure(label):
                self._counts[label.form, label.name.key] += 1
                self._styles[label.name.case if label.form == "colon" else label.form] += not label.name.topical
        alone = self._styles.pop("alone", 0)
        returning = any(form == "alone" and times > 1 for (form, _), times in self._counts.items())
        self.names_stand_alone = bare_names and returning and alone > max(self._styles.total(), self._lines / 20)

    def returns(self, label: Label) -> bool:
        """Whether the name is used more than once."""
        return label.name.key in self._heard or self._counts[label.form, label.name.key] > 1

    def accepts(self, label: Label, place: Place) -> bool:
        name = label.name
        if label.form != "colon":
            accepted = self._accepts_layout(label, place)
        elif is_figure(label) and not place.announced:
            accepted = self._accepts_figure(label, place)
        elif name.topical:
            asks = name.key in ("question", "answer")
            in_style = self._styles["title"] > self._styles["upper"] and label.speech[:1].isupper()
            accepted = (
                (asks or self.returns(label)) if name.case == "upper" else asks and in_style and self.returns(label)
            )
        elif name.case == "upper" or name.titles or name.generic:
            accepted = self.returns(label) or not self._is_wrapped_speech(label, place)
        else:
            accepted = self._accepts_mixed_case(label, place)
        if accepted:
            self._heard.update((name.key, *name.words[-1:]))
            self._styles[name.case] += self._live
            self._announces = place.announced
        return accepted

    def _is_wrapped_speech(self, label: Label, place: Place) -> bool:
        """`I have one word for / NATO: pay up`, where only the line break makes a label."""
        if label.speech.isupper() and self._announces:
            return place.unfinished
        if 0 < 0.7 * self._lines < self._styles.total():
            return False
        return place.mid_sentence and (label.speech[:1].islower() or label.speech.isupper())

    def _accepts_figure(self, label: Label, place: Place) -> bool:
        """A speaker may answer with a figure, but a list of figures is being read out."""
        if not (self.returns(label) or label.name.case == "upper" or label.name.generic):
            return False
        if place.before.endswith("?"):
            return True
        return not (place.in_list or place.after_colon or _POLL.search(place.before[-120:]))

    def _accepts_mixed_case(self, label: Label, place: Place) -> bool:
        """`Ana Moreno: ...` could be prose, so it needs more evidence than `MORENO: ...` does."""
        name, returns, lower = label.name, self.returns(label), label.speech[:1].islower()
        if place.after_colon or (place.mid_sentence and (lower or not returns) and not self._is_dialogue):
            return False
        if name.case == "lower":
            short = len(name.words) == 1 and label.speech == label.speech.lower()
            return self._is_dialogue and self._lines > 1 and len(name.words) <= 2 and (returns or short)
        full = len(name.words) > 1 or bool(name.role or name.tag)
        if returns or place.announced:
            return True
        if lower:
            talk = self._is_dialogue and (full or bool(self._heard) or not is_stopped(label.speech))
            return talk or (full and (self._live or not place.before))
        if full:
            return self._live or not place.before or self._styles.total() > 1
        if self._live:
            return not self._styles["upper"]
        return self._is_dialogue or self._styles["title"] > max(1, self._styles["upper"])

    @property
    def _is_dialogue(self) -> bool:
        """Whether most lines have a label that is not in capitals."""
        return self._styles["title"] + self._styles["lower"] >= max(1, 0.6 * self._lines)

    def _accepts_layout(self, label: Label, place: Place) -> bool:
        name, returns = label.name, self.returns(label)
        if label.form == "timed":
            return name.case != "lower" or name.generic or returns or not label.speech
        if name.topical or (name.case == "lower" and not name.generic):
            return False
        if label.form == "letter":
            return name.key == "q" or "q" in self._heard
        if label.form == "loose":
            return (
                returns or name.generic or self._styles["loose"] > 1 or (len(name.words) > 1 and not place.unfinished)
            )
        if label.form == "bracket":
            return returns or name.generic or (name.case == "title" and len(name.titles + name.words) > 1)
        numbered = name.generic and name.key[-1].isdigit()
        return not place.unfinished and (numbered or self.names_stand_alone)
