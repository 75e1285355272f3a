"""`checkworthy score`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.output import STDIN, Output
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError
from checkworthy.reports import Report
from checkworthy.sentence import Sentence

if TYPE_CHECKING:
    from checkworthy.detector import Detector


def score(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Transcripts, captions or tables; - is standard input.")
    ],
    model: options.Model = "default",
    explain: Annotated[bool, typer.Option("--explain", help="Show which words made each claim stand out.")] = False,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Keep the N highest scores, ranked.")] = None,
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    format: Annotated[
        Literal["table", "jsonl", "csv", "xlsx", "html"] | None,
        typer.Option("--format", "-f", case_sensitive=False, help="By default a table, or what the suffix of -o says."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", readable=False, help="Write to this file.")
    ] = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Read a live feed from - and print each sentence once it is complete.")
    ] = False,
    reducer: options.Reducer = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Rank the sentences that are worth checking."""
    from checkworthy.detector import Detector

    output = Output(out, format, inputs=files)
    if reducer and not explain:
        raise InputError("--reducer only matters with --explain. Add --explain, or leave it out.")
    if follow:
        _check_follow(files, output, top, text_column)

    detector = Detector.load(model, device=device)
    threshold = detector.threshold_for(threshold, recall)
    reducing = Detector.load(reducer, device=device) if reducer else None
    if follow:
        from checkworthy.cli.follow import follow_feed

        follow_feed(detector, output, threshold, explain, reducing, lines=lines, any_language=any_language)
        return

    sources = {typer.format_filename(name): _read(name, detector, lines, text_column) for name in dict.fromkeys(files)}
    for name, sentences in sources.items():
        _check(detector, name, sentences, any_language)
    # Ranking runs across files, so each sentence goes in under its place in the whole and gets its own index back.
    origins = [(name, sentence) for name, sentences in sources.items() for sentence in sentences]
    with progress_bar() as progress:
        results = detector.analyze(
            [replace(sentence, index=place) for place, (_, sentence) in enumerate(origins)],
            threshold=threshold,
            top=top or (len(origins) if output.format == "table" else None),
            explain=explain,
            reducer=reducing,
            any_language=True,
            progress=progress,
        )
    output.write(
        Report(
            [replace(result, index=origins[result.index][1].index) for result in results],
            title=", ".join("Standard input" if name == STDIN else Path(name).name for name in sources),
            model=detector.name,
            threshold=threshold,
            files=[origins[result.index][0] for result in results] if len(sources) > 1 else (),
        )
    )


def _check_follow(files: list[str], output: Output, top: int | None, text_column: str | None) -> None:
    if files != [STDIN]:
        raise InputError("--follow reads standard input. Try: tail -n +1 -f FILE | checkworthy score - --follow")
    if top or text_column:
        raise InputError(f"{'--top' if top else '--text-column'} needs a whole file, so it cannot go with --follow.")
    if output.format in ("xlsx", "html"):
        raise InputError(f"{output.format} needs a whole file. With --follow, choose table, jsonl or csv.")


def _read(name: str, detector: "Detector", lines: bool, text_column: str | None) -> list[Sentence]:
    from checkworthy.transcripts import MAX_FILE_BYTES, parse_transcript, read_transcript

    split = detector.info.unit != "post"
    if name == STDIN:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        return parse_transcript(data, lines=lines, split=split, text_column=text_column)
    return read_transcript(name, lines=lines, split=split, text_column=text_column)


def _check(detector: "Detector", name: str, sentences: list[Sentence], any_language: bool) -> None:
    """File by file, so that one in another language is named and cannot hide among the rest."""
    try:
        detector.check([sentence.text for sentence in sentences], any_language=any_language)
    except InputError as error:
        raise error if name == STDIN else type(error)(f"{name}: {error}") from None
