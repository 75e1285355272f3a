"""`checkworthy score`."""

from typing import Annotated

import typer

from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs, load_fact_checks, load_reducer
from checkworthy.cli.output import STDIN, Output
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError
from checkworthy.reports import Report
from checkworthy.results import ranked
from checkworthy.shortlist.filters import SpeakerFilter


def score(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Transcripts, captions or tables; - is standard input.")
    ],
    model: options.Model = "default",
    explain: options.Explain = False,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Keep the N highest scores, ranked.")] = None,
    flagged: options.Flagged = False,
    speakers: options.Speakers = None,
    without_speakers: options.WithoutSpeakers = None,
    fact_checks: options.FactCheckIndex = None,
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    format: options.Format = None,
    out: options.Out = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Read a live feed from - and print each sentence once it is complete.")
    ] = False,
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Score every sentence for how much it is worth checking."""
    from checkworthy.detector import Detector

    output = Output(out, format, inputs=files)
    if follow:
        _check_follow(files, output, top, text_column)
    reducing = load_reducer(reducer, explain, device)
    detector = Detector.load(model, device=device)
    threshold = detector.threshold_for(threshold, recall)
    archive = load_fact_checks(fact_checks)
    if follow:
        from checkworthy.cli.follow import Feed

        names = SpeakerFilter.of(speakers or (), without_speakers or ())
        Feed(detector, threshold, explain, reducing, flagged, names, archive, lines, any_language).print_to(output)
        return

    inputs, posts = Inputs.of(files), lines or detector.reads_posts
    sources = inputs.read(detector, lines=lines, text_column=text_column)
    with progress_bar() as progress:
        results = detector.analyze(
            sources,
            threshold=threshold,
            top=top,
            flagged=flagged,
            speakers=speakers or (),
            without_speakers=without_speakers or (),
            fact_checks=archive,
            context=output.format == "html",
            posts=posts,
            explain=explain,
            reducer=reducing,
            any_language=any_language,
            progress=progress,
        )
    note = options.filter_note(speakers, without_speakers, flagged)
    shown = ranked(results) if output.format == "table" else results
    output.write(Report(shown, inputs.title, detector.name, threshold, note, posts))


def _check_follow(files: list[str], output: Output, top: int | None, text_column: str | None) -> None:
    if files != [STDIN]:
        raise InputError("--follow reads standard input. Try: tail -n +1 -f FILE | checkworthy score - --follow")
    if top or text_column:
        raise InputError(f"{'--top' if top else '--text-column'} needs a whole file, so it cannot go with --follow.")
    if output.format in ("xlsx", "html"):
        raise InputError(f"{output.format} needs a whole file. With --follow, choose table, jsonl or csv.")
