"""The rows and columns that CSV and XLSX share."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from checkworthy.errors import LimitError
from checkworthy.reports import wording
from checkworthy.reports.marks import excerpt, key_words, weighted
from checkworthy.reports.report import Assignment, Report, clock
from checkworthy.results import TRANSCRIBED_BY, UNSURE_FIGURES, Result

Cell = str | float | bool | None

MAX_COLUMNS = 16_384
"""Excel's limit."""

_SENTENCE = ("index", "speaker", "start_time", "end_time", "text", "score", "flagged")
_EXPLAINED = ("key_words", "reduced", "quote")
_CONTEXT = ("context_before", "context_after")
_MATCHES = ("fact_checks", "closest_fact_checks")
_SOURCE = ("language", "model")
_ENTRY = (
    *("speaker", "file", "time", "start_time", "end_time", "kind"),
    *("context_before", "text", "context_after", "needs_context", "times_said", "repeats", *_MATCHES),
    *("priority", "score", "flagged", "index", "id", *_SOURCE, "key_words", "reduced"),
)
# A column that is not here, nor the rank or a part of the assignment, is the result's field of that name.
_WORDED: dict[str, Callable[[Result], Cell]] = {
    "quote": lambda result: wording.quoted(result) if result.quote else None,
    "time": lambda result: clock(result.start_time),
    "context_before": lambda result: "\n".join(map(str, wording.before(result))),
    "context_after": lambda result: "\n".join(map(str, wording.after(result))),
    "times_said": lambda result: None if result.repeats is None else len(result.repeats) + 1,
    "repeats": lambda result: "\n".join(map(wording.repeat, result.repeats or ())),
    "fact_checks": lambda result: "\n".join(map(wording.fact_check, result.fact_checks or ())),
    "closest_fact_checks": lambda result: "\n".join(map(wording.fact_check, result.closest_fact_checks or ())),
    "key_words": lambda result: weighted(key_words(result)),
    "reduced": excerpt,
}
# Only what a spreadsheet shows back unchanged: not 007, +4712345678, 1.10 or a sixteen-digit identifier.
_PLAIN_NUMBER = re.compile(r"(?!.{16})(?!-0$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")


@dataclass(frozen=True, slots=True)
class Sheet:
    """The columns of a spreadsheet: ours, and then those of the user's own table."""

    own: tuple[str, ...]
    carried: tuple[str, ...] = ()
    assigned: tuple[str, ...] = ()
    """Those of our columns that an assignment fills."""

    @classmethod
    def of(cls, report: Report) -> "Sheet":
        """The columns that a report's results can fill. A shortlist's come in the order in which an editor reads."""
        results = report.results
        optional = {
            ("file",): any(result.file for result in results),
            _EXPLAINED: any(result.attributions is not None or result.reduced for result in results),
            _CONTEXT: any(result.context for result in results),
        }
        absent = {name for names, present in optional.items() if not present for name in names}
        absent |= {name for name in ("id", *_MATCHES, *_SOURCE) if all(getattr(one, name) is None for one in results)}
        assigned = report.assignment_parts()
        if report.shortlist:
            entry = (name for name in _ENTRY if name not in absent or name in _CONTEXT)
            own = list(dict.fromkeys(["rank", "quote", *assigned, *entry]))
        else:
            every = ("id", "file", *_SENTENCE, *_SOURCE, *_EXPLAINED, *_CONTEXT, *_MATCHES)
            own = [name for name in every if name not in absent]
        carried = dict.fromkeys(name for result in results for name in result.columns)
        if len(own) + len(carried) > MAX_COLUMNS:
            raise LimitError(f"A spreadsheet holds at most {MAX_COLUMNS:,} columns. Use the jsonl format.")
        return cls(tuple(own), tuple(carried), tuple(assigned))

    @classmethod
    def live(cls, explained: bool, matched: bool, transcribed: bool = False) -> "Sheet":
        """The columns of a feed, which are fixed before its first result."""
        carried = (TRANSCRIBED_BY, UNSURE_FIGURES) if transcribed else ()
        return cls((*_SENTENCE, *(_EXPLAINED if explained else ()), *(_MATCHES if matched else ())), carried)

    def header(self) -> list[str]:
        """Our columns, then the user's, of which one that has a name of ours is renamed."""
        names = list(self.own)
        taken = {*self.own, *(name.casefold() for name in self.carried)}
        for name in self.carried:
            if name.casefold() in self.own:
                while name.casefold() in taken:
                    name += " (input)"
                taken.add(name.casefold())
            names.append(name)
        return names

    def rows(self, assigned: Iterable[tuple[Result, Assignment | None]]) -> Iterator[list[Cell]]:
        """A row for each result."""
        for rank, (result, assignment) in enumerate(assigned, start=1):
            given: dict[str, Cell] = {"rank": rank, **dict.fromkeys(self.assigned, "")}
            given |= assignment.filled() if assignment else {}
            if "rank" in self.own:
                given["quote"] = wording.quoted(result)  # An editor may assign a sentence that was given no quote.
            row = [given[name] if name in given else _cell(result, name) for name in self.own]
            yield row + [_typed(result.columns.get(name, "")) for name in self.carried]


def _cell(result: Result, name: str) -> Cell:
    cell: Cell = _WORDED[name](result) if name in _WORDED else getattr(result, name)
    return cell


def _typed(value: str) -> Cell:
    """The user's numbers stay numbers, so that they sort and add up."""
    if not _PLAIN_NUMBER.fullmatch(value):
        return value
    number = float(value) if "." in value else int(value)
    return number if str(number) == value else value
