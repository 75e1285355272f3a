"""The openly licensed speech that the debate models may learn from, and where each sentence stands in its file.

A position is a row number in a table. In prose it is `start-end`, characters of the file once each run of white space
is made one space. Neither depends on how the product reads transcripts, so labels outlive changes to the readers.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from checkworthy import read_transcript
from checkworthy.finetune.rows import sameness_key
from training.data import claimbuster
from training.workspace import DATA

REPORTED_DEBATES = ("Sep 12, 2019", "March 15, 2020")
"""The dates, in debates_2020.csv, of the two debates that the benchmarks use."""
_PROSE = ("records/briefings/*.md", "records/commons/*.txt", "records/congress/*.htm")
_TEXT_COLUMNS = {"claimbuster/crowdsourced.csv": "Text", "transcripts/debates_2020.csv": "text"}
_SHARED_SENTENCES = 20


class Said(NamedTuple):
    source: str
    position: str
    speaker: str | None
    text: str


def text_at(source: str, position: str) -> str:
    if source in _TEXT_COLUMNS:
        return claimbuster.table(source)[int(position)][_TEXT_COLUMNS[source]]
    if source.endswith(".tsv"):
        return _lines(source)[int(position)]
    start, end = map(int, position.split("-"))
    return _prose(source)[start:end]


def events() -> dict[str, list[Said]]:
    """Each debate, briefing or address in spoken order, less any that overlaps a set that is reported on."""
    found = defaultdict(list)
    for event, said in (*_debates(), *_records()):
        found[event].append(said)
    timed = read_transcript(DATA / "transcripts" / "20190912_democratic_debate.tsv")
    reported = [*claimbuster.debates_2019().values(), claimbuster.dev_test_2024()]
    keys = {sameness_key(text) for text in (*(text for rows in reported for text in rows.texts), *(s.text for s in timed))}

    def overlaps(speech: list[Said]) -> bool:
        return sum(len(said.text.split()) > 8 and sameness_key(said.text) in keys for said in speech) >= _SHARED_SENTENCES

    return {event: speech for event, speech in found.items() if not overlaps(speech)}


def _debates() -> Iterator[tuple[str, Said]]:
    source = "claimbuster/crowdsourced.csv"
    for row, record in sorted(enumerate(claimbuster.table(source)), key=lambda pair: int(pair[1]["Sentence_id"])):
        yield record["File_id"], Said(source, str(row), record["Speaker"], record["Text"])
    source = "transcripts/debates_2020.csv"
    for row, record in enumerate(claimbuster.table(source)):
        if not record["time"].startswith(REPORTED_DEBATES):
            yield f"{record['title']}, {record['time']}", Said(source, str(row), record["last_name"], record["text"])


def _records() -> Iterator[tuple[str, Said]]:
    for source in _sources("records/governors/*.tsv"):
        for row, text in list(enumerate(_lines(source)))[1:]:
            yield source, Said(source, str(row), None, text)
    for source in (source for pattern in _PROSE for source in _sources(pattern)):
        end = 0
        for sentence in read_transcript(DATA / source):
            text = " ".join(sentence.text.split())
            if (start := _prose(source).find(text, end, end + 20_000)) >= 0:
                end = start + len(text)
                yield source, Said(source, f"{start}-{end}", sentence.speaker, text)


def _sources(pattern: str) -> list[str]:
    return sorted(path.relative_to(DATA).as_posix() for path in DATA.glob(pattern))


@cache
def _lines(source: str) -> list[str]:
    return (DATA / source).read_text(encoding="utf-8").split("\n")


@cache
def _prose(source: str) -> str:
    return " ".join((DATA / source).read_text(encoding="utf-8").split())
