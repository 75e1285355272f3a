"""`checkworthy index`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from checkworthy.cli.output import warn
from checkworthy.cli.progress import progress_bar

if TYPE_CHECKING:
    from checkworthy.fact_checks.archives import Archive


def index(
    archives: Annotated[
        list[Path],
        typer.Argument(
            metavar="FACT_CHECKS",
            readable=False,
            help="Tables, JSON, ClaimReview markup or saved pages, or folders of them.",
        ),
    ],
    out: Annotated[Path, typer.Option("--output", "-o", metavar="INDEX", help="The folder to write, or to update.")],
    claim_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column or key that holds the claim.")
    ] = None,
    dates: Annotated[
        Literal["day-first", "month-first"] | None,
        typer.Option(case_sensitive=False, help="How to read 03/04/2024, where a file's other dates do not tell."),
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that links such as /checks/12 start from.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of the claims, in place of detecting each one's.")
    ] = None,
    multilingual: Annotated[
        bool, typer.Option("--multilingual", help="Let claims in other languages find those of an English archive.")
    ] = False,
) -> None:
    """Index a desk's earlier fact-checks, for --fact-checks and `match`."""
    from checkworthy.fact_checks import build_index, read_archive
    from checkworthy.fact_checks.store import check_replaceable

    check_replaceable(out)
    archive = read_archive(archives, claim_column=claim_column, dates=dates, site=site)
    _list_problems(archive)
    with progress_bar() as progress:
        changes = build_index(archive.fact_checks, out, language=language, multilingual=multilingual, progress=progress)
    count = len(archive.fact_checks)
    others = {
        "Listed more than once": archive.duplicates,
        "Skipped": len(archive.skipped),
        "Removed, as the files given no longer have them": changes.removed,
    }
    typer.echo(
        f"Indexed {count:,} fact-check{'s' * (count != 1)} in {typer.format_filename(out)}: {changes.embedded:,} new."
        + "".join(f" {label}: {number:,}." for label, number in others.items() if number)
    )


def _list_problems(archive: "Archive") -> None:
    for notice in archive.notices:
        warn(notice)
    for row in archive.skipped:
        warn(f"Skipped {row}")
    for reason, rows in archive.incomplete.items():
        more = f"; and {len(rows) - 3:,} more" if len(rows) > 3 else ""
        warn(f"{reason}, so the fact-check is indexed without it: {'; '.join(rows[:3])}{more}.")
