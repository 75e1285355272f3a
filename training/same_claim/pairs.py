"""What the judge learns from: mined pairs and written ones. labels/guide.md says how they were labelled."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations
from math import nan
from pathlib import Path
from typing import NamedTuple

from checkworthy.same_claim.statement import Statement
from training.data import claimbuster, speech

LABELS = Path(__file__).with_name("labels")
TARGETS = {
    # The second covers the first, the first covers the second, they share a claim, a fact-check would bear on both.
    "same": (1.0, 1, 1, 1),
    "less": (1, 0, 1, 1),
    "more": (0, 1, 1, 1),
    "overlap": (0, 0, 1, 1),
    "shared": (nan, nan, 1, 1),
    "alike": (nan, nan, nan, 1),
    "headline": (nan, nan, nan, nan),
    "changed": (0, 0, 0, 1),
    "other": (0, 0, 0, 0),
}
_debates = cache(claimbuster.table)
_CHOICE = re.compile(r"\[([^|]*)\|([^\]]*)\]|\{([^|]*)\|([^}]*)\}")


class Pair(NamedTuple):
    """`label` says what the first is of the second."""

    one: Statement
    other: Statement
    label: str
    kind: str
    group: str
    """Pairs of one group share texts, and are learned from together."""

    @property
    def in_english(self) -> bool:
        return self.one.language == self.other.language == "en"


def labelled() -> list[Pair]:
    real = [mined("mined.tsv"), mined("mistaken_mined.tsv"), checked("checked.tsv"), checked("mistaken_checked.tsv")]
    return [*chain(*real, grouped("grouped.tsv"), nearest(), written(), reworded("reworded.tsv"), translated())]


def kept_for_last() -> list[Pair]:
    return [*grouped("last_grouped.tsv"), *reworded("last_reworded.tsv")]


def mined(name: str) -> Iterator[Pair]:
    """Real sentences, which the labels name by file and position."""
    for row in _rows(name):
        one, other = (_said(row["source"], row[place]) for place in ("one", "other"))
        yield Pair(one, other, row["label"], "mined", f"{row['source']}:{row['one']}")


def grouped(name: str) -> Iterator[Pair]:
    """Every two of several real sentences that are near each other, and each with a fact-checker's wording of one."""
    for row in _rows(name):
        group = f"{row['source']}:{row['positions']}"
        sentences = [_said(row["source"], position) for position in row["positions"].split()]
        marked = list(zip(sentences, row["claims"].split(), strict=True))
        yield from (Pair(*pair, "grouped", group) for pair in marked_pairs(marked))
        tidy, letter = Statement(row["checked"], language="en"), row["checked_claim"]
        for one, ours in marked if tidy.text else ():
            label = "changed" if letter.isupper() and letter in ours else _label(ours, letter)
            yield Pair(one, tidy, label, "checked", group)
        for one in [one for one, ours in marked if letter.lower() in ours][:1] if row["headline"] else ():
            yield Pair(one, Statement(row["headline"], language="en"), "headline", "headline", group)


def marked_pairs(marked: Sequence[tuple[Statement, str]]) -> Iterator[tuple[Statement, Statement, str]]:
    """Every two sentences of a group, and the label that follows from their marks."""
    for (one, ours), (other, theirs) in combinations(marked, 2):
        if not (ours.isupper() and theirs.isupper()):  # Two changed forms may or may not agree.
            yield one, other, _label(ours, theirs)


def nearest() -> Iterator[Pair]:
    """Real sentences, each with the fact-checks of other groups that a search finds for it."""
    archive = [Statement(row["checked"], language="en") for row in _rows("grouped.tsv")]
    for row in _rows("nearest.tsv"):
        said = _said(row["source"], row["position"])
        for number, label in zip(row["rows"].split(), row["labels"].split(), strict=True):
            yield Pair(said, archive[int(number)], label, "checked", said.text)


def checked(name: str) -> Iterator[Pair]:
    """Claims as a fact-checker would word them, each with the real sentences that are nearest to it."""
    for row in _rows(name):
        said = _said(row["source"], row["position"])
        yield Pair(said, Statement(row["checked"], language="en"), row["label"], "checked", row["checked"])


def written() -> Iterator[Pair]:
    """Each row has one claim in three wordings, and another claim on its subject.

    In a wording, `{this|that}` gives a changed form of the claim, and `[this|that]` another claim.
    """
    for row in _rows("written.tsv"):
        yield from _family([(row[name], row["language"]) for name in ("spoken", "reworded", "checked")], row)


def reworded(name: str) -> Iterator[Pair]:
    """Short claims in two close wordings, marked in the same way."""
    for row in _rows(name):
        language = row.pop("language")
        one, other = (Statement(plain(text), language=language) for text in row.values())
        yield Pair(one, other, "same", "written", one.text)
        for text, label in (found for marked in row.values() for found in near_misses(marked)):
            miss = Statement(text, language=language)
            yield from (Pair(miss, each, label, "written", one.text) for each in (one, other))


def translated() -> Iterator[Pair]:
    """Some of those claims in other languages, against each other and against the English fact-check."""
    english = _rows("written.tsv")
    for row in _rows("translated.tsv"):
        original, language = english[int(row["row"])], row["language"]
        marked = [(row["spoken"], language), (row["reworded"], language), (original["checked"], "en")]
        family = (pair for pair in _family(marked, original) if not pair.in_english)
        yield from (pair._replace(group=f"{language} {pair.group}") for pair in family)


def _said(source: str, position: str) -> Statement:
    if source.startswith("speech/"):
        return Statement(speech.read(source)[int(position)].text, language=source.removeprefix("speech/")[:2])
    return Statement(_debates(source)[int(position)]["Text"], language="en")


def _label(ours: str, theirs: str) -> str:
    """From the marks of grouped.tsv."""
    if not (shared := set(ours.lower()) & set(theirs.lower()) - set(".+-")):
        return "other"
    if not shared & set(ours) & set(theirs):
        return "changed"
    more, less = (
        "+" in one or bool(set(one) - set(other) - {"-"}) or ("-" in other and "-" not in one)
        for one, other in ((ours, theirs), (theirs, ours))
    )
    return "overlap" if more and less else "more" if more else "less" if less else "same"


def _family(marked: Sequence[tuple[str, str]], row: dict[str, str]) -> Iterator[Pair]:
    wordings, group = [Statement(plain(text), language=code) for text, code in marked], plain(row["checked"])
    for one, other in combinations(wordings, 2):
        yield Pair(one, other, "same", "written", group)
    misses = [(text, code, label) for each, code in marked for text, label in near_misses(each)]
    for text, code, label in [(row["same_subject"], row["language"], "other"), *misses]:
        yield from (Pair(Statement(text, language=code), one, label, "written", group) for one in wordings)


def plain(marked: str) -> str:
    """The wording with each of its first choices."""
    return " ".join(_CHOICE.sub(lambda found: found[1] or found[3] or "", marked).split())


def near_misses(marked: str) -> Iterator[tuple[str, str]]:
    """The wording with each second choice in turn, and its label."""
    for found in _CHOICE.finditer(marked):
        text = plain(marked[: found.start()] + (found[2] or found[4] or "") + marked[found.end() :])
        yield text, "other" if found[0][0] == "[" else "changed"


def _rows(name: str) -> list[dict[str, str]]:
    with (LABELS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
