"""A list of claims as a file: the assignment sheet, in any of the reports' formats."""

from collections.abc import Sequence
from dataclasses import replace

from checkworthy.desk.records import Claim, Page, Repeat
from checkworthy.desk.values import day_in
from checkworthy.reports import Assignment, Report, jsonl, render_report
from checkworthy.results import Mention

TITLE = "The desk's claims"


def report(claims: Sequence[Claim], note: str | None = None, format: str = "table") -> Report:
    """Each claim with its decision. A transcript's title and day stand where a shortlist has a file's name."""
    entries = [
        replace(
            claim.entry,
            id=claim.id,
            file=_source(claim),
            repeats=[
                Mention(said.index, said.speaker, said.start_time, said.text, _source(said)) for said in claim.repeats
            ],
        )
        for claim in claims
    ]
    model = " + ".join(dict.fromkeys(claim.model for claim in claims)) or "none"
    threshold = min((claim.threshold for claim in claims), default=0)
    assignments = [_assignment(claim, to_be_read=format in ("table", "html")) for claim in claims]
    return Report(entries, TITLE, model, threshold, note, shortlist=True, assignments=assignments)


def render(claims: Sequence[Claim], format: str, note: str | None = None) -> bytes:
    """The file's content. JSON Lines has the claims as the service gives them."""
    if format == "jsonl":
        return b"".join(jsonl.line(claim.to_dict()) for claim in claims)
    return render_report(report(claims, note, format), format)


def note_on(page: Page[Claim]) -> str | None:
    """Tells a file's reader that it is only the top of a list."""
    return f"These are the first {len(page):,} claims of a longer list." if page.next else None


def _source(said: Claim | Repeat) -> str:
    return said.title if day_in(said.title) == said.date else f"{said.title}, {said.date}"


def _assignment(claim: Claim, to_be_read: bool) -> Assignment:
    """A spreadsheet has a column for the id already, and wants the days even where they add nothing."""
    days = not to_be_read or claim.first_said != claim.last_said
    checked = [other for other in claim.similar if other.status == "checked"]
    details = {
        "status": "" if claim.status == "open" else claim.status,
        "rating": claim.rating or "",
        "link": claim.link or "",
        "decided_by": claim.decided_by or "",
        "new": "yes" if claim.new else "",
        "first_said": claim.first_said if days else "",
        "last_said": claim.last_said if days else "",
        "similar_checked": "; ".join(
            " ".join(filter(None, (f"“{one.text}”", one.rating, one.link))) for one in checked
        ),
        "disagreements": "; ".join(
            f"{one.field} “{one.value or ''}”" + (f" ({one.member})" if one.member else "")
            for one in claim.disagreements
        ),
    }
    return Assignment(
        claim.assignee or "", claim.note or "", claim.decision or "", details | ({"id": claim.id} if to_be_read else {})
    )
