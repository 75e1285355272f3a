"""Results for a terminal. Colour only adds to what the characters already say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from checkworthy.reports import wording
from checkworthy.reports.marks import excerpt, graded, key_words, pieces, weighted
from checkworthy.reports.report import MEANING, Report, clock, shown_score, shown_threshold
from checkworthy.results import Result

UNWRAPPED = 1_000_000
"""The width of a console on which each result keeps to one line."""

_SHADES = {-1: "italic cyan", 0: "", 1: "color(16) on color(230)", 2: "color(16) on color(222)"}
_SHADES[3] = "bold color(16) on color(214)"
_GAP = "  "
_BLANK = Text()
_WIDEST_LABEL = 22
_NARROWEST_SENTENCE = 32
_LONGEST_BAR = 24

# Control codes can move the cursor or retitle the window, and direction overrides can reorder a row.
_HARMLESS: dict[int, str] = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000)), "\ufffd")
_HARMLESS |= dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)), "")
_HARMLESS |= dict.fromkeys(map(ord, "\t\n\v\f\r\x85\u2028\u2029"), " ")


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return text.translate(_HARMLESS)


def printable_lines(text: str) -> str:
    """As `printable`, keeping the line breaks."""
    return "\n".join(printable(line) for line in text.replace("\r\n", "\n").split("\n"))


@dataclass(frozen=True, slots=True)
class Table:
    """Column widths are fixed first, so rows print as they come and a long table costs no more for each."""

    console: Console
    widths: dict[str, int]
    """The columns before the sentence."""
    threshold: float

    @classmethod
    def fitting(cls, console: Console, report: Report) -> "Table":
        """A table just wide enough for a report's results."""
        rows = [_labels(len(report.results), result, report.threshold) for result in report.results]
        widest = {name: max(cell_len(row[name]) for row in rows) for name in (rows[0] if rows else ())}
        most = max(_WIDEST_LABEL, console.width // 6)
        widths = {name: min(max(width, len(name)), most) for name, width in widest.items() if width}
        return cls(console, widths, report.threshold)

    @classmethod
    def live(cls, console: Console, threshold: float) -> "Table":
        """A table for results that are yet to come."""
        return cls(console, {"Score": 7, "Time": 7, "Speaker": 16}, threshold)

    def header(self) -> None:
        """Print the columns' names."""
        self._row({name: Text(name, "bold") for name in self.widths}, [Text("Sentence", "bold")])

    def row(self, result: Result, rank: int = 0) -> None:
        """Print a result, leading with its quote where that is shorter than the sentence."""
        labels = {name: Text(label) for name, label in _labels(rank, result, self.threshold).items()}
        labels["Score"].stylize("bold" if result.flagged else "dim")
        self._row(labels, [*_quote(result), marked(result), *reasons(result)])

    def _row(self, labels: dict[str, Text], body: list[Text]) -> None:
        room = self.console.width - sum(width + len(_GAP) for width in self.widths.values())
        if room < _NARROWEST_SENTENCE:
            heading = Text(_GAP).join(labels[name] for name in self.widths if labels[name])
            print_lines(self.console, [*wrapped(self.console, [heading, *body], self.console.width), Text()])
            return
        columns = [wrapped(self.console, [labels[name]], width) for name, width in self.widths.items()]
        lines: list[list[Text | str]] = []
        for *cells, words in zip_longest(*columns, wrapped(self.console, body, room), fillvalue=_BLANK):
            gaps = (
                " " * (width - cell.cell_len) + _GAP for cell, width in zip(cells, self.widths.values(), strict=True)
            )
            lines.append([*(part for pair in zip(cells, gaps, strict=True) for part in pair), words])
        if self.console.color_system is None:  # As in a pipe, where styling each piece would be most of the time.
            _print_plain(self.console, ("".join(map(str, parts)) for parts in lines))
        else:
            print_lines(self.console, (Text.assemble(*parts) for parts in lines))


def wrapped(console: Console, texts: Iterable[Text], width: int) -> list[Text]:
    """The texts as lines of at most that width, on a console that wraps."""
    if console.width == UNWRAPPED:
        return list(texts)
    return [line for text in texts for line in ([text] if text.cell_len <= width else text.wrap(console, width))]


def print_ranking(console: Console, report: Report) -> None:
    """The results in the order given, numbered."""
    table = Table.fitting(console, report)
    table.header()
    for rank, result in enumerate(report.results, start=1):
        table.row(result, rank)
    flagged = sum(result.flagged for result in report.results)
    console.print()
    print_footer(console, report, f"* Flagged: {flagged:,} of the {len(report.results):,} shown")


def print_footer(console: Console, report: Report, count: str) -> None:
    """What the figures above mean, and what was left out."""
    lines = [
        f"{count} (threshold {shown_threshold(report.threshold)}, model {report.model}).",
        report.note,
        wording.machine_transcribed(report.results),
        MEANING,
        wording.RATINGS if any(map(wording.matches, report.results)) else None,
    ]
    console.print(Text("\n".join(printable(line) for line in lines if line), "dim"))


def print_explanation(console: Console, result: Result, model: str, threshold: float) -> None:
    """One text, word by word."""
    verdict = f"Score {shown_score(result.score, threshold)}: {'flagged' if result.flagged else 'not flagged'}"
    console.print(*_quote(result), marked(result), sep="\n", end="\n\n")
    console.print(
        Text.assemble((verdict, "bold"), f" (threshold {shown_threshold(threshold)}, model {printable(model)})")
    )
    if result.reduced:
        console.print(Text(_reduction(result)))
    console.print()
    print_lines(console, _bars(result))
    error = "" if result.completeness_error is None else f" Completeness error: {result.completeness_error:.1%}."
    console.print(Text(f"\nWeights are in log-odds; + pushes toward flagging.{error}\n{MEANING}", "dim"))


def _labels(rank: int, result: Result, threshold: float) -> dict[str, str]:
    return {
        "#": str(rank),
        "Score": f"{shown_score(result.score, threshold)}{' *' if result.flagged else ''}",
        "File": printable(result.file or ""),
        "Time": clock(result.start_time),
        "Speaker": printable(result.speaker or ""),
    }


def _quote(result: Result) -> list[Text]:
    return [Text(f"Quote: “{printable(wording.quoted(result))}”", "bold")] if wording.shortened(result) else []


def marked(result: Result) -> Text:
    """The sentence, with its words shaded by their weights."""
    styled = (
        (printable(text), _SHADES[level] + (" underline" if kept else "")) for text, level, kept in pieces(result)
    )
    return Text.assemble(*styled)


def reasons(result: Result) -> Iterator[Text]:
    """The lines under a sentence: figures that may be misheard, earlier fact-checks, and how the model read it."""
    if figures := wording.unsure(result):
        yield Text(printable(figures))
    for match in wording.matches(result):
        yield Text(printable(wording.fact_check(match)), "" if match.likely else "dim")
    if words := key_words(result):
        yield Text(f"Key words: {printable(weighted(words))}", "dim")
    if result.reduced:
        yield Text(_reduction(result), "dim")


def _reduction(result: Result) -> str:
    if not result.reduced or result.reduced.empty:
        return "Reduces to nothing: the label holds with every word removed."
    return f"Reduces to: {printable(excerpt(result))} (score {result.reduced.score:.2f})"


def _bars(result: Result) -> Iterator[Text]:
    words = [(printable(word.text), word.weight, level) for word, level in graded(result)]
    width = min(max((cell_len(text) for text, _, _ in words), default=0), _WIDEST_LABEL)
    heaviest = max((abs(weight) for _, weight, _ in words), default=0.0) or 1.0
    for text, weight, level in words:
        bar = ("+" if weight > 0 else "-") * round(_LONGEST_BAR * abs(weight) / heaviest)
        yield Text.assemble(f"  {text}{' ' * (width - cell_len(text))}  {weight:+6.2f}  ", (bar, _SHADES[level]))


def _print_plain(console: Console, lines: Iterable[str]) -> None:
    console.file.write("".join(f"{line.rstrip()}\n" for line in lines))
    console.file.flush()


def print_lines(console: Console, lines: Iterable[Text]) -> None:
    """Print lines that are already laid out."""
    segments: list[Segment] = []
    for line in lines:
        line.rstrip()
        segments += line.render(console, end="\n")
    console.print(Segments(segments), crop=False)
