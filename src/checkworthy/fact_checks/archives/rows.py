"""What every archive format is read into, and the names that tables and records give its fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from checkworthy.errors import InputError

_NAMES = {
    "claim": "claim claimreviewed claimtext vclaim verifiedclaim checkedclaim claimchecked statement statementtext "
    "claims quote quotation assertion text sentence",
    "claimant": "claimant claimantname speaker speakername claimauthor claimauthorname claimedby statementoriginator "
    "saidby whosaidit who person politician source",
    "rating": "rating textualrating ratingname reviewrating verdict ruling truthrating alternatename conclusion "
    "veracity truthlabel label result",
    "date": "reviewdate datepublished publisheddate publishdate publicationdate published publishedat publishedon "
    "factcheckdate datechecked checkeddate checkedon checked date claimdate statementdate createdat timestamp",
    "url": "factcheckurl factchecklink reviewurl claimreviewurl factcheckanalysislink articleurl articlelink url link "
    "permalink href",
    "title": "title headline reviewtitle articletitle factchecktitle",
    "article": "article articletext articlebody reviewbody body content fulltext analysis explanation text",
    "id": "id factcheckid claimid vclaimid identifier uid reference ref",
}
"""Best first. A bare "author" is left out: it is the fact-checker as often as the claimant."""
_HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class Row:
    """One would-be fact-check as its file has it: values by the field names of `FactCheck`, or else a problem."""

    where: str
    values: Mapping[str, Any] = field(default_factory=dict)
    problem: str | None = None


def fields_of(names: Sequence[str], claim_column: str | None) -> dict[str, list[int]]:
    """For each field, the places of the names that may hold it, best first. A claim has only one."""
    plain = [_plain(name) for name in names]
    known = _NAMES | ({"claim": _plain(claim_column)} if claim_column else {})
    found: dict[str, list[int]] = {}
    for target, spellings in known.items():
        places = [plain.index(spelling) for spelling in spellings.split() if spelling in plain]
        places = [place for place in places if place not in found.get("claim", ())]
        if places:
            found[target] = places[:1] if target in ("claim", "claimant") else places
    return found


def values_of(cells: Sequence[Any], fields: Mapping[str, list[int]]) -> dict[str, Any]:
    """Each field's first value that is not empty."""
    return {
        target: next((cells[place] for place in places if place < len(cells) and cells[place] not in ("", None)), None)
        for target, places in fields.items()
    }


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
                yield Row(f"{prefix}row {number}", values_of(row, fields))


def _header(grid: list[list[str]], claim_column: str | None) -> tuple[int, dict[str, list[int]]] | None:
    candidates = [(top, fields_of(row, claim_column)) for top, row in enumerate(grid[:_HEADER_WITHIN])]
    return max((found for found in candidates if "claim" in found[1]), key=lambda found: len(found[1]), default=None)


def _plain(name: str) -> str:
    return re.sub(r"\([^()]*\)|[\W_]", "", name[:200].casefold())
