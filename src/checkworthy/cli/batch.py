"""`checkworthy batch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.progress import progress_bar

if TYPE_CHECKING:
    from checkworthy.batch import Summary


def batch(
    input_dir: Annotated[Path, typer.Argument(metavar="INPUT_DIR", help="A folder tree of transcripts.")],
    output_dir: Annotated[Path, typer.Argument(metavar="OUTPUT_DIR", help="Gets a/b.txt.jsonl for each a/b.txt.")],
    ray_address: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Score on Ray: HOST:PORT, ray://HOST:PORT, auto or local.")
    ] = None,
    format: Annotated[
        Literal["jsonl", "csv", "xlsx", "html"],
        typer.Option("--format", "-f", case_sensitive=False, help="The format of each output."),
    ] = "jsonl",
    shortlist: Annotated[
        bool, typer.Option("--shortlist", help="Write each file's shortlist in place of every sentence.")
    ] = False,
    fact_checks: options.FactCheckIndex = None,
    checked_before: options.CheckedBefore = None,
    model: options.Model = None,
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Keep each file's N best.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Explain the flagged sentences.")] = False,
    reducer: options.Reducer = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    said_by: options.SaidBy = None,
    language: options.Language = None,
    speech_model: options.SpeechModel = None,
    any_language: options.AnyLanguage = False,
    device: options.Device = "auto",
    allow_missing: Annotated[
        bool, typer.Option("--allow-missing", help="Exit with 0 though inputs that were scored before are gone.")
    ] = False,
) -> None:
    """Score every transcript in a folder tree. Run again, it redoes only what changed."""
    from checkworthy.batch import Options, run_batch

    chosen = Options(
        model,
        format,
        threshold,
        recall,
        top,
        explain,
        reducer,
        lines,
        text_column,
        any_language,
        shortlist=shortlist,
        fact_checks=str(fact_checks) if fact_checks else None,
        checked_before=checked_before,
        language=language,
        said_by=said_by,
        speech_model=speech_model,
    )
    with progress_bar() as progress:
        summary = run_batch(input_dir, output_dir, chosen, device=device, ray_address=ray_address, progress=progress)
    _report(summary, allow_missing)
    if summary.failed or (summary.missing and not allow_missing):
        raise typer.Exit(2)


def _report(summary: "Summary", allow_missing: bool) -> None:
    from checkworthy.reports.terminal import printable

    notes = [
        *(f"Ignored {name}: {reason}." for name, reason in sorted(summary.ignored.items())),
        *(f"{name}: {notice}" for name, notice in sorted(summary.notices.items())),
        *(f"Kept an output that was changed by something else as {name}" for name in summary.edited),
        *(f"Kept an out-of-date output as {name}" for name in summary.stale),
        *(f"Failed {name}: {reason}" for name, reason in sorted(summary.failed.items())),
    ]
    if summary.missing and not allow_missing:
        notes.append(
            f"Missing {summary.missing[0]}{f' and {len(summary.missing) - 1:,} more' if summary.missing[1:] else ''}: "
            "scored before, and no longer in the input folder. If that is meant, delete the .stale outputs or pass "
            "--allow-missing."
        )
    for note in notes:
        typer.echo(printable(note), err=True)
    typer.echo(
        f"{len(summary.scored):,} scored, {len(summary.unchanged):,} skipped as unchanged, "
        f"{len(summary.failed):,} failed, {len(summary.ignored):,} ignored"
        + (f", {len(summary.missing):,} missing" if summary.missing else "")
    )
