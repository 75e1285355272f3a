"""`--follow`: prints what a live feed on standard input brings, as it comes."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO

from checkworthy.cli.output import STDIN, Output, console_on, send, warn
from checkworthy.errors import InputError
from checkworthy.reports import Report, csv, jsonl, wording
from checkworthy.reports.sheet import Sheet
from checkworthy.results import Result

if TYPE_CHECKING:
    from checkworthy import live
    from checkworthy.shortlist.selection import Sort
    from checkworthy.transcripts.recordings import Transcriber

_CHUNK = 16_384


def check(files: list[str], output: Output, **whole_file_options: object) -> None:
    """Refuse what cannot go with `--follow`, before a model is loaded."""
    if files != [STDIN]:
        raise InputError("--follow reads standard input. Try: tail -n +1 -f FILE | checkworthy score - --follow")
    for name, given in whole_file_options.items():
        if given:
            raise InputError(f"--{name.replace('_', '-')} needs a whole file, so it cannot go with --follow.")
    if output.format in ("xlsx", "html"):
        raise InputError(f"{output.format} needs a whole file. With --follow, choose table, jsonl or csv.")


def standard_input(transcriber: "Transcriber") -> Iterator[str | None]:
    """The pieces of the feed, be it text or sound, with a None wherever `Feed.silence` is due."""
    from checkworthy.live import with_silences

    if not _is_sound():
        yield from with_silences(_text(sys.stdin.buffer))
        return
    for line in transcriber.follow(sys.stdin.buffer):
        yield line
        if not line.strip():  # Each cue is a whole sentence.
            yield from (None, None)


def print_results(feed: "live.Feed", output: Output, transcriber: "Transcriber") -> None:
    """Write each result that passes the filters, until the feed ends."""
    results = chain.from_iterable(update.results for update in _updates(feed, transcriber))
    with output.stream(atomic=False) as stream:
        if output.format != "table":
            _print_records(
                stream, output.format, results, Sheet.live(feed.explain, feed.fact_checks is not None, _is_sound())
            )
            return
        from checkworthy.reports.terminal import Table

        with console_on(stream) as console:
            table = Table.live(console, feed.threshold)
            table.header()
            for result in results:
                table.row(result)


def print_shortlist(
    feed: "live.Feed", output: Output, transcriber: "Transcriber", sort: "Sort", note: str | None
) -> None:
    """Write each claim as it earns a place. A table closes with the list of the whole feed, in order."""
    updates = _updates(feed, transcriber, closing=output.format != "table")
    entries = chain.from_iterable(update.entries for update in updates)
    with output.stream(atomic=False) as stream:
        if output.format != "table":
            _print_records(stream, output.format, entries, None)
            return
        from checkworthy.reports import terminal_shortlist

        with console_on(stream) as console:
            try:
                for entry in entries:
                    terminal_shortlist.print_entry(
                        console, entry, feed.threshold, "+  " if entry.repeats else "*  ", said="Said before"
                    )
            finally:  # Ctrl-C is how a live feed usually ends.
                if final := feed.shortlist(sort):
                    console.print("The feed has ended. Its list, in order:\n", style="bold")
                    report = Report(final, "Standard input", feed.model, feed.threshold, note, shortlist=True)
                    terminal_shortlist.print_shortlist(console, report)


def _updates(feed: "live.Feed", transcriber: "Transcriber", closing: bool = True) -> Iterator["live.Update"]:
    try:
        warned = False
        for piece in standard_input(transcriber):
            update = feed.silence() if piece is None else feed.push(piece)
            if not warned and (warning := wording.machine_transcribed([*update.results, *update.entries])):
                warn(warning)
                warned = True
            yield update
        yield feed.end(unseen=closing)
        feed.check()
    finally:
        if feed.notice:
            warn(feed.notice)


def _print_records(stream: BinaryIO, format: str, results: Iterable[Result], sheet: Sheet | None) -> None:
    if format == "jsonl":
        for result in results:
            send(stream, jsonl.line(result.to_dict()))
        return
    if sheet is None:  # A list's columns are those of its first entry.
        first = next(results := iter(results), None)
        sheet = Sheet.of(Report([first] if first else [], "", "", 0, shortlist=True))
        results = chain([first], results) if first else ()
    send(stream, csv.opening(sheet))
    for row in sheet.rows((result, None) for result in results):
        send(stream, csv.lines([row]))


def _is_sound() -> bool:
    from checkworthy.transcripts.recordings import is_recording

    return is_recording(sys.stdin.buffer)


def _text(stream: BinaryIO) -> Iterator[str]:
    """After what was peeked at, it reads beneath the buffer, whose lock Python needs in order to exit."""
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    buffered = isinstance(stream, io.BufferedReader)
    data = stream.read1() if isinstance(stream, io.BufferedReader) else stream.read(_CHUNK)
    while data:
        yield decoder.decode(data)
        data = (stream.raw if buffered else stream).read(_CHUNK)  # type: ignore[attr-defined]
    yield decoder.decode(b"", final=True)
