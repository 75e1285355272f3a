"""Finds the header, the text column and the label column of a labelled table: by name, or else by content."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from checkworthy.errors import InputError

_LABEL_NAMES = frozenset(
    {"label", "labels", "classlabel", "class", "verdict", "target", "gold", "worthchecking", "harmful"}
    | {"checkworthy", "ischeckworthy", "checkworthiness", "claimworthiness"}
)
_SURE_TEXT_NAMES = frozenset({"text", "tweettext", "sentence"})
_TEXT_NAMES = _SURE_TEXT_NAMES | {"tweet", "post", "claim", "statement", "quote", "utterance"}
_WORDS = dict.fromkeys(("yes", "y", "true"), 1) | dict.fromkeys(("no", "n", "false"), 0)
_SAMPLE_ROWS = 1000
_PROSE_WORDS = 4
_STOPS = tuple(".!?。؟")


@dataclass(frozen=True, slots=True)
class Layout:
    header: list[str]
    start: int
    """The number of the first row that may hold an example."""
    text: int = 0
    label: int = 0

    def name(self, column: int) -> str:
        """The column as a message names it."""
        return repr(self.header[column][:40]) if any(self.header[column : column + 1]) else str(column + 1)


def label_value(cell: str) -> int | None:
    """1, 0 or -1, or None if the cell is no label."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return _WORDS.get(cell.lower())
    return int(number) if number in (1, 0, -1) else None


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def find_layout(rows: dict[int, list[str]], text_column: str | None, label_column: str | None) -> Layout:
    sample = dict(islice(rows.items(), _SAMPLE_ROWS))
    given = {name_key(name) for name in (text_column, label_column) if name and not name.isdecimal()}
    layout = _find_header(sample, given)
    body = [row for number, row in sample.items() if number >= layout.start]
    if not body:
        raise InputError("there are no labelled rows.")
    width = max(map(len, [layout.header, *body]))
    columns = [[row[at] for row in body if at < len(row) and row[at]] for at in range(width)]
    keys = [name_key(name) for name in layout.header] + [""] * (width - len(layout.header))

    def mostly(test: Callable[[str], bool]) -> list[int]:
        return [at for at, cells in enumerate(columns) if 2 * sum(map(test, cells)) > len(cells)]

    labelled = mostly(lambda cell: label_value(cell) is not None)
    named = [at for at, key in enumerate(keys) if key in _LABEL_NAMES]
    label = _choose(layout, keys, "label", label_column, [at for at in named if at in labelled] or named or labelled)

    prose = [at for at in mostly(lambda cell: _is_prose(cell) or cell.endswith(_STOPS)) if at != label]
    named = [at for at, key in enumerate(keys) if key in _TEXT_NAMES and at != label and at not in labelled]
    sure = [at for at in named if keys[at] in _SURE_TEXT_NAMES]
    likely = [at for at in named if at in prose] or sorted(named + prose)
    text = _choose(layout, keys, "text", text_column, sure or likely)
    if text == label:
        raise InputError(f"column {layout.name(text)} cannot be both the text and the label.")
    return replace(layout, text=text, label=label)


def _find_header(rows: dict[int, list[str]], given: set[str]) -> Layout:
    if 0 in rows:
        return Layout(rows[0], 1)
    wide = {number: row for number, row in rows.items() if sum(map(bool, row)) > 1}
    if not wide:
        raise InputError("it needs a column of texts and a column of labels." if rows else "the file is empty.")
    for number, row in wide.items():
        keys = set(map(name_key, row))
        if (given and given <= keys) or (keys & _TEXT_NAMES and keys & _LABEL_NAMES):
            return Layout(row, number + 1)
    # Names that we do not know: the header is the last row above the first that looks like an example.
    labelled = [number for number, row in wide.items() if any(label_value(cell) is not None for cell in row)]
    first = next((n for n in labelled if any(map(_is_prose, wide[n]))), labelled[0] if labelled else max(wide))
    headers = [n for n, row in wide.items() if n < first and n not in labelled and not any(map(_is_statement, row))]
    if named := [n for n in headers if set(map(name_key, wide[n])) & (_TEXT_NAMES | _LABEL_NAMES)]:
        headers = named
    elif headers:
        # A short text with a bad label looks like a header too, so of those that fill as many cells take the first.
        headers = [min(headers, key=lambda n: -sum(map(bool, wide[n])))]
    if not headers and not labelled:
        headers = [min(wide)]
    return Layout(wide[headers[-1]], headers[-1] + 1) if headers else Layout([], min(wide))


def _choose(layout: Layout, keys: list[str], role: str, given: str | None, candidates: list[int]) -> int:
    if given is not None:
        candidates = [at for at, name in enumerate(layout.header) if name == given]
        candidates = candidates or [at for at, key in enumerate(keys) if key and key == name_key(given)]
        candidates = candidates or [at for at in range(len(keys)) if str(at + 1) == given]
    if len(candidates) == 1:
        return candidates[0]
    listed = ", ".join(layout.name(at) for at in (candidates or range(len(keys)))[:30])
    how = f"Choose with --{role}-column, by name or number."
    if candidates:
        raise InputError(f"the {role} could be in any of the columns {listed}. {how}")
    if given is not None:
        raise InputError(f"there is no column {given!r}. The columns are {listed}.")
    wanted = "labels (1/0, yes/no or true/false)" if role == "label" else "texts"
    raise InputError(f"none of the columns {listed} holds {wanted}. {how}")


def _is_prose(cell: str) -> bool:
    return len(cell.split(maxsplit=_PROSE_WORDS)) >= _PROSE_WORDS


def _is_statement(cell: str) -> bool:
    """Unlike a column's name, which may be a question: "Is it worth checking?"."""
    return " " in cell and cell.endswith((".", "!"))
