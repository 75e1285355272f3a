"""`checkworthy read`."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from checkworthy.cli import options
from checkworthy.cli.output import STDIN, Output, console_on, send, warn
from checkworthy.errors import InputError
from checkworthy.reports import csv, jsonl
from checkworthy.reports.report import clock
from checkworthy.sentence import Transcript, unsettled_notice

if TYPE_CHECKING:
    from rich.console import Console

_COLUMNS = ("index", "speaker", "speaker_unsettled", "start_time", "end_time", "language", "text", "left_out")


def read(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A transcript, captions or a table; - is standard input.")
    ],
    format: Annotated[
        Literal["table", "jsonl", "csv"] | None,
        typer.Option("--format", "-f", case_sensitive=False, help="By default a table, or what the suffix of -o says."),
    ] = None,
    out: options.Out = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    said_by: options.SaidBy = None,
    language: options.Language = None,
) -> None:
    """Show a file's turns as they were understood, and what was left out. Loads no model."""
    from checkworthy.transcripts import MAX_FILE_BYTES, file_content, parse_transcript

    output = Output(out, format, inputs=[file])
    if output.format in ("xlsx", "html"):
        raise InputError(f"`read` writes table, jsonl or csv, and not {output.format}.")
    data, name = (sys.stdin.buffer.read(MAX_FILE_BYTES + 1), None) if file == STDIN else (file_content(file), file)
    transcript = parse_transcript(
        data, filename=name, lines=lines, text_column=text_column, said_by=said_by, language=language
    )
    with output.stream(atomic=True) as stream:
        if output.format == "jsonl":
            send(stream, b"".join(map(jsonl.line, _records(transcript))))
        elif output.format == "csv":
            rows = ([record.get(column) for column in _COLUMNS] for record in _records(transcript))
            send(stream, "\ufeff".encode() + csv.lines([_COLUMNS, *rows]))
        else:
            with console_on(stream) as console:
                _print(console, transcript)
    if notice := " ".join(filter(None, (*transcript.warnings, unsettled_notice(transcript)))):
        warn(notice)


def _records(transcript: Transcript) -> Iterator[dict[str, Any]]:
    """Each sentence, and then each piece that was left out, with its reason under `left_out`."""
    for sentence in transcript:
        record = {column: getattr(sentence, column) for column in _COLUMNS[:-1]}
        yield record | ({"columns": dict(sentence.columns)} if sentence.columns else {})
    for piece in transcript.left_out:
        yield {"text": piece.text, "left_out": piece.reason}


def _print(console: "Console", transcript: Transcript) -> None:
    from rich.text import Text

    from checkworthy.languages import describe, word_count
    from checkworthy.reports.terminal import print_lines, printable, wrapped

    def block(heading: str, texts: list[str]) -> None:
        body = wrapped(console, [Text(printable(text)) for text in texts], max(console.width - 2, 1))
        indented = body if console.width < 20 else [Text("  ").append_text(line) for line in body]
        print_lines(console, [Text(printable(heading), "bold"), *indented, Text()])

    turns = [list(turn) for _, turn in groupby(transcript, lambda said: (said.speaker, said.speaker_unsettled))]
    for first, *others in turns:
        who = first.speaker or ("(speaker in doubt)" if first.speaker_unsettled else "(no speaker)")
        block(f"{who}  {clock(first.start_time)}".rstrip(), [sentence.text for sentence in (first, *others)])
    reasons = defaultdict(list)
    for piece in transcript.left_out:
        reasons[piece.reason].append(piece.text)
    for reason, texts in reasons.items():
        block(f"Left out: {reason}", texts)
    speakers = {sentence.speaker for sentence in transcript} - {None}
    words = sum(word_count(piece.text) for piece in transcript.left_out)
    counts = {"Sentences": len(transcript), "turns": len(turns), "speakers": len(speakers), "words left out": words}
    facts = [f"{name}: {count:,}" for name, count in counts.items()]
    facts += [f"language: {describe(transcript.language).name}"] if transcript.language else []
    console.print(Text("; ".join(facts) + ".", "dim"))
