"""`checkworthy score - --follow`: a result for each sentence of a live feed, as soon as it is complete."""

import io
import sys
from collections.abc import Iterable, Iterator

from checkworthy.cli.output import Output, console_on, send
from checkworthy.detector import Detector
from checkworthy.errors import InputError
from checkworthy.reports import csv, jsonl
from checkworthy.reports.sheet import Sheet
from checkworthy.results import Result
from checkworthy.sentence import Sentence
from checkworthy.transcripts import follow_transcript

OPENING = 10
"""The language is judged once, on this many sentences, so that a greeting or a quotation cannot end a live feed."""


def follow_feed(
    detector: Detector,
    output: Output,
    threshold: float,
    explain: bool,
    reducer: Detector | None,
    *,
    lines: bool,
    any_language: bool,
) -> None:
    feed = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
    sentences = follow_transcript(feed, split=not lines and detector.info.unit != "post")
    results = (
        detector.analyze([sentence], threshold=threshold, explain=explain, reducer=reducer, any_language=True)[0]
        for sentence in _vetted(sentences, detector, any_language)
    )
    _print_each(results, output, explain)


def _vetted(sentences: Iterable[Sentence], detector: Detector, any_language: bool) -> Iterator[Sentence]:
    opening: list[str] = []
    for sentence in sentences:
        if len(opening) < OPENING:
            opening.append(sentence.text)
            if len(opening) == OPENING:
                detector.check(opening, any_language=any_language)
        yield sentence
    if not opening:
        raise InputError("The feed ended without any words to score.")
    detector.check(opening, any_language=any_language)


def _print_each(results: Iterable[Result], output: Output, explain: bool) -> None:
    with output.stream(atomic=False) as stream:
        if output.format == "jsonl":
            for result in results:
                send(stream, jsonl.line(result.to_dict()))
        elif output.format == "csv":
            sheet = Sheet(explained=explain)
            send(stream, csv.opening(sheet))
            for row in sheet.rows((None, result) for result in results):
                send(stream, csv.lines([row]))
        else:
            from checkworthy.reports.terminal import Table

            with console_on(stream) as console:
                table = Table.live(console)
                table.header()
                for result in results:
                    table.row(result)
