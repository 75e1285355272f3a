"""The first pass over a file: everything that looks like a label, and which styles of label the file really uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from checkworthy.transcripts import options
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import dangles, ends_sentence
from checkworthy.transcripts.speakers.figures import LIST_LEAD, is_figure
from checkworthy.transcripts.speakers.labels import WEAK, WINDOW, Form, Label, find_label, odd_label
from checkworthy.transcripts.speakers.stamps import without_lead

Sighting = tuple[Label, Literal["paragraph", "line", "broken", "inline"]]
"""A label, and whether it starts a paragraph, a line, a line that broke mid-sentence, or none of them."""

_LEAST_SHARE = {"alone": 0.02, "dash": 0.05}
"""Of the lines. Any long speech has a few of these shapes."""
_ONLY_NAMES = re.compile(r"(?:[A-Z][\w.'’-]*,? ){1,9}[A-Z][\w'’-]*")
_AFTER_SENTENCE = re.compile(r"[.?!…\"”’)\]—–-]\s+(?=[^\sa-z])")


def sightings(lines: Iterable[str], forms: Sequence[Form]) -> Iterator[Sighting]:
    """Whatever has the shape of a label, at the start of a line or after a sentence."""
    before = ""
    for line in lines:
        if line and line[0].isprintable():  # A layout marks lines that nobody spoke with a control character.
            text = without_lead(line)
            label = find_label(text, forms) or odd_label(text)
            if label:
                phrase = line[0].islower() and label.name.is_full and not ends_sentence(before)
                broken = len(before) > 50 and (phrase or dangles(before)) and text == line
                yield label, "broken" if broken else "line" if before else "paragraph"
            yield from _inline(text, label.size if label and may_name(label) else 0, forms)
        before = line


def _inline(text: str, done: int, forms: Sequence[Form]) -> Iterator[Sighting]:
    for gap in _AFTER_SENTENCE.finditer(text, max(0, done - 1)):
        if gap.end() >= done and ends_sentence(text[max(0, gap.start() - 11) : gap.start() + 1]):
            rest = text[gap.end() : gap.end() + WINDOW]
            start = without_lead(rest) if rest[0].isdigit() else rest
            label = find_label(start, forms)
            if label and not label.needs_own_line and label.style != "lower":
                done = gap.end() + len(rest) - len(start) + label.size * label.is_marked
                yield label.inline, "inline"


def styles_used(seen: Sequence[Sighting], counts: Counter[tuple[str, str]], lines: int) -> set[str]:
    """The style with most support, and any other that has speakers who come back."""
    support: defaultdict[str, float] = defaultdict(float)
    names: defaultdict[str, set[str]] = defaultdict(set)
    returning: defaultdict[str, set[str]] = defaultdict(set)
    opening = {label.style for label, where in seen if where != "inline"}
    for label, where in seen:
        name, times = label.name, counts[label.style, label.name.key]
        if label.style == "title" and times == 1 and _ONLY_NAMES.fullmatch(label.speech):  # `Chair: Ana Moreno`
            continue
        full_capitals = label.kind == "stop" and name.case == "upper" and name.is_full and not label.speech.isupper()
        sure = (
            label.form.certain or (label.kind not in WEAK and (name.generic or label.style == "upper")) or full_capitals
        )
        support[label.style] += 1 if sure or times > 1 else 0.1 if where == "inline" else 0.4
        names[label.style].add(name.key)
        if sure or times > (2 if where == "inline" else 1) or (name.generic and where != "inline"):
            returning[label.style].add(name.key)
    strong = sum(weight for style, weight in support.items() if style not in (*WEAK, "letter"))
    asked = "q" in names["letter"]
    for style in WEAK:
        led = style in opening or len(returning[style]) + (asked and style == "stop") > 1
        enough = support[style] > max(3 * strong, lines * _LEAST_SHARE.get(style, 0))
        if not (led and enough and returning[style] and len(names[style]) + asked > 1):
            support.pop(style, None)
    weak = sorted(support.keys() & set(WEAK), key=support.__getitem__)
    for style in [*weak[:-1], "letter"]:
        support.pop(style, None)
    most = max(support.values(), default=0.0)
    usual = [style for style, weight in support.items() if weight == most and (style in opening or returning[style])]
    also = [style for style, weight in support.items() if returning[style] and weight >= 0.1 * most]
    also += ["letter"] if asked and (counts["letter", "q"] > 1 or "letter" in opening) else []
    return {*usual[:1], *also, *(label.style for label, _ in seen if label.form.certain)}


def are_quotations(seen: Sequence[Sighting], lines: Sequence[str], counts: Counter[tuple[str, str]]) -> bool | None:
    """Whether the file is a speech that reads out lines like `Ana Moreno: "..."`. False if it may be, None if not."""
    labels = [label for label, _ in seen if label.is_marked]
    parts = any(label.name.generic and not label.name.role for label in labels)
    if parts or not labels or any(label.style != "title" or label.form.certain for label in labels):
        return None
    written = [line for line in lines if line]
    first = next((at for at, line in enumerate(written) if labels[0].name.written in line), 0)
    if not any(ends_sentence(line) or line.endswith(":") for line in written[:first]):
        return None
    once, said_by = all(counts["title", label.name.key] == 1 for label in labels), options.current().said_by
    if all(label.speech.startswith(('"', "“", "‘", "«", "„")) for label in labels):
        return True if len(written) >= (len(labels) + 2 if once else 3 * len(labels)) else None
    rare = first > 5 and len(labels) < _LEAST_SHARE["alone"] * len(written)
    given = language().fold(said_by or "").split()
    if not (once and (said_by or rare)) or any(label.name.key.rpartition(" ")[2] in given for label in labels):
        return None
    return bool(LIST_LEAD.search(written[first - 1][-200:]))


def may_name(label: Label) -> bool:
    """Whether the label counts as evidence of the convention. Headings, figures and places do not."""
    name = label.name
    if label.kind == "aside":
        return False
    if label.form.verbatim or label.form.certain:
        return label.form.certain
    topical = name.topical and not (name.written == "QUESTION" and label.kind == "stop")
    return not (topical or is_figure(label) or (name.is_place and label.kind == "colon" and name.case != "upper"))
