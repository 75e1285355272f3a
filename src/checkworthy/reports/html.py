"""One self-contained page to send to a colleague. It has no script and loads nothing."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from checkworthy.reports.marks import excerpt, key_words, pieces
from checkworthy.reports.report import MEANING, Report, clock
from checkworthy.results import Result


@dataclass(slots=True)
class _Line:
    anchor: str
    file: str | None
    result: Result
    before: Result | None = None
    after: Result | None = None


@dataclass(slots=True)
class _Turn:
    after_gap: bool
    lines: list[_Line] = field(default_factory=list)


def render(report: Report) -> bytes:
    lines = [_Line(f"s{at}", file, result) for at, (file, result) in enumerate(report.entries())]
    claims = sorted((line for line in lines if line.result.flagged), key=lambda line: -line.result.score)
    page = _template().render(
        report=report,
        meaning=MEANING,
        claims=claims,
        explained=any(line.result.attributions or line.result.reduced for line in claims),
        speakers=_speakers(claims),
        files=_turns_by_file(lines),
    )
    return page.encode()


def _speakers(claims: list[_Line]) -> list[tuple[tuple[str | None, str | None], int]]:
    """Counted within each file: one label in two files need not be one person."""
    counts = Counter((line.result.speaker, line.file) for line in claims)
    return counts.most_common() if any(speaker for speaker, _ in counts) else []


def _turns_by_file(lines: list[_Line]) -> dict[str | None, list[_Turn]]:
    """The sentences in spoken order, each linked to those spoken just before and after it, where they are here."""
    files: dict[str | None, list[_Turn]] = {line.file: [] for line in lines}
    for line in sorted(lines, key=lambda line: line.result.index):
        turns = files[line.file]
        last = turns[-1].lines[-1] if turns else None
        follows = line.result.index == (last.result.index + 1 if last else 0)
        if last and follows:
            line.before, last.after = last.result, line.result
        if not (last and follows and last.result.speaker == line.result.speaker):
            turns.append(_Turn(after_gap=not follows))
        turns[-1].lines.append(line)
    return files


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(clock=clock, pieces=pieces, key_words=key_words, excerpt=excerpt)
    return environment.get_template("report.html")
