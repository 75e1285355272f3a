"""Results for a terminal. Colour only adds to what the characters already say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from checkworthy.reports.marks import excerpt, graded, key_words, pieces, weighted
from checkworthy.reports.report import MEANING, Report, clock
from checkworthy.results import Result

UNWRAPPED = 1_000_000
"""The width of a console on which each result keeps to one line."""

_SHADES = {-1: "italic cyan", 0: "", 1: "color(16) on color(230)", 2: "color(16) on color(222)"}
_SHADES[3] = "bold color(16) on color(214)"
_GAP = "  "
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
    return "\n".join(printable(line) for line in text.replace("\r\n", "\n").split("\n"))


@dataclass(frozen=True, slots=True)
class Table:
    """Column widths are fixed first, so rows print as they come and a long table costs no more for each."""

    console: Console
    widths: dict[str, int]
    """The columns before the sentence."""

    @classmethod
    def fitting(cls, console: Console, report: Report) -> "Table":
        rows = [_labels(len(report.results), file, result) for file, result in report.entries()]
        widest = {name: max(cell_len(row[name]) for row in rows) for name in (rows[0] if rows else ())}
        most = max(_WIDEST_LABEL, console.width // 6)
        return cls(console, {name: min(max(width, len(name)), most) for name, width in widest.items() if width})

    @classmethod
    def live(cls, console: Console) -> "Table":
        return cls(console, {"Score": 6, "Time": 7, "Speaker": 16})

    def header(self) -> None:
        self._row({name: Text(name, "bold") for name in self.widths}, [Text("Sentence", "bold")])

    def row(self, result: Result, rank: int = 0, file: str | None = None) -> None:
        labels = {name: Text(label) for name, label in _labels(rank, file, result).items()}
        labels["Score"].stylize("bold" if result.flagged else "dim")
        self._row(labels, [_marked(result), *_reasons(result)])

    def _row(self, labels: dict[str, Text], body: list[Text]) -> None:
        room = self.console.width - sum(width + len(_GAP) for width in self.widths.values())
        if room < _NARROWEST_SENTENCE:
            heading = Text(_GAP).join(labels[name] for name in self.widths if labels[name])
            _print(self.console, [*self._wrap([heading, *body], self.console.width), Text()])
            return
        columns = [self._wrap([labels[name]], width) for name, width in self.widths.items()]
        lines = []
        for *cells, words in zip_longest(*columns, self._wrap(body, room), fillvalue=Text()):
            line = Text()
            for cell, width in zip(cells, self.widths.values(), strict=True):
                line.append_text(cell).append(" " * (width - cell.cell_len) + _GAP)
            lines.append(line.append_text(words))
        _print(self.console, lines)

    def _wrap(self, texts: Iterable[Text], width: int) -> list[Text]:
        if self.console.width == UNWRAPPED:
            return list(texts)
        return [
            line for text in texts for line in ([text] if text.cell_len <= width else text.wrap(self.console, width))
        ]


def print_ranking(console: Console, report: Report) -> None:
    """The results in the order given, numbered."""
    table = Table.fitting(console, report)
    table.header()
    for rank, (file, result) in enumerate(report.entries(), start=1):
        table.row(result, rank, file)
    flagged = sum(result.flagged for result in report.results)
    summary = (
        f"* Flagged: {flagged:,} of the {len(report.results):,} shown "
        f"(threshold {report.threshold:.3g}, model {printable(report.model)})."
    )
    console.print(Text(f"\n{summary}\n{MEANING}", "dim"))


def print_explanation(console: Console, result: Result, model: str, threshold: float) -> None:
    """One text, word by word."""
    verdict = f"Score {result.score:.2f}: {'flagged' if result.flagged else 'not flagged'}"
    console.print(_marked(result), end="\n\n")
    console.print(Text.assemble((verdict, "bold"), f" (threshold {threshold:.3g}, model {printable(model)})"))
    if result.reduced:
        console.print(Text(_reduction(result)))
    console.print()
    _print(console, _bars(result))
    error = "" if result.completeness_error is None else f" Completeness error: {result.completeness_error:.1%}."
    console.print(Text(f"\nWeights are in log-odds; + pushes toward flagging.{error}\n{MEANING}", "dim"))


def _labels(rank: int, file: str | None, result: Result) -> dict[str, str]:
    return {
        "#": str(rank),
        "Score": f"{result.score:.2f}{' *' if result.flagged else ''}",
        "File": printable(file or ""),
        "Time": clock(result.start_time),
        "Speaker": printable(result.speaker or ""),
    }


def _marked(result: Result) -> Text:
    styled = (
        (printable(text), _SHADES[level] + (" underline" if kept else "")) for text, level, kept in pieces(result)
    )
    return Text.assemble(*styled)


def _reasons(result: Result) -> Iterator[Text]:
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


def _print(console: Console, lines: Iterable[Text]) -> None:
    """Print lines that are already laid out."""
    segments: list[Segment] = []
    for line in lines:
        line.rstrip()
        segments += line.render(console, end="\n")
    console.print(Segments(segments), crop=False)
