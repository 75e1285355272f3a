"""`checkworthy score - --follow`: a result for each sentence of a live feed, as soon as it is complete."""

import io
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from checkworthy.cli.output import Output, console_on, send, warn
from checkworthy.detector import Detector
from checkworthy.errors import InputError
from checkworthy.reports import csv, jsonl
from checkworthy.reports.sheet import Sheet
from checkworthy.results import Result
from checkworthy.sentence import Sentence, unsettled_notice
from checkworthy.shortlist.filters import SpeakerFilter
from checkworthy.transcripts import follow_transcript

if TYPE_CHECKING:
    from checkworthy.fact_checks import FactChecks

OPENING = 10
"""The language is judged once, on this many sentences, so that a greeting or a quotation cannot end a live feed."""
REMEMBERED = 4
"""Sentences kept, from which a claim that needs its context is matched against earlier fact-checks."""


@dataclass(frozen=True, slots=True)
class Feed:
    """Standard input as it arrives, with the options of `score`."""

    detector: Detector
    threshold: float
    explain: bool
    reducer: Detector | None
    flagged: bool
    names: SpeakerFilter
    fact_checks: "FactChecks | None"
    lines: bool
    any_language: bool

    def print_to(self, output: Output) -> None:
        """Write each result that passes the filters, until the feed ends."""
        feed = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
        split = not self.lines and not self.detector.reads_posts
        results = self._results(self._vetted(follow_transcript(feed, split=split)), spoken=split)
        with output.stream(atomic=False) as stream:
            if output.format == "jsonl":
                for result in results:
                    send(stream, jsonl.line(result.to_dict()))
            elif output.format == "csv":
                sheet = Sheet.live(self.explain, self.fact_checks is not None)
                send(stream, csv.opening(sheet))
                for row in sheet.rows((result, None) for result in results):
                    send(stream, csv.lines([row]))
            else:
                from checkworthy.reports.terminal import Table

                with console_on(stream) as console:
                    table = Table.live(console)
                    table.header()
                    for result in results:
                        table.row(result)

    def _results(self, sentences: Iterable[Sentence], spoken: bool) -> Iterator[Result]:
        recent: deque[Result] = deque(maxlen=REMEMBERED if spoken else 0)
        speakers: dict[str | None, None] = {}
        wanted: set[str | None] = set()
        for sentence in sentences:
            if sentence.speaker not in speakers:
                speakers[sentence.speaker] = None
                wanted = self.names.kept(speakers)
            results = self.detector.score([sentence], threshold=self.threshold, any_language=True)
            recent += results
            if sentence.speaker not in wanted or (self.flagged and not results[0].flagged):
                continue
            if results[0].flagged and self.fact_checks is not None:
                results = self.fact_checks.attach(results, list(recent))
            if results[0].flagged and self.explain:
                results = self.detector.add_explanations(results, self.threshold, reducer=self.reducer)
            yield from results
        self.names.check([speakers])  # Until the feed ends, the person may yet speak.

    def _vetted(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        opening: list[str] = []
        unsettled: list[Sentence] = []
        try:
            for sentence in sentences:
                if len(opening) < OPENING:
                    opening.append(sentence.text)
                    if len(opening) == OPENING:
                        self._check(opening)
                if sentence.speaker_unsettled:
                    unsettled.append(sentence)
                yield sentence
        finally:  # Ctrl-C is how a live feed usually ends.
            if notice := unsettled_notice(unsettled):
                warn(notice)
        if not opening:
            raise InputError("The feed ended without any words to score.")
        self._check(opening)

    def _check(self, texts: list[str]) -> None:
        for detector in filter(None, (self.detector, self.reducer)):
            detector.check(texts, any_language=self.any_language)
