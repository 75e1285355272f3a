"""A shortlist for a terminal: a block to each entry, which leads with its quote."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from checkworthy.reports import wording
from checkworthy.reports.report import Assignment, Report
from checkworthy.reports.terminal import marked, print_footer, print_lines, printable, reasons, wrapped
from checkworthy.results import Result

_LABEL_WIDTH = 12
_NARROWEST_LABELLED = 48


def print_shortlist(console: Console, report: Report) -> None:
    """The entries in the order given, numbered."""
    indent = len(f"{len(report.results)}. ")
    for rank, (entry, assignment) in enumerate(report.assigned(), start=1):
        print_entry(console, entry, report.threshold, f"{rank}.".ljust(indent), assignment)
    count = {0: "No entries", 1: "1 entry"}.get(len(report.results), f"{len(report.results):,} entries")
    print_footer(console, report, count)


def print_entry(
    console: Console,
    entry: Result,
    threshold: float,
    label: str,
    assignment: Assignment | None = None,
    said: str = "Also said",
) -> None:
    """One entry's block, indented past its `label`. `said` heads its repeats."""
    indent = len(label)
    facts = [[*wording.whereabouts(entry), *wording.traits(entry, threshold)]]
    if assignment and assignment.filled():
        facts.append([f"{name.replace('_', ' ')}: {value}" for name, value in assignment.filled().items()])
    lines = _hanging(console, label, indent, Text(f"“{printable(wording.quoted(entry))}”", "bold"))
    for parts in facts:
        lines += _hanging(console, "", indent, Text(printable(" · ".join(parts))))
    for name, words in _details(entry, said):
        if console.width < _NARROWEST_LABELLED:
            lines += _hanging(console, "", indent, Text.assemble((f"{name}: " if name else "", "dim"), words))
        else:
            lines += _hanging(console, " " * indent + name, indent + _LABEL_WIDTH, words)
    print_lines(console, [*lines, Text()])


def _details(entry: Result, said: str) -> Iterator[tuple[str, Text]]:
    for passage in wording.before(entry):
        yield "Before", Text(printable(str(passage)), "dim")
    if wording.shortened(entry) or entry.attributions:
        yield "In full", Text.assemble(f"{printable(entry.speaker)}: " if entry.speaker else "", marked(entry))
    for passage in wording.after(entry):
        yield "After", Text(printable(str(passage)), "dim")
    for repeat in entry.repeats or ():
        yield said, Text(printable(wording.repeat(repeat)))
    for line in reasons(entry):
        yield "", line


def _hanging(console: Console, label: str, indent: int, words: Text) -> list[Text]:
    """The words wrapped beside a label."""
    lines = wrapped(console, [words], max(console.width - indent, 1))
    return [Text.assemble((("" if at else label).ljust(indent), "dim"), line) for at, line in enumerate(lines)]
