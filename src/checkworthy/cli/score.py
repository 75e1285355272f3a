"""`checkworthy score`."""

from typing import Annotated, Any

import typer

from checkworthy.cli import follow as live
from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.loading import load
from checkworthy.cli.output import Output
from checkworthy.cli.progress import progress_bar
from checkworthy.cli.reading import Reader
from checkworthy.reports import Report
from checkworthy.results import ranked


def score(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Transcripts, captions or tables; - is standard input.")
    ],
    model: options.Model = None,
    explain: options.Explain = False,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Keep the N highest scores, ranked.")] = None,
    flagged: options.Flagged = False,
    speakers: options.Speakers = None,
    without_speakers: options.WithoutSpeakers = None,
    fact_checks: options.FactCheckIndex = None,
    checked_before: options.CheckedBefore = None,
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
        bool, typer.Option("--follow", help="Read a live feed from - and print each sentence once it is complete.")
    ] = False,
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Score every sentence for how much it is worth checking."""
    output = Output(out, format, inputs=files)
    if follow:
        live.check(files, output, top=top, text_column=text_column)
    detector, reducing, archive = load(model, device, threshold, recall, explain, reducer, fact_checks, checked_before)
    reader = Reader(lines, text_column, said_by, language, speech_model, save_captions, device)
    wanted: dict[str, Any] = {"speakers": speakers or (), "without_speakers": without_speakers or ()}
    wanted |= {"flagged": flagged, "fact_checks": archive, "reducer": reducing}
    wanted |= {"threshold": threshold, "recall": recall, "language": language, "any_language": any_language}
    if follow:
        from checkworthy.live import Feed

        live.print_results(
            Feed(detector, explain=explain, lines=lines, said_by=said_by, **wanted), output, reader.transcriber
        )
        return

    inputs, posts = Inputs.of(files), lines or detector.reads_posts
    plan = detector.plan(
        inputs.read(reader, detector),
        top=top,
        context=output.format == "html",
        posts=posts,
        explained="flagged" if explain else "none",
        **wanted,
    )
    with progress_bar() as progress:
        results = detector.run(plan, reducer=reducing, progress=progress)
    note = options.filter_note(speakers, without_speakers, flagged, checked_before=checked_before)
    shown = ranked(results) if output.format == "table" else results
    output.write(Report.of(plan, shown, inputs.title, note, inputs.note, posts=posts))
