"""`checkworthy shortlist`."""

from typing import Annotated, Any, Literal

import typer

from checkworthy.cli import follow as live
from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.loading import load
from checkworthy.cli.output import Output
from checkworthy.cli.progress import progress_bar
from checkworthy.cli.reading import Reader
from checkworthy.reports import Report
from checkworthy.results import KINDS
from checkworthy.shortlist import ENTRIES


def shortlist(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE_OR_FOLDER", help="Transcripts, or folders of them; - is standard input."),
    ],
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many entries to give.")] = ENTRIES,
    speakers: options.Speakers = None,
    without_speakers: options.WithoutSpeakers = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="K", help=f"Keep only this kind of claim: {', '.join(KINDS)}. Repeat for more."),
    ] = None,
    flagged: options.Flagged = False,
    sort: Annotated[
        Literal["priority", "repeats"],
        typer.Option(case_sensitive=False, help="What comes first: the best to assign, or the most often said."),
    ] = "priority",
    fact_checks: options.FactCheckIndex = None,
    checked_before: options.CheckedBefore = None,
    model: options.Model = None,
    explain: options.Explain = False,
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    format: options.Format = None,
    out: options.Out = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    said_by: options.SaidBy = None,
    language: options.Language = None,
    speech_model: options.SpeechModel = None,
    save_captions: options.SaveCaptions = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Read a live feed from - and print each claim as it earns a place.")
    ] = False,
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """List the claims that a desk should assign, each with its quote, context and repeats."""
    from checkworthy.same_claim import load_in_background

    inputs = Inputs.of(files, folders=True)
    output = Output(out, format, inputs=inputs.paths.values())
    if follow:
        live.check(files, output, text_column=text_column)
    load_in_background()
    detector, reducing, archive = load(model, device, threshold, recall, explain, reducer, fact_checks, checked_before)
    reader = Reader(lines, text_column, said_by, language, speech_model, save_captions, device)
    wanted: dict[str, Any] = {
        "speakers": speakers or (),
        "without_speakers": without_speakers or (),
        "kinds": kinds or (),
    }
    wanted |= {"top": top, "explain": explain, "flagged": flagged, "fact_checks": archive, "reducer": reducing}
    wanted |= {"threshold": threshold, "recall": recall, "language": language, "any_language": any_language}
    note = options.filter_note(speakers, without_speakers, flagged, kinds, checked_before)
    if follow:
        from checkworthy.live import Feed

        feed = Feed(detector, lines=lines, said_by=said_by, **wanted)
        live.print_shortlist(feed, output, reader.transcriber, sort, note)
        return

    sources = inputs.read(reader, detector, any_language=any_language)
    plan = detector.plan_shortlist(sources, sort=sort, posts=lines or detector.reads_posts, **wanted)
    with progress_bar() as progress:
        entries = detector.run(plan, reducer=reducing, progress=progress)
    output.write(Report.of(plan, entries, inputs.title, note, inputs.note, shortlist=True))
