"""Labels that do not start a line: in text saved as one line, after an interruption, or broken by hard wrapping."""

import re
from collections.abc import Iterator
from dataclasses import replace

from checkworthy.transcripts import account
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import dangles, ends_sentence
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.labels import BARE, LONGEST_LABEL, WEAK, WINDOW, Label
from checkworthy.transcripts.speakers.names import as_written

_WORD_START = re.compile(
    r"(?:(?<!\S)|(?<=[a-z][.?!])(?=[A-Z]{2})|(?<=—)|(?<=--))(?:[^\Wa-z]|[\[(*+<=/]|[a-z]\S{0,60}@)\S?"
)
_ACRONYMS = ("U.S", "D.C", "U.N", "U.K", "E.U", "US", "USA", "OK", "TV", "EU", "UN", "UK")
_WORD_AND_STOP = re.compile(r"(?:[a-z\d%.]{3}\.|[?!])[\"”’]?$")
_JOINT = re.compile(r"[A-Z\[](?:(?<=[a-z\d,%].)|(?<=[a-zA-Z.\"”][.?!…].)|(?<=[a-z.?!][\"”].)|(?<=--.)|(?<=—.))")
_CAPITALS = re.compile(r" (?<=[^A-Z] )(?:[A-Z]\.){0,4}([A-Z]{4,40})(?=:| [A-Z'’-]{2,30}[:.] )")
_PREFIX = re.compile(r"\W*(?:[a-z]|Ma?c|D[aeiu]|L[ae]|V[ao]n|Fitz|St\.|[A-Z][a-z]\.)")


def candidates(text: str, start: int, file: Convention) -> Iterator[tuple[int, Label | None]]:
    """Each offset from `start` on where a label may begin, with the label if one does."""
    shaped = bool(file.forms) or not file.used.isdisjoint((*WEAK, "letter", "bracket"))
    colon = -1
    for word in _WORD_START.finditer(text, start):
        at = word.start()
        if colon < at:
            colon = text.find(":", at) % (len(text) + LONGEST_LABEL + 2)
        near = colon - at < LONGEST_LABEL
        if not near and not shaped:
            if colon > len(text):
                return
            continue
        rest = text[at : at + WINDOW]
        fresh = ends_sentence(text[max(0, at - 16) : at].rstrip())
        likely = fresh or (near and (word[0].isupper() or colon - at < 50))
        if likely or rest.partition(" ")[0].strip("*[:.") in file.first_words:
            label = file.find(rest)
            if label and label.needs_own_line and file.runs_on and file.knows(label):  # Wrapping ended the line.
                label = replace(label, form=BARE)
            if label and (label.needs_own_line or holds_truer_label(label, rest, file, mid_sentence=not fresh)):
                continue
            if label or fresh:
                yield at, label and label.inline


def glued_labels(text: str, file: Convention) -> Iterator[int]:
    """The offsets of labels that were typed straight onto the last word of the turn before."""
    for at in sorted({*(joint.start() for joint in _JOINT.finditer(text)), *_joints_in_capitals(text, file)}):
        first = text[at : at + 40].partition(" ")[0]
        if first.strip("[:.") not in file.first_words and ":" not in text[at : at + 60]:
            continue
        label = file.find(text[at : at + WINDOW])
        if label is None or not file.uses(label) or label.kind == "bare":
            continue
        word = text[max(0, at - 40) : at].rpartition(" ")[2]
        if _PREFIX.fullmatch(word) or file.spelled(as_written(word + label.name.short)) > 1:
            continue
        plain = label.kind not in WEAK and (label.style == "upper" or label.name.is_full) and not word.istitle()
        if plain or (file.knows(label) and (file.returns(label) or label.kind not in WEAK)):
            account.label(word + first)
            account.expect(f"{word} {first}")
            yield at


def _joints_in_capitals(text: str, file: Convention) -> Iterator[int]:
    """Where a known name ends a word inside a sentence, as in `the FBIMORENO:`."""
    for word in _CAPITALS.finditer(text) if file.in_capitals and not text.isupper() else ():
        start, end = word.span(1)
        if word[1] not in file.first_words and not ends_sentence(text[max(0, start - 16) : word.start()]):
            yield from (at for at in range(start + 1, end - 2) if text[at:end] in file.first_words)


def with_labels_whole(lines: list[str], file: Convention, width: int | None) -> list[str]:
    """Where wrapping at `width` broke a label over two or three lines, its beginning moves down to its end."""
    mended = list(lines)
    for number in range(len(mended) - 1):
        line = mended[number]
        if not (line and mended[number + 1] and line[0].isprintable()):
            continue
        if _WORD_AND_STOP.search(line[-5:]) and ends_sentence(line) and not file.runs_on:
            continue
        below = " ".join(mended[number + 1 : number + 3 if mended[number + 2 : number + 3] != [""] else number + 2])
        if not (file.forms or ":" in below[:LONGEST_LABEL] or not file.used.isdisjoint(WEAK)):
            continue
        full = width is not None and len(lines[number]) + len(below.partition(" ")[0]) >= 0.9 * width
        start = _broken_label(line, below[:WINDOW], file, full=full)
        if start is not None:
            mended[number : number + 2] = line[:start].rstrip() or "\0", f"{line[start:]} {mended[number + 1]}"
    return [line for line in mended if line != "\0"]


def _broken_label(line: str, below: str, file: Convention, *, full: bool) -> int | None:
    """Where in the line a label begins that ends below it."""
    cut = max(0, len(line) - LONGEST_LABEL)
    joined, done = f"{line[cut:]} {below}", 0
    own = file.find(below)
    may_run_on = not below[0].isupper() or (full and "stop" in file.used)
    if not file.runs_on and (_fills_a_line(own) or (not may_run_on and _fills_a_line(file.find(line)))):
        return None
    for at, label in candidates(joined, 0, file) if cut else _from_start(joined, file):
        if at >= len(line) - cut:
            break
        if label is None or at < done:
            continue
        if at + label.size <= len(line) - cut:
            done = at + label.size if label.is_marked else done
            ends_line = at + label.size == len(line) - cut
            if ends_line and label.kind in ("stop", "bare") and file.runs_on and file.uses(label):
                return cut + at if file.knows(label) and not (own and own.kind == label.kind) else None
            continue
        name = label.name
        titled = len(name.titles) >= len(line[cut + at :].split()) and not line[cut + at].islower()
        fresh = at == 0 or ends_sentence(joined[:at].rstrip())
        long_role = label.style == "upper" and bool(name.role or name.tag) and not (own and file.count(own) > 1)
        long_role &= (full or len(line) > 50 or dangles(line)) and not re.search(r"\d{4}", name.role)
        known = file.knows(label) and (full or titled)
        new = full and not name.short[0].islower() and (fresh or label.style == "upper")
        new &= not (own and file.spaced and not at)
        if label.form.certain or name.office or long_role or (file.uses(label) and (known or new)):
            return cut + at
    return None


def _fills_a_line(label: Label | None) -> bool:
    return label is not None and label.kind == "alone" and label.form.certain


def _from_start(text: str, file: Convention) -> Iterator[tuple[int, Label | None]]:
    label = file.find(text)
    if label and not label.needs_own_line and not holds_truer_label(label, text, file):
        yield 0, label
    yield from candidates(text, 1, file)


def holds_truer_label(label: Label, text: str, file: Convention, *, mid_sentence: bool = False) -> bool:
    """In `Senator -- Ana Moreno:` or `the U.S. MORENO:`, the first words belong to the turn before."""
    name = label.name
    if label.form.certain or name.office or label.kind in WEAK or label.kind == "fenced":
        return False
    if file.count(label) > 1 and not (name.role or name.titles) and name.case != "lower":
        return False
    for gap in re.finditer(r" +(?![ (])", text[: label.size]):
        inner = file.find(text[gap.end() :])
        if inner is None or inner.name.case == "lower" or gap.end() + inner.size != label.size:
            continue
        if not (file.knows(inner) or inner.form.certain):
            continue
        lead, returns = text[: gap.start()], file.count(inner) > 1
        if all(word.rstrip(".") in language().titles for word in lead.lower().split()):
            unlike = lead.istitle() and inner.style == "upper" and file.spelled(inner.name) > file.spelled(name)
            if returns and (unlike or inner.name.titles[:1] in (("mr",), ("ms",), ("mrs",))):
                return True
            continue
        parted = returns and (lead.endswith((",", "-", "—", "–")) or lead == inner.name.short)
        if name.case == inner.name.case == "upper" and not label.speech.isupper():
            unnamed = mid_sentence and returns and not (name.role or name.tag or file.words[lead.title()])
            acronym = " " not in lead and (unnamed or lead.count(".") > 2 or lead.rstrip(".") in _ACRONYMS)
            return acronym or (parted and not inner.name.generic)
        whole = len(inner.name.words) > 1 and returns and file.runs_on and not name.titles
        return name.case == "lower" or parted or whole or inner.style != label.style
    return False
