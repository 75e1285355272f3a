"""The `checkworthy desk` commands that list claims and decide on them."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from checkworthy.cli import desk_options, options
from checkworthy.cli.desk_options import ClaimId, Location, Member, open_desk, print_records
from checkworthy.cli.output import Output, send, warn
from checkworthy.errors import InputError
from checkworthy.reports import wording
from checkworthy.results import KINDS
from checkworthy.shortlist import ENTRIES

if TYPE_CHECKING:
    from checkworthy.desk import Claim

Since = Annotated[str | None, typer.Option("--since", metavar="DATE", help="Said on or after this day.")]
Until = Annotated[str | None, typer.Option("--until", metavar="DATE", help="Said on or before this day.")]
Top = Annotated[int, typer.Option("--top", min=1, metavar="N", help="How many claims to give.")]
Kinds = Annotated[list[str] | None, typer.Option("--kind", metavar="K", help=f"Any of: {', '.join(KINDS)}.")]
Search = Annotated[
    str | None, typer.Option("--search", metavar="WORDS", help='Has all of these words. "Quote" a phrase.')
]


def claims(
    desk: Location = None,
    since: Since = None,
    until: Until = None,
    new: Annotated[bool, typer.Option("--new", help="Never said before --since, or the desk's latest day.")] = False,
    search: Search = None,
    meaning: Annotated[bool, typer.Option("--meaning", help="Take --search for a subject: the nearest first.")] = False,
    speakers: options.Speakers = None,
    kinds: Kinds = None,
    decisions: Annotated[
        list[str] | None, typer.Option("--decision", metavar="D", help="kept, dismissed or none.")
    ] = None,
    statuses: Annotated[
        list[str] | None, typer.Option("--status", metavar="S", help="open, checking or checked.")
    ] = None,
    assignee: Annotated[str | None, typer.Option(metavar="NAME", help="Assigned to this person.")] = None,
    transcript: Annotated[str | None, typer.Option(metavar="ID", help="Said in this transcript.")] = None,
    watch: Annotated[str | None, typer.Option(metavar="ID", help="Found by this watch.")] = None,
    unseen: Annotated[bool, typer.Option("--unseen", help="Only the watch's new hits.")] = False,
    member: Member = None,
    sort: Annotated[
        Literal["priority", "repeats"],
        typer.Option(case_sensitive=False, help="The best first, or the most often said."),
    ] = "priority",
    top: Top = ENTRIES,
    fact_checks: options.FactCheckIndex = None,
    format: options.Format = None,
    out: options.Out = None,
) -> None:
    """List the best claims across everything added. With --decision kept -o FILE, it is the assignment sheet."""
    from checkworthy.desk import sheets

    output = Output(out, format, inputs=[desk or ""])
    with open_desk(desk, fact_checks) as opened:
        page = opened.claims(
            since=since,
            until=until,
            new=new,
            search=search,
            meaning=meaning,
            speakers=speakers or (),
            kinds=kinds or (),
            decisions=decisions or (),
            statuses=statuses or (),
            assignee=assignee,
            transcript=transcript,
            watch=watch,
            unseen=unseen,
            member=member,
            sort=sort,
            top=top,
        )
    if page.next and output.path:
        warn(f"{sheets.note_on(page)} Raise --top for more.")
    _write(output, page, sheets.note_on(page))


def history(
    id: ClaimId,
    desk: Location = None,
    fact_checks: options.FactCheckIndex = None,
    format: options.Format = None,
    out: options.Out = None,
) -> None:
    """Show every time that a claim was said, and who decided what."""
    output = Output(out, format, inputs=[desk or ""])
    with open_desk(desk, fact_checks) as opened:
        claim = opened.claim(id)
    _write(output, [claim])
    if output.format == "table" and output.path is None and claim.changes:
        print_records(list(map(asdict, claim.changes)), "table", ("at", "member", "field", "value"), "")


def trends(
    desk: Location = None,
    rising: Annotated[bool, typer.Option("--rising", help="What rose most against as many days before.")] = False,
    since: Since = None,
    until: Until = None,
    top: Top = ENTRIES,
    format: desk_options.Format = "table",
) -> None:
    """List what was said most in the desk's latest seven days. Similar claims count together."""
    with open_desk(desk) as opened:
        found = opened.trends(since=since, until=until, top=top)
    warn(f"From {found.since} to {found.until}.")
    chosen = found.rising if rising else found.most_said
    if caution := wording.machine_transcribed([trend.claim.entry for trend in chosen]):
        warn(caution)
    listed = [trend.to_dict() for trend in chosen]
    nothing = "Nothing is rising." if rising else "Nothing was said twice."
    print_records(listed, format, ("count", "reworded", "before", "id", "speaker", "text"), nothing)


def decide(
    id: ClaimId,
    desk: Location = None,
    decision: Annotated[str | None, typer.Option("--decision", metavar="D", help="kept or dismissed.")] = None,
    status: Annotated[str | None, typer.Option("--status", metavar="S", help="open, checking or checked.")] = None,
    assignee: Annotated[str | None, typer.Option(metavar="NAME", help="Who is to check it.")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="A word to them.")] = None,
    rating: Annotated[str | None, typer.Option(metavar="TEXT", help="The verdict.")] = None,
    link: Annotated[str | None, typer.Option(metavar="URL", help="The published check.")] = None,
    member: Member = None,
    format: options.Format = None,
) -> None:
    """Keep, dismiss, assign, note or close a claim, with all its repeats. An empty value clears a field."""
    if (decision, status, assignee, note, rating, link) == (None,) * 6:
        raise InputError("Give --decision, --status, --assignee, --note, --rating or --link.")
    output = Output(None, format)
    with open_desk(desk) as opened:
        claim = opened.decide(
            id, decision=decision, status=status, assignee=assignee, note=note, rating=rating, link=link, member=member
        )
    _write(output, [claim])


def split(
    id: ClaimId,
    transcript: desk_options.TranscriptId,
    index: Annotated[int, typer.Argument(metavar="INDEX", help="The sentence's index in that transcript.")],
    desk: Location = None,
    format: options.Format = None,
) -> None:
    """Take a sentence out of a claim that it does not repeat."""
    with open_desk(desk) as opened:
        _write(Output(None, format), [opened.split(id, transcript, index)])


def join(
    id: ClaimId,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The claim that it takes in.")],
    desk: Location = None,
    format: options.Format = None,
) -> None:
    """Make two claims one."""
    with open_desk(desk) as opened:
        _write(Output(None, format), [opened.join(id, other)])


def labels(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as labels.jsonl; - is standard output.")],
    desk: Location = None,
) -> None:
    """Write the decisions as labels for `checkworthy train`."""
    output = Output(file, "jsonl", inputs=[desk or ""])
    with open_desk(desk) as opened, output.stream(atomic=True) as stream:
        send(stream, opened.labels())


def watch(
    desk: Location = None,
    search: Search = None,
    speakers: options.Speakers = None,
    kinds: Kinds = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="What to call it.")] = None,
    seen: Annotated[str | None, typer.Option(metavar="ID", help="Mark this watch's hits as seen.")] = None,
    delete: Annotated[str | None, typer.Option(metavar="ID", help="Delete this watch.")] = None,
    member: Member = None,
    format: desk_options.Format = "table",
) -> None:
    """Save a search, whose new hits are counted and go to the webhook. Lists the watches."""
    with open_desk(desk) as opened:
        if search or speakers or kinds or name:
            opened.watch(search, speakers=speakers or (), kinds=kinds or (), name=name, member=member)
        if seen:
            opened.mark_seen(seen, member)
        if delete:
            opened.unwatch(delete, member)
        watches = list(map(asdict, opened.watches(member)))
    print_records(watches, format, ("id", "name", "search", "speaker", "kind", "new_hits"), "No watches.")


def _write(output: Output, listed: list["Claim"], note: str | None = None) -> None:
    from checkworthy.desk import sheets

    if output.format == "table":
        return output.write(sheets.report(listed, note))
    content = sheets.render(listed, output.format, note)
    with output.stream(atomic=True) as stream:
        send(stream, content)
