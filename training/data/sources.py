"""The openly licensed speech that the debate models may learn from, and where each sentence stands in its file.

A position is a row number in a table. In prose it is `start-end`, characters of the file once each run of white space
is made one space. Nothing here uses the product's readers, so a change to them changes no model.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import sentencex

from training.data import claimbuster, speech
from training.workspace import DATA

REPORTED_DEBATES = ("Sep 12, 2019", "March 15, 2020")
"""The dates, in debates_2020.csv, of the two debates that the benchmarks use."""
CLAIMBUSTER, PRIMARIES = "claimbuster/crowdsourced.csv", "transcripts/debates_2020.csv"
_PROSE = ("records/briefings/*.md", "records/commons/*.txt", "records/congress/*.htm")
_SPEAKER = re.compile(r"^(?:Q |[^:]{2,40}: |[A-Z]{3,}[A-Za-z ]*\. )")
_NOT_SPEECH = re.compile(r"^[(\[`<]|\[\[|<|\bshall\b|\.--|_{3}")
"""The Congressional Record also prints the text of bills, and page marks."""


def text_at(source: str, position: str) -> str:
    if source == CLAIMBUSTER:
        return claimbuster.table(source)[int(position)]["Text"]
    if source == PRIMARIES:
        return _mended(claimbuster.table(source)[int(position)]["text"])
    if source.startswith("speech/"):
        return speech.read(source)[int(position)].text
    if source.endswith(".tsv"):
        return _lines(source)[int(position)]
    start, end = map(int, position.split("-"))
    return _prose(source)[start:end]


def event_at(source: str, position: str) -> str:
    """The debate, briefing or address that a sentence is from."""
    column = {CLAIMBUSTER: "File_id", PRIMARIES: "time"}.get(source)
    return claimbuster.table(source)[int(position)][column] if column else source


def unlabelled_events() -> dict[str, list[str]]:
    """The sentences of each primary debate and public record, less the debates that the benchmarks use."""
    found = defaultdict(list)
    for event, text in _sentences():
        if not event.startswith(REPORTED_DEBATES):
            found[event].append(text)
    return found


def _sentences() -> Iterator[tuple[str, str]]:
    for record in claimbuster.table(PRIMARIES):
        yield record["time"], _mended(record["text"])
    for source in _sources("records/governors/*.tsv"):
        yield from ((source, text) for text in _lines(source)[1:])
    for source in (source for pattern in _PROSE for source in _sources(pattern)):
        texts = (_SPEAKER.sub("", text.strip()) for text in sentencex.segment("en", _prose(source)))
        yield from ((source, text) for text in texts if not _NOT_SPEECH.search(text))


def _mended(text: str) -> str:
    """Some debates in debates_2020.csv kept the escapes of an earlier export, and a dash that was decoded wrongly."""
    text = re.sub(r'^\\"(.*)\\"\\r$', r"\1", text).replace('\\"', '"').replace("\\r", "")
    return re.sub("\x89?ÛÒ", " -- ", text).strip()


def _sources(pattern: str) -> list[str]:
    return sorted(path.relative_to(DATA).as_posix() for path in DATA.glob(pattern))


@cache
def _lines(source: str) -> list[str]:
    return (DATA / source).read_text(encoding="utf-8").split("\n")


@cache
def _prose(source: str) -> str:
    return " ".join((DATA / source).read_text(encoding="utf-8").split())
