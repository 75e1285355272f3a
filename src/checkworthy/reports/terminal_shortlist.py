"""A shortlist for a terminal: a block to each entry, which leads with its quote."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from checkworthy.reports import wording
from checkworthy.reports.report import Report
from checkworthy.reports.terminal import marked, print_footer, print_lines, printable, reasons, wrapped
from checkworthy.results import Result

_LABEL_WIDTH = 11
_NARROWEST_LABELLED = 48


def print_shortlist(console: Console, report: Report) -> None:
    """The entries in the order given, numbered."""
    indent = len(f"{len(report.results)}. ")
    for rank, entry in enumerate(report.results, start=1):
        quote = Text(f"“{printable(wording.quoted(entry))}”", "bold")
        facts = Text(printable(" · ".join([*wording.whereabouts(entry), *wording.traits(entry)])))
        lines = [*_hanging(console, f"{rank}.", indent, quote), *_hanging(console, "", indent, facts)]
        for label, words in _details(entry):
            if console.width < _NARROWEST_LABELLED:
                lines += _hanging(console, "", indent, Text.assemble((f"{label}: " if label else "", "dim"), words))
            else:
                lines += _hanging(console, " " * indent + label, indent + _LABEL_WIDTH, words)
        print_lines(console, [*lines, Text()])
    count = {0: "No entries", 1: "1 entry"}.get(len(report.results), f"{len(report.results):,} entries")
    print_footer(console, report, count)


def _details(entry: Result) -> Iterator[tuple[str, Text]]:
    for passage in wording.before(entry):
        yield "Before", Text(printable(str(passage)), "dim")
    if wording.shortened(entry) or entry.attributions:
        yield "In full", Text.assemble(f"{printable(entry.speaker)}: " if entry.speaker else "", marked(entry))
    for passage in wording.after(entry):
        yield "After", Text(printable(str(passage)), "dim")
    for said in entry.repeats or ():
        yield "Also said", Text(printable(wording.repeat(said)))
    for line in reasons(entry):
        yield "", line


def _hanging(console: Console, label: str, indent: int, words: Text) -> list[Text]:
    """The words wrapped beside a label."""
    lines = wrapped(console, [words], max(console.width - indent, 1))
    return [Text.assemble((("" if at else label).ljust(indent), "dim"), line) for at, line in enumerate(lines)]
