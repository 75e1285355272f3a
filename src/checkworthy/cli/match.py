"""`checkworthy match`."""

from pathlib import Path
from typing import Annotated

import typer

from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.output import Output
from checkworthy.cli.progress import progress_bar
from checkworthy.reports import Report


def match(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Claims or transcripts; - is standard input.")],
    index: Annotated[Path, typer.Option("--fact-checks", metavar="INDEX", help="What `checkworthy index` wrote.")],
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    format: options.Format = None,
    out: options.Out = None,
    model: options.Model = "default",
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Show the five nearest fact-checks of every text, likely or not."""
    from checkworthy.detector import Detector
    from checkworthy.fact_checks import FactChecks

    output, inputs = Output(out, format, inputs=files), Inputs.of(files)
    fact_checks, detector = FactChecks.load(index), Detector.load(model, device=device)
    sources, posts = inputs.read(detector, lines=lines, text_column=text_column), lines or detector.reads_posts
    with progress_bar() as progress:
        results = detector.analyze(sources, any_language=any_language, progress=progress)
        results = fact_checks.attach(results, () if posts else results, likely_only=False, progress=progress)
    output.write(Report(results, inputs.title, detector.name, detector.threshold, posts=posts))
