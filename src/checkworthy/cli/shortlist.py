"""`checkworthy shortlist`."""

from typing import Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.loading import load
from checkworthy.cli.output import Output
from checkworthy.cli.progress import progress_bar
from checkworthy.cli.reading import Reader
from checkworthy.errors import InputError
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
    follow: Annotated[bool, typer.Option("--follow", hidden=True)] = False,
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """List the claims that a desk should assign, each with its quote, context and repeats."""
    if follow:
        raise InputError("A shortlist needs the whole transcript. Try: checkworthy score - --follow --flagged")
    inputs = Inputs.of(files, folders=True)
    output = Output(out, format, inputs=inputs.paths.values())
    detector, reducing, archive = load(
        model,
        device,
        threshold=threshold,
        recall=recall,
        explain=explain,
        reducer=reducer,
        fact_checks=fact_checks,
        checked_before=checked_before,
    )
    reader = Reader(lines, text_column, said_by, language, speech_model, save_captions, device)
    plan = detector.plan_shortlist(
        inputs.read(reader, detector, any_language=any_language),
        top=top,
        speakers=speakers or (),
        without_speakers=without_speakers or (),
        kinds=kinds or (),
        flagged=flagged,
        sort=sort,
        fact_checks=archive,
        posts=lines or detector.reads_posts,
        explain=explain,
        threshold=threshold,
        recall=recall,
        reducer=reducing,
        language=language,
        any_language=any_language,
    )
    with progress_bar() as progress:
        entries = detector.run(plan, reducer=reducing, progress=progress)
    note = options.filter_note(speakers, without_speakers, flagged, kinds, checked_before)
    output.write(Report.of(plan, entries, inputs.title, note, inputs.note, shortlist=True))
