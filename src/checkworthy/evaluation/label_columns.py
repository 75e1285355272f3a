"""Finds the header, the text column and the label column of a labelled table.

Columns are read as those of a transcript are. What is added here is that labels show where the examples begin.
"""

from collections.abc import Sequence

from checkworthy.errors import InputError
from checkworthy.transcripts.tables.columns import Column, chosen, key, listed, named_header

_LABEL_NAMES = frozenset(
    {"label", "labels", "classlabel", "class", "verdict", "target", "gold", "worthchecking", "harmful"}
    | {"checkworthy", "ischeckworthy", "checkworthiness", "claimworthiness"}
)
_SURE_TEXT_NAMES = frozenset({"text", "tweettext", "sentence"})
_TEXT_NAMES = frozenset({"tweet", "post", "claim", "statement", "quote", "utterance"})
_NAMES = _LABEL_NAMES | _SURE_TEXT_NAMES | _TEXT_NAMES
_WORDS = dict.fromkeys(("yes", "y", "true"), 1) | dict.fromkeys(("no", "n", "false"), 0)


def label_value(cell: str) -> int | None:
    """1, 0 or -1, or None if the cell is no label."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return _WORDS.get(cell.lower())
    return int(number) if number in (1, 0, -1) else None


def find_header(rows: Sequence[list[str]], text_column: str | None, label_column: str | None) -> int | None:
    """The position of the header among rows that each fill two cells or more. None if there is no header."""
    # A row with a label is an example, even `Speech,0`, unless it names both columns. A lone `y` is a column's name.
    names = _NAMES | {key(name) for name in (text_column, label_column) if name and not name.isdecimal()}
    letters = sum(cell.lower() in ("y", "n") for row in rows for cell in row) > 1
    labelled = [
        at
        for at, row in enumerate(rows)
        if any(label_value(cell) is not None and (letters or cell.lower() != "y") for cell in row)
        and len(names.intersection(map(key, row))) < 2
    ]
    first = next((at for at in labelled if any(cell.count(" ") > 2 for cell in rows[at])), None)
    above = range(next(iter(labelled), len(rows)) if first is None else first)
    headers = [at for at in above if at not in labelled and not any(map(_is_statement, rows[at]))]
    if (named := named_header([rows[at] for at in headers], text_column)) is not None:
        return headers[named]
    known = [at for at in headers if not names.isdisjoint(map(key, rows[at]))]
    # A short text with a bad label looks like a header too, so of those that fill as many cells take the first.
    widest = max(headers, key=lambda at: sum(map(bool, rows[at])), default=None if labelled else 0)
    return known[-1] if known else widest


def choose(
    columns: Sequence[Column], header: Sequence[str], text_column: str | None, label_column: str | None
) -> tuple[Column, Column]:
    """The column of texts and the column of labels: as the user names them, else by name, else by content."""

    def named(names: frozenset[str], column: Column) -> bool:
        return bool(header) and key(header[column.position]) in names

    labels = [column for column in columns if named(_LABEL_NAMES, column)]
    label = _one(columns, "label", label_column, list(filter(_holds_labels, labels or columns)) or labels)

    others = [column for column in columns if column is not label and not _holds_labels(column)]
    sure = [column for column in others if named(_SURE_TEXT_NAMES, column)]
    # A model that learns from the wrong column gives no sign of it, so between two of prose only a name decides.
    likely = [column for column in others if named(_TEXT_NAMES, column) and _holds_prose(column)]
    possible = [column for column in others if named(_TEXT_NAMES, column) or _holds_prose(column)]
    text = _one(columns, "text", text_column, sure or likely or possible)
    if text is label:
        raise InputError(f"column {label.name!r} cannot be both the text and the label.")
    return text, label


def _one(columns: Sequence[Column], role: str, given: str | None, candidates: Sequence[Column]) -> Column:
    if given is not None:
        return chosen(columns, given, f"--{role}-column")
    if len(candidates) == 1:
        return candidates[0]
    how = f"Choose with --{role}-column, by name or number."
    if candidates:
        raise InputError(f"the {role} could be in any of the columns {listed(candidates)}. {how}")
    wanted = "labels (1/0, yes/no or true/false)" if role == "label" else "texts"
    raise InputError(f"none of the columns {listed(columns)} holds {wanted}. {how}")


def _holds_labels(column: Column) -> bool:
    return column.share(lambda cell: label_value(cell) is not None) > 0.5


def _holds_prose(column: Column) -> bool:
    return column.is_prose or column.length >= 4


def _is_statement(cell: str) -> bool:
    """Unlike a column's name, which may be a question: "Is it worth checking?"."""
    return " " in cell and cell.endswith((".", "!"))
