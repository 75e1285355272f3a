"""Printed pages to running text: without line numbers, page numbers, and the lines that each page repeats."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from checkworthy.transcripts import account
from checkworthy.transcripts.sentences.stops import ends_sentence
from checkworthy.transcripts.speakers.labels import find_label

_NUMBERED = re.compile(r"[ \t\f]{0,20}(\d\d?)(?:[ \t]+|$)")
_PAGE_NUMBER = re.compile(r"(?:[-–—] ?)?(\d{1,4})(?: ?[-–—])?")
_PAGE_MARK = re.compile(r"(?:.{0,70}[\s|–—-])?\[?(?:Page|PAGE) \d{1,4}(?: (?:of|OF) \d{1,4})?\]?")
_INDEX_ENTRY = re.compile(r"\d:\d\d?(?:,\d+| \d+:\d)")
_AFTER_WORD = r"(?:(?<=[a-z][.,?”])|(?<=[a-z]{3}))"
_CITATION = re.compile(rf"(?=\d){_AFTER_WORD}\d\d?(?!\S)")
_FOOTNOTE = re.compile(r"\s*(\d\d?)\s*(?:[A-Z][a-z]|$)")
_LONGEST_FOOTNOTE = 9
_EDGE = 3
_FULL_PAGE = 20
_LONGEST_LINE = 100


def running_text(text: str) -> str:
    """The text as if it had never been set in pages. A form feed, where there is one, parts two pages."""
    lines = _with_lines_restored(text).replace("\f", "\n\f\n").split("\n")
    numbers = _line_numbers(lines)
    breaks = _page_breaks(lines, numbers)
    if not numbers and not breaks:
        return text
    dropped = breaks | _running_heads(
        lines, breaks | {at - 1 for at, number in numbers.items() if number == 1}, numbers
    )
    dropped |= _off_the_page(lines, numbers)
    notes = set() if numbers else _take_footnotes(lines, dropped)
    kept: list[str] = []
    turning = False  # Nothing but furniture has come since the last words.
    for at, line in enumerate(lines):
        line = _NUMBERED.sub("", line, 1) if at in numbers else line
        if at in dropped or at in notes:
            account.leave_out(line, "footnotes" if at in notes else account.FURNITURE)
            turning = True
        elif line.strip():
            while turning and kept and not kept[-1]:
                kept.pop()
            if turning and kept and ends_sentence(kept[-1].rstrip()) and not numbers and not lines[at - 1].strip("\t "):
                kept.append("")
            kept.append(line)
            turning = False
        elif not numbers:  # Numbered lines are double-spaced.
            kept.append("")
    return "\n".join(kept)


def _take_footnotes(lines: list[str], furniture: set[int]) -> set[int]:
    """The lines from a number that the page has cited to the page's foot. The citing number is taken off its word."""
    notes: set[int] = set()
    cited: dict[str, int] = {}
    for at, line in enumerate(lines):
        if at in furniture:
            cited.clear()
        elif (note := _FOOTNOTE.match(line)) and note[1] in cited:
            foot = next((n for n in range(at, at + _LONGEST_FOOTNOTE) if n in furniture or n == len(lines)), at)
            notes.update(range(at, foot))
            if foot > at:
                citing = cited.pop(note[1])
                lines[citing] = re.sub(f"{_AFTER_WORD}{note[1]}(?!\\S)", "", lines[citing], count=1)
        else:
            cited.update(dict.fromkeys(_CITATION.findall(line), at))
    return notes


def _line_numbers(lines: Sequence[str]) -> dict[int, int]:
    """The lines that begin with their number on the page, if many do. In a PDF the numbers may stand alone."""
    found = [(at, int(digits[1])) for at, line in enumerate(lines) if (digits := _NUMBERED.match(line))]
    numbers: dict[int, int] = {}
    expected = 1
    for position, (at, number) in enumerate(found):
        starts = [following for _, following in found[position + 1 : position + 3]].count(number + 1) > 0
        if number == expected or (number == 1 and (starts or numbers)) or (not numbers and starts):
            numbers[at], expected = number, number + 1
    written = sum(bool(line.strip()) for line in lines)
    restarts = list(numbers.values()).count(1) > 1
    alone = sum(lines[at].strip().isdigit() for at in numbers)
    numbered = [lines[at] for at in numbers]
    whole_sentences = all(ends_sentence(lines[at].rstrip()) or at + 1 == len(lines) for at in numbers)
    plain_list = whole_sentences and not any(":" in line for line in numbered)
    page_numbers = alone == len(numbers) and not restarts
    counted = max(numbers.values(), default=0) > 2 or alone or any(re.search(r"[A-Z]:", line) for line in numbered)
    return numbers if counted and len(numbers) >= max(3, 0.25 * written) and not (plain_list or page_numbers) else {}


def _off_the_page(lines: Sequence[str], numbers: dict[int, int]) -> set[int]:
    """Where every line of speech is numbered: the lines between pages, centred ones around them, and a word index."""
    if not numbers:
        return set()
    after = range(max(numbers) + 1, len(lines))
    index = set(after) if sum(bool(_INDEX_ENTRY.search(lines[at])) for at in after) > 10 else set()
    gaps = [(range(at + 1, later), numbers[later] == 1) for at, later in pairwise(numbers)]
    in_own_column = sum(lines[at].strip().isdigit() for at in numbers) > 0.7 * len(numbers)
    if in_own_column or any(lines[at].strip() for gap, turns in gaps if not turns for at in gap):
        return index
    centred = {at for at in (*range(min(numbers)), *after) if lines[at].startswith(" " * 12) and ":" not in lines[at]}
    return index | centred | {at for gap, turns in gaps if turns and len(gap) < 30 for at in gap}


def _page_breaks(lines: Sequence[str], numbers: dict[int, int]) -> set[int]:
    """Form feeds, marks like `Page 3 of 9`, and numbers alone on their lines that count up."""
    short = [(at, line.strip(" \t")) for at, line in enumerate(lines) if at not in numbers and len(line) < 200]
    breaks = {at for at, line in short if line == "\f"}
    marks = [at for at, line in short if "age " in line.lower() and _PAGE_MARK.fullmatch(line)]
    breaks.update(at for at in marks if len(marks) > 1 or lines[at].strip(" \t[").lower().startswith("page"))
    alone = [(at, int(digits[1])) for at, line in short if (digits := _PAGE_NUMBER.fullmatch(line))]
    for (at, number), (next_at, following) in pairwise(alone):
        if following == number + 1 and next_at > at + 2 and number < 1500:
            breaks.update((at, next_at))
    return breaks


def _running_heads(lines: Sequence[str], breaks: set[int], numbers: dict[int, int]) -> set[int]:
    """Lines that come back at the edges of pages, and seldom elsewhere."""
    if not breaks:
        return set()
    written = [
        at
        for at, line in enumerate(lines)
        if line.strip() and at not in breaks and not (at in numbers and line.strip().isdigit())
    ]
    edges = set(written[:_EDGE] + written[-_EDGE:])
    page_starts = {bisect_right(written, at) for at in breaks} - {len(written)}
    edges.update(at for start in page_starts for at in written[max(0, start - _EDGE) : start + _EDGE])
    shapes = {at: _shape(lines[at]) for at in written if at not in numbers}
    everywhere, at_edges = Counter(shapes.values()), Counter(shapes[at] for at in edges if at in shapes)
    heads = {
        shape
        for shape, times in at_edges.items()
        if times >= max(2, 0.35 * len(page_starts), 0.8 * everywhere[shape])
        and len(shape) < 150
        and not _is_spoken(shape, times)
    }
    return {at for at, shape in shapes.items() if shape in heads or (shape == "0" and at in edges and heads)}


def _is_spoken(line: str, times: int) -> bool:
    label = find_label(line.replace("0:0", "0:00"))
    return (label is not None and label.kind in ("colon", "timed", "loose", "letter")) or (
        line.endswith((".", "?", "!")) and times < 4
    )


def _with_lines_restored(text: str) -> str:
    """Numbered lines that were joined into one, or wrapped anew, each on a line of its own again."""
    if not re.search(r"\S \d\d? +(?:[A-Z.]{2,12} ){1,2}[A-Z]{2,30}: ", text[:20_000]):
        return text
    flat = " ".join(text.split())
    found = [(token.start(), int(token[0])) for token in re.finditer(r"(?<!\S)\d\d?(?!\S)", flat)]
    starts: list[tuple[int, int]] = []
    for position, (at, number) in enumerate(found):
        if starts and number == starts[-1][1] + 1 and at - starts[-1][0] < _LONGEST_LINE:
            starts.append((at, number))
        elif number == 1 and _comes_soon(2, at, found[position : position + 4]):
            if starts and starts[-1][1] == 1:  # That was the first page's number.
                starts.pop()
            last_at, last = starts[-1] if starts else (0, _FULL_PAGE)
            if last >= _FULL_PAGE or not _comes_soon(last + 1, last_at, found[position : position + 3]):
                starts.append((at, 1))
    if len(starts) < max(4, len(flat) / (2 * _LONGEST_LINE)):
        return text
    lines = [flat[start:end].rstrip() for start, end in pairwise([0, *(at for at, _ in starts), len(flat)])]
    last_lines = [at for at, (_, number) in enumerate(starts) if number == 1 and at]
    furniture = _common_ending([*(lines[at] for at in last_lines), f"{lines[-1]} {lines[0]}"])
    for at in (0, *last_lines, -1):
        words, left = lines[at].split(), Counter(furniture)
        while len(words) > bool(at) and left[shape := _shape(words[-1])] > 0:
            left[shape] -= 1
            account.leave_out(words.pop(), account.FURNITURE)
        lines[at] = " ".join(words)
    return "\n".join(lines)


def _comes_soon(wanted: int, after: int, numbers: Sequence[tuple[int, int]]) -> bool:
    return any(number == wanted and at - after < _LONGEST_LINE for at, number in numbers)


def _common_ending(lines: Sequence[str]) -> list[str]:
    """The words that most pages' last lines end with, which are the foot of one page and the head of the next."""
    tails = [_shape(line[-300:]).split() for line in lines]
    ending: list[str] = []
    while len(tails) > 1:
        [(word, times)] = Counter(tail.pop() if tail else "" for tail in tails).most_common(1)
        if not word or times < max(2, 0.7 * len(tails)):
            break
        ending.append(word)
    return ending


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", " ".join(line.split()))
