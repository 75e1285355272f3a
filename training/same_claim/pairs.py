"""What the judge learns from: mined pairs and written ones. labels/guide.md says how they were labelled."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from checkworthy.same_claim.statement import Statement
from training.data import speech

LABELS = Path(__file__).with_name("labels")
TARGETS = {
    # The second covers the first, the first covers the second, they share a claim, a fact-check would bear on both.
    "same": (1, 1, 1, 1),
    "less": (1, 0, 1, 1),
    "more": (0, 1, 1, 1),
    "overlap": (0, 0, 1, 1),
    "changed": (0, 0, 0, 1),
    "other": (0, 0, 0, 0),
}
_CHOICE = re.compile(r"\[([^|]*)\|([^\]]*)\]|\{([^|]*)\|([^}]*)\}")


class Pair(NamedTuple):
    """`label` says what the first is of the second."""

    one: Statement
    other: Statement
    label: str
    kind: str
    group: str
    """Pairs of one group share a text, and stay on one side of a split."""


def mined(name: str = "mined.tsv") -> Iterator[Pair]:
    """Real sentences, which the labels name by file and position."""
    for row in _rows(name):
        said, language = speech.read(row["source"]), row["source"].removeprefix("speech/")[:2]
        one, other = (Statement(said[int(row[place])].text, language=language) for place in ("one", "other"))
        yield Pair(one, other, row["label"], "mined", f"{row['source']}:{row['one']}")


def grouped() -> Iterator[Pair]:
    """Every two of several real sentences that are near each other, and each with a fact-checker's wording of one."""
    for row in _rows("grouped.tsv"):
        said, group = speech.read(row["source"]), f"{row['source']}:{row['positions']}"
        sentences = [Statement(said[int(position)].text, language="en") for position in row["positions"].split()]
        marked = list(zip(sentences, row["claims"].split(), strict=True))
        for (one, ours), (other, theirs) in combinations(marked, 2):
            if not (ours.isupper() and theirs.isupper()):  # Two changed forms may or may not agree.
                yield Pair(one, other, _label(ours, theirs), "grouped", group)
        for one, ours in marked if row["checked"] else ():
            tidy = Statement(row["checked"], language="en")
            yield Pair(one, tidy, _label(ours, row["checked_claim"]), "checked", group)


def checked(name: str = "checked.tsv") -> Iterator[Pair]:
    """Claims as a fact-checker would word them, each with the real sentences that are nearest to it."""
    for row in _rows(name):
        said = Statement(speech.read(row["source"])[int(row["position"])].text, language="en")
        yield Pair(said, Statement(row["checked"], language="en"), row["label"], "checked", row["checked"])


def mistaken() -> Iterator[Pair]:
    """More of both kinds, which an earlier judge took for one claim. The encoder does not learn from them."""
    for pair in (*mined("mistaken_mined.tsv"), *checked("mistaken_checked.tsv")):
        yield pair._replace(kind="mistaken")


def written() -> Iterator[Pair]:
    """Each row has one claim in three wordings, and another claim on its subject.

    In a wording, `{this|that}` gives a changed form of the claim, and `[this|that]` another claim.
    """
    for row in _rows("written.tsv"):
        yield from _family([(row[name], "en") for name in ("spoken", "reworded", "checked")], row)


def reworded() -> Iterator[Pair]:
    """Short claims in two close wordings, marked in the same way."""
    for row in _rows("reworded.tsv"):
        language = row.pop("language")
        one, other = (Statement(plain(text), language=language) for text in row.values())
        yield Pair(one, other, "same", "reworded", one.text)
        for text, label in (found for marked in row.values() for found in near_misses(marked)):
            miss = Statement(text, language=language)
            yield from (Pair(miss, each, label, "written", one.text) for each in (one, other))


def translated() -> Iterator[Pair]:
    """Some of those claims in other languages, against each other and against the English fact-check."""
    english = _rows("written.tsv")
    for row in _rows("translated.tsv"):
        original, language = english[int(row["row"])], row["language"]
        marked = [(row["spoken"], language), (row["reworded"], language), (original["checked"], "en")]
        yield from (pair for pair in _family(marked, original) if {pair.one.language, pair.other.language} != {"en"})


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
    for text, code, label in [(row["same_subject"], "en", "other"), *misses]:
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
