"""The rows and columns that CSV and XLSX share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from checkworthy.errors import LimitError
from checkworthy.reports.marks import excerpt, key_words, weighted
from checkworthy.reports.report import Report
from checkworthy.results import Result

Cell = str | float | bool | None

MAX_COLUMNS = 16_384
"""Excel's limit."""

_ALWAYS = ("index", "speaker", "start_time", "end_time", "text", "score", "flagged")
_EXPLAINED = ("key_words", "reduced")
# Only what a spreadsheet shows back unchanged: not 007, +4712345678, 1.10 or a sixteen-digit identifier.
_PLAIN_NUMBER = re.compile(r"(?!.{16})(?!-0$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")


@dataclass(frozen=True, slots=True)
class Sheet:
    with_file: bool = False
    explained: bool = False
    carried: tuple[str, ...] = ()
    """The names of the user's own columns."""

    @classmethod
    def of(cls, report: Report) -> "Sheet":
        sheet = cls(
            with_file=bool(report.files),
            explained=any(result.attributions is not None or result.reduced for result in report.results),
            carried=tuple(dict.fromkeys(name for result in report.results for name in result.columns)),
        )
        if len(sheet.own_columns) + len(sheet.carried) > MAX_COLUMNS:
            raise LimitError(f"A spreadsheet holds at most {MAX_COLUMNS:,} columns. Use the jsonl format.")
        return sheet

    @property
    def own_columns(self) -> list[str]:
        return [*(["file"] if self.with_file else []), *_ALWAYS, *(_EXPLAINED if self.explained else ())]

    def header(self) -> list[str]:
        """Our columns, then the user's, of which one that has a name of ours is renamed."""
        names = self.own_columns
        ours = set(names)
        taken = ours | {name.casefold() for name in self.carried}
        for name in self.carried:
            if name.casefold() in ours:
                while name.casefold() in taken:
                    name += " (input)"
                taken.add(name.casefold())
            names.append(name)
        return names

    def rows(self, entries: Iterable[tuple[str | None, Result]]) -> Iterator[list[Cell]]:
        for file, result in entries:
            row: list[Cell] = [file] if self.with_file else []
            row += [getattr(result, name) for name in _ALWAYS]
            if self.explained:
                row += [weighted(key_words(result)), excerpt(result)]
            yield row + [_typed(result.columns.get(name, "")) for name in self.carried]


def _typed(value: str) -> Cell:
    """The user's numbers stay numbers, so that they sort and add up."""
    if not _PLAIN_NUMBER.fullmatch(value):
        return value
    number = float(value) if "." in value else int(value)
    return number if str(number) == value else value
