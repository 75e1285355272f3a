"""What a detector gives back. Offsets count code points in the result's `text`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby, pairwise
from typing import Any, Literal, get_args

Kind = Literal["quantity", "record", "cause", "rule", "prediction", "personal", "other"]
KINDS: tuple[Kind, ...] = get_args(Kind)

TRANSCRIBED_BY, UNSURE_FIGURES = "machine_transcribed_by", "unsure_figures"
"""The `columns` of a recording's sentences: the speech model, and the figures that it may have misheard."""

_POST_COLUMN = re.compile(
    r"tweet|permalink|subreddit|^(post|status|message|comment)[ _-]?(id|url)$"
    r"|screen_?name|handle$|(user|page|account|author)[ _]name|^(user|account|poster)$",
    re.IGNORECASE,
)
_ROW_NUMBER = re.compile(r"index|(line|row|sentence)([ _-]?(id|no|number))?|no\.?|#", re.IGNORECASE)
_SHUFFLED = 0.2
"""A table was sorted by something else if more than this share of its rows come before the row above them."""


@dataclass(frozen=True, slots=True)
class Assessment:
    """All that a model says of one text, read alone. Only a model trained on desk labels gives more than a score."""

    score: float
    assignable: float | None = None
    """How likely a fact-checking desk is to assign the text, from 0 to 1."""
    kind: Kind | None = None
    needs_context: bool | None = None


@dataclass(frozen=True, slots=True)
class Attribution:
    """One word's share of the score, in log-odds. A positive weight pushes toward flagging."""

    text: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True, slots=True)
class Reduction:
    """The words that were left when removing one more would have flipped the label."""

    text: str
    spans: list[tuple[int, int]]
    score: float
    empty: bool
    """The label held with every word removed; `text` and `spans` are then empty."""


@dataclass(frozen=True, slots=True)
class Quote:
    """A sentence less the empty words at its edges."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Mention:
    """Another sentence that an entry points to. `index` is the one that scoring its file gives it."""

    index: int
    speaker: str | None
    start_time: float | None
    text: str
    file: str | None = None

    @classmethod
    def of(cls, result: "Result") -> "Mention":
        """The mention of a scored sentence."""
        return cls(result.index, result.speaker, result.start_time, result.text, result.file)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. `file` appears only with several files."""
        return {key: value for key, value in asdict(self).items() if key != "file" or value is not None}


@dataclass(frozen=True, slots=True)
class Context:
    """What was said around a claim, in spoken order: enough to assign it."""

    before: list[Mention]
    after: list[Mention]


@dataclass(frozen=True, slots=True)
class Match:
    """An earlier fact-check that is like a sentence. Its rating belongs to the earlier claim, not to the sentence."""

    id: str
    url: str | None
    claim: str
    claimant: str | None
    rating: str | None
    date: str | None
    similarity: float
    likely: bool
    """Whether it is likely to be the same claim."""
    title: str | None = None
    differences: list[str] = field(default_factory=list)
    """Ways in which the two are seen to differ, such as a figure or a negation, in words for a reader."""


@dataclass(frozen=True, slots=True)
class Result:
    """A scored text. `score` is the probability that it is worth checking, not that it is false."""

    index: int
    text: str
    score: float
    flagged: bool
    speaker: str | None = None
    start_time: float | None = None
    end_time: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    attributions: list[Attribution] | None = None
    completeness_error: float | None = None
    """How far the attributions' sum is from the change in log-odds they explain, as a share of it."""
    reduced: Reduction | None = None
    quote: Quote | None = None
    file: str | None = None
    """Set where several files were read together."""
    priority: float | None = None
    """Orders a shortlist, highest first. It, `kind`, `needs_context`, `context` and `repeats` are set on entries."""
    kind: Kind | None = None
    needs_context: bool | None = None
    context: Context | None = None
    repeats: list[Mention] | None = None
    fact_checks: list[Match] | None = None
    """Earlier fact-checks that are likely to be of the same claim."""
    closest_fact_checks: list[Match] | None = None
    """Up to three more that are worth a look, and are not taken for the same claim."""
    language: str | None = None
    """ISO 639-1. None for English that a model of English alone has scored."""
    model: str | None = None
    """Set where a run used more than one."""
    id: str | int | None = None
    """The caller's or the desk's own name for the text."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. Columns, explanations and a shortlist's fields appear only where there are any."""
        record: dict[str, Any] = {
            "index": self.index,
            "speaker": self.speaker,
            "start_time": self.start_time,
            "end_time": self.end_time,
            "text": self.text,
            "score": self.score,
            "flagged": self.flagged,
        }
        record |= {key: value for key, value in (("language", self.language), ("model", self.model)) if value}
        if self.columns:
            record["columns"] = dict(self.columns)
        if self.attributions is not None:
            record["attributions"] = [asdict(word) for word in self.attributions]
            record["completeness_error"] = self.completeness_error
        if self.reduced is not None:
            record["reduced"] = asdict(self.reduced) | {"spans": [list(span) for span in self.reduced.spans]}
        if self.quote is not None:
            record["quote"] = asdict(self.quote)
        if self.priority is not None:
            record |= {"priority": self.priority, "kind": self.kind, "needs_context": self.needs_context}
        if self.context is not None:
            record["context"] = {
                "before": [said.to_dict() for said in self.context.before],
                "after": [said.to_dict() for said in self.context.after],
            }
        if self.repeats is not None:
            record["repeats"] = [said.to_dict() for said in self.repeats]
        if self.fact_checks is not None:
            record["fact_checks"] = [asdict(match) for match in self.fact_checks]
        if self.closest_fact_checks is not None:
            record["closest_fact_checks"] = [asdict(match) for match in self.closest_fact_checks]
        return {key: value for key, value in (("id", self.id), ("file", self.file)) if value is not None} | record


def are_strangers(one: Result, other: Result) -> bool:
    """Whether two neighbours come from different rows of a table that is no record of a conversation."""
    if one.columns == other.columns:
        return False
    unspoken = all(result.speaker is None and result.start_time is None for result in (one, other))
    return unspoken or any(_POST_COLUMN.search(name) for name in one.columns)


def breaks(results: Iterable[Result]) -> set[tuple[str | None, int]]:
    """The file and index of each sentence that has nothing to do with the one before it.

    Those are strangers, and the rows of a table that was sorted out of its spoken order.
    """
    found = set()
    in_order = sorted(results, key=lambda result: (result.file or "", result.index))
    for file, group in groupby(in_order, key=lambda result: result.file):
        said = list(group)
        found |= {(file, one.index) for before, one in pairwise(said) if are_strangers(before, one)}
        found |= {(file, index) for index in _out_of_order(said)}
    return found


def _out_of_order(said: Sequence[Result]) -> list[int]:
    """By a column that numbers the rows, or else by time. In a sorted table only consecutive numbers are neighbours."""
    column = next((name for name in said[0].columns if _ROW_NUMBER.fullmatch(name.strip())), None)
    cells = [one.columns.get(column, "").strip() for one in said] if column else [""]
    numbered = all(cell.isdecimal() and len(cell) < 16 for cell in cells)
    places = list(map(int, cells)) if numbered else [one.start_time for one in said]
    steps = [
        (one.index, place - before)
        for one, (before, place) in zip(said[1:], pairwise(places), strict=True)
        if before is not None and place is not None and place != before
    ]
    if not said[0].columns or sum(step < 0 for _, step in steps) <= _SHUFFLED * len(steps):
        return []
    return [index for index, step in steps if not (numbered and step == 1)]


def ranked(results: Iterable[Result], top: int | None = None) -> list[Result]:
    """Highest score first, ties in the order given, cut to `top`."""
    return sorted(results, key=lambda result: -result.score)[:top]
