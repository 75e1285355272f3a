"""What every archive format is read into, and the rows of a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from checkworthy.errors import InputError
from checkworthy.fact_checks.archives.field_names import Fields, fields_of

_HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class Row:
    """One would-be fact-check as its file has it: values by the field names of `FactCheck`, or else a problem."""

    where: str
    values: Mapping[str, Any] = field(default_factory=dict)
    problem: str | None = None
    unused: tuple[str, ...] = ()
    """The names of its other columns that hold something."""
    more_pages: bool | None = None
    """Whether the reply of Google's API that it came in has a further page."""


def row_of(where: str, names: Sequence[str], cells: Sequence[Any], fields: Fields) -> Row:
    """Each field has the first value that is of its kind."""
    filled = {place: cell for place, cell in enumerate(cells[: len(names)]) if cell not in ("", None, [])}
    values, used = {}, set()
    for target, places in fields.items():
        fitting = [place for place in places if place in filled and _fits(target, filled[place], places[place])]
        values[target] = filled[fitting[0]] if fitting else None
        used.update(fitting)
    return Row(where, values, unused=tuple(names[place] for place in filled if place not in used and names[place]))


def _fits(target: str, value: Any, sure: bool) -> bool:
    """`article` may hold a text or its address, and `source` a person or an address."""
    address = isinstance(value, str) and value.startswith(("http://", "https://", "www.")) and " " not in value
    return sure or address == (target == "url")


def table_rows(sheets: Sequence[list[list[str]]], claim_column: str | None) -> Iterator[Row]:
    """The rows under each sheet's header. A title may stand above it, and a lone column of claims needs none."""
    headers = [_header(grid, claim_column) for grid in sheets]
    if not any(headers):
        filled = [[cell for cell in row if cell] for grid in sheets for row in grid]
        widest = max(filled[:_HEADER_WITHIN], key=len, default=[])
        if claim_column or len(widest) > 1:
            wanted = f"named {claim_column!r}" if claim_column else "named claim, statement or text"
            seen = ", ".join(cell[:30] for cell in widest[:12])
            raise InputError(f"No column is {wanted}. The first row has: {seen}. Name the one with --claim-column.")
        yield from (Row(f"row {number}", {"claim": " ".join(row)}) for number, row in enumerate(filled, 1) if row)
    for sheet, (grid, header) in enumerate(zip(sheets, headers, strict=True), 1):
        prefix = f"sheet {sheet}, " if len(sheets) > 1 else ""
        if header is None:
            if any(headers) and any(map(any, grid)):
                yield Row(f"sheet {sheet}", problem="It has no column of claims.")
            continue
        top, fields = header
        for number, row in enumerate(grid[top + 1 :], top + 2):
            if any(row[len(grid[top]) :]):
                yield Row(f"{prefix}row {number}", problem="It has more cells than the header. Is a quote missing?")
            elif any(row) and row != grid[top]:
                yield row_of(f"{prefix}row {number}", grid[top], row, fields)


def _header(grid: list[list[str]], claim_column: str | None) -> tuple[int, Fields] | None:
    candidates = [(top, fields_of(tuple(row), claim_column)) for top, row in enumerate(grid[:_HEADER_WITHIN])]
    return max((found for found in candidates if "claim" in found[1]), key=lambda found: len(found[1]), default=None)
