"""Learns how a transcript marks its speakers, and who they are. A file is surveyed first; a feed learns as it goes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from checkworthy.transcripts import options
from checkworthy.transcripts.speakers.labels import BARE, LONGEST_LABEL, WEAK, Form, Label, find_label
from checkworthy.transcripts.speakers.names import Name, parse_name
from checkworthy.transcripts.speakers.survey import are_quotations, may_name, sightings, styles_used

_SURVEYED_CHARS = 2_000_000
_MOST_NAMES = 10_000


class Convention:
    """The style of a transcript's labels, and the speakers who are known to have one."""

    def __init__(self, forms: Sequence[Form] = (), lines: Iterable[str] | None = None) -> None:
        """`lines` are a file's stripped lines, blank ones too. A live feed has none."""
        self.forms = tuple(forms)
        self.live = lines is None
        self.lines = 0
        self.announces = False
        """The last label came after `>>` or a time stamp."""
        self.labels: list[Label] = []
        """What the survey took for labels, in order."""
        self.first_words: set[str] = set()
        """The words that known labels begin with."""
        self._counts: Counter[tuple[str, str]] = Counter()
        self._known: set[tuple[str, str]] = set()
        self._met: set[tuple[str, str]] = set()
        self._heard: set[str] = set()
        self.whole_names: dict[str, Name] = {}
        """The known speakers, by the titles and words of their labels."""
        self._first_speakers: dict[str, str] = {}
        self._shared: set[str] = set()  # The styles that two speakers have.
        self._styles: Counter[str] = Counter()
        self._spellings: Counter[str] = Counter()
        self._inline = self._spaced = self._capitals = self._certain = self._returning = self._labels = 0
        self.single_names = False
        """Someone who comes back is labelled with a single word."""
        self.used: set[str] = set()
        """The styles that mark speakers here."""
        self.quoted: bool | None = None
        """Whether the labels in one person's speech surely only bring in quotations. None for any other file."""
        self.text = ""
        if lines is not None:
            self._survey(lines)

    def __copy__(self) -> "Convention":
        """One that can learn without changing this one."""
        other = object.__new__(Convention)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    def find(self, text: str) -> Label | None:
        """The label that the text seems to start with."""
        label = find_label(text, self.forms)
        if (label is None or (label.kind in WEAK and not label.form.certain)) and text[:1].isupper():
            if label and ("alone" not in self.used or (label.needs_own_line and self.knows(label))):
                return label
            words = text[:80].split(" ", 5)
            for size in range(min(4, len(words) - 1), 0, -1):
                who = " ".join(words[:size])
                if who in self.whole_names and not words[size][:1].islower():
                    return Label(self.whole_names[who], BARE, len(who), text[len(who) : LONGEST_LABEL].strip())
        return label

    def learn(self, label: Label, *, announced: bool) -> None:
        """Take note of a label that was accepted."""
        self.announces = announced
        self._know(label)
        if len(self._heard) < _MOST_NAMES:
            surname = label.name.key.partition(" of ")[0].rpartition(" ")[2]  # `Mr. WEN of Ohio`
            self._heard.update((label.name.key, surname))
        if self.live:
            self._tally(label)
            self._styles[label.style] += 1
            self.used.add(label.style)

    def uses(self, label: Label) -> bool:
        """Whether labels of this style mark speakers here."""
        return label.style in self.used

    def knows(self, label: Label) -> bool:
        """Whether this is a known speaker's label, in the style that they have here."""
        return (label.style, label.name.key) in self._known

    def has_heard(self, label: Label) -> bool:
        """Whether someone of this name has spoken so far, in whatever style."""
        return label.name.key in self._heard

    def has_heard_any(self, words: Iterable[str]) -> bool:
        """Whether one of the words is the surname of someone who has spoken."""
        return not self._heard.isdisjoint(words)

    def admits(self, label: Label) -> bool:
        """The Congressional Record has one style of label, and prints letters and bills that are full of others."""
        record = self._styles["record"]
        return label.form.certain or record < 2 or 2 * record < self._returning

    def returns(self, label: Label) -> bool:
        """Whether the name is used more than once."""
        return self.has_heard(label) or self.count(label) > 1

    def count(self, label: Label) -> int:
        """How often the survey met the label."""
        return self._counts[label.style, label.name.key]

    def spelled(self, name: Name) -> int:
        """How often the survey met a label with just these titles and words."""
        return self._spellings[name.short]

    @cached_property
    def words(self) -> Counter[str]:
        """How often the file has each word, in just that letter case."""
        return Counter(re.findall(r"[^\W\d_][\w'-]*", self.text))

    def labelled(self, *styles: str) -> int:
        """The number of labels in these styles, or in any."""
        return sum(self._styles[style] for style in styles) if styles else self._styles.total()

    @property
    def established(self) -> bool:
        """Two speakers share a style, so that a label in another style is suspect."""
        return not self._shared.isdisjoint(self.used)

    @property
    def in_capitals(self) -> bool:
        """Most labels are."""
        return self._capitals > 0.6 * self._labels

    @property
    def official(self) -> bool:
        """Many labels are in the form of a known publisher."""
        return self._certain > 0.3 * self._labels

    @property
    def runs_on(self) -> bool:
        """Most turns begin in the middle of a line, so line breaks say little."""
        return self._inline > 0 and 2 * self._inline >= len(self.labels)

    @property
    def spaced(self) -> bool:
        """Turns are set apart by blank lines."""
        return len(self.labels) > 1 and self._spaced >= 0.8 * len(self.labels)

    @property
    def is_dialogue(self) -> bool:
        """Most lines have a label that is not in capitals."""
        return self.labelled("title", "lower") >= max(1, 0.6 * self.lines)

    def _tally(self, label: Label) -> None:
        self._labels += 1
        self._capitals += label.name.case == "upper"
        self._certain += label.form.certain and label.kind != "part"
        self._returning += not label.form.certain and self.returns(label) and (self.live or label.name.is_full)
        self.single_names |= " " not in label.name.short and self.returns(label)

    def _know(self, label: Label) -> None:
        name = label.name
        if len(self._met) < _MOST_NAMES and (label.style, name.written) not in self._met:
            self._met.add((label.style, name.written))
            self._known.update((label.style, key) for key in (name.key, *name.words[-1:]))
            if office := parse_name(name.office):
                self._known.add((label.style, office.key))
                self.whole_names.setdefault(office.short, office)
            surname = name.key.rpartition(" ")[2]
            if self._first_speakers.setdefault(label.style, surname) != surname:
                self._shared.add(label.style)
            self.whole_names.setdefault(name.short, name)
            self.first_words.update(text.split()[0].rstrip(".") for text in (name.written, name.short))

    def _survey(self, lines: Iterable[str]) -> None:
        head, room = [], _SURVEYED_CHARS  # Past this, the file is learnt as a feed is.
        for line in lines:
            head.append(line[:room])
            if (room := room - len(line) - 1) <= 0:
                break
        options.settle(head)
        self.lines, self.text = sum(map(bool, head)), " ".join(head)
        seen = list(sightings(head, self.forms))
        self._counts.update((label.style, label.name.key) for label, where in seen if where != "broken")
        seen = [(label, where) for label, where in seen if may_name(label)]
        self.quoted = are_quotations(seen, head, self._counts)
        seen = seen if self.quoted is None else []
        self.used = styles_used(seen, self._counts, self.lines)
        for label, where in seen:
            if where == "broken" or (label.style not in self.used and (where == "inline" or label.kind in WEAK)):
                continue
            self._styles[label.style] += 1
            if label.style in self.used:
                self.labels.append(label)
                self._tally(label)
                self._spellings[label.name.short] += 1
                self._inline += where == "inline"
                self._spaced += where == "paragraph"
                if label.form.certain or label.style == "upper" or self.count(label) > 1 or where != "inline":
                    self._know(label)
