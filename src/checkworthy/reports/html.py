"""One self-contained page to send to a colleague. It has no script and loads nothing."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from checkworthy.reports import wording
from checkworthy.reports.marks import excerpt, key_words, pieces
from checkworthy.reports.report import MEANING, Assignment, Report, clock, shown_score, shown_threshold
from checkworthy.results import Result, breaks
from checkworthy.shortlist.context import with_context


@dataclass(slots=True)
class _Line:
    anchor: str
    result: Result
    assignment: Assignment | None


@dataclass(slots=True)
class _Paragraph:
    after_gap: bool
    lines: list[_Line] = field(default_factory=list)


def render(report: Report) -> bytes:
    """A shortlist or assignment sheet in its own order; or else the claims by score, and then the transcript."""
    lines = [_Line(f"s{at}", *assigned) for at, assigned in enumerate(report.assigned())]
    claims = [line for line in lines if report.shortlist or line.result.flagged or line.result.fact_checks]
    in_context = with_context([line.result for line in claims], report.results, report.posts)
    for line, result in zip(claims, in_context, strict=True):
        line.result = result
    if not report.shortlist:
        claims.sort(key=lambda line: -line.result.score)
    flagged = [line.result for line in claims if line.result.flagged]
    page = _template().render(
        report=report,
        claims=claims,
        flagged=len(flagged),
        named=any(result.speaker for result in report.results),
        explained=any(result.attributions or result.reduced for result in in_context),
        matched=any(map(wording.matches, in_context)),
        speakers=[] if report.shortlist else _speakers(flagged),
        files={} if report.shortlist else _paragraphs_by_file(lines, report.posts),
    )
    return page.encode()


def _speakers(claims: list[Result]) -> list[tuple[tuple[str | None, str | None], int]]:
    """Counted within each file: one label in two files need not be one person."""
    counts = Counter((claim.speaker, claim.file) for claim in claims)
    return counts.most_common() if any(speaker for speaker, _ in counts) else []


def _paragraphs_by_file(lines: list[_Line], posts: bool) -> dict[str | None, list[_Paragraph]]:
    """The sentences in spoken order, a paragraph to each turn or post."""
    files: dict[str | None, list[_Paragraph]] = {line.result.file: [] for line in lines}
    gaps = breaks(line.result for line in lines)
    for line in sorted(lines, key=lambda line: line.result.index):
        result, paragraphs = line.result, files[line.result.file]
        last = paragraphs[-1].lines[-1].result if paragraphs else None
        follows = result.index == (last.index + 1 if last else 0)
        same_turn = last and follows and (last.speaker, last.language) == (result.speaker, result.language)
        if posts or not same_turn or (result.file, result.index) in gaps:
            paragraphs.append(_Paragraph(after_gap=not follows))
        paragraphs[-1].lines.append(line)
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
    environment.filters.update(score=shown_score, threshold=shown_threshold)
    environment.globals.update(wording=wording, meaning=MEANING)
    return environment.get_template("report.html")
