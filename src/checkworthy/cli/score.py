"""`checkworthy score`."""

from typing import Annotated

import typer

from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.loading import load
from checkworthy.cli.output import STDIN, Output
from checkworthy.cli.progress import progress_bar
from checkworthy.cli.reading import Reader
from checkworthy.errors import InputError
from checkworthy.reports import Report
from checkworthy.results import ranked
from checkworthy.shortlist.filters import SpeakerFilter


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
        _check_follow(files, output, top, text_column)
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
    if follow:
        from checkworthy.cli.follow import Feed

        names = SpeakerFilter.of(speakers or (), without_speakers or ())
        threshold = detector.threshold_for(threshold, recall)
        Feed(detector, threshold, explain, reducing, flagged, names, archive, lines, any_language).print_to(output)
        return

    inputs, posts = Inputs.of(files), lines or detector.reads_posts
    plan = detector.plan(
        inputs.read(reader, detector),
        threshold=threshold,
        recall=recall,
        top=top,
        flagged=flagged,
        speakers=speakers or (),
        without_speakers=without_speakers or (),
        fact_checks=archive,
        context=output.format == "html",
        posts=posts,
        explained="flagged" if explain else "none",
        reducer=reducing,
        language=language,
        any_language=any_language,
    )
    with progress_bar() as progress:
        results = detector.run(plan, reducer=reducing, progress=progress)
    note = options.filter_note(speakers, without_speakers, flagged, checked_before=checked_before)
    shown = ranked(results) if output.format == "table" else results
    output.write(Report.of(plan, shown, inputs.title, note, inputs.note, posts=posts))


def _check_follow(files: list[str], output: Output, top: int | None, text_column: str | None) -> None:
    if files != [STDIN]:
        raise InputError("--follow reads standard input. Try: tail -n +1 -f FILE | checkworthy score - --follow")
    if top or text_column:
        raise InputError(f"{'--top' if top else '--text-column'} needs a whole file, so it cannot go with --follow.")
    if output.format in ("xlsx", "html"):
        raise InputError(f"{output.format} needs a whole file. With --follow, choose table, jsonl or csv.")
