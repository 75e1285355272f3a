"""`checkworthy match`."""

from pathlib import Path
from typing import Annotated

import typer

from checkworthy.cli import options
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.loading import load
from checkworthy.cli.output import Output
from checkworthy.cli.progress import progress_bar
from checkworthy.cli.reading import Reader
from checkworthy.reports import Report


def match(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Claims or transcripts; - is standard input.")],
    index: Annotated[Path, typer.Option("--fact-checks", metavar="INDEX", help="What `checkworthy index` wrote.")],
    checked_before: options.CheckedBefore = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    said_by: options.SaidBy = None,
    language: options.Language = None,
    format: options.Format = None,
    out: options.Out = None,
    model: options.Model = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Show the five nearest fact-checks of every text, likely or not."""
    output, inputs = Output(out, format, inputs=files), Inputs.of(files)
    detector, _, fact_checks = load(model, device, fact_checks=index, checked_before=checked_before)
    sources = inputs.read(Reader(lines, text_column, said_by, language, device=device), detector)
    posts = lines or detector.reads_posts
    plan = detector.plan(
        sources, fact_checks=fact_checks, nearest=True, posts=posts, language=language, any_language=any_language
    )
    with progress_bar() as progress:
        results = detector.run(plan, progress=progress)
    output.write(Report.of(plan, results, inputs.title, inputs.note, posts=posts))
