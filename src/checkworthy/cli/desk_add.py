"""`checkworthy desk add`."""

import hashlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkworthy.cli import desk_options, options
from checkworthy.cli import follow as live
from checkworthy.cli.inputs import Inputs
from checkworthy.cli.loading import load
from checkworthy.cli.output import STDIN, Output, send, warn
from checkworthy.cli.progress import progress_bar
from checkworthy.cli.reading import Reader
from checkworthy.errors import CheckworthyError, InputError, ModelError
from checkworthy.reports import jsonl

if TYPE_CHECKING:
    from checkworthy.desk import Added, Desk, Origin
    from checkworthy.detector import Detector

WEBHOOK_GRACE_SECONDS = 3
"""How long the command stays, once it has added everything, for its alerts to go out."""
_OUTAGE_SECONDS = 300


def add(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE_OR_FOLDER", help="Transcripts, recordings, review files or an export; - is standard input."
        ),
    ],
    desk: desk_options.Location = None,
    date: Annotated[
        str | None,
        typer.Option(
            "--date", metavar="DATE", help="The day that it was said. By default the one in its name, or today."
        ),
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="By default the file's name.")] = None,
    follow: Annotated[bool, typer.Option("--follow", help="Add a live feed from - as it comes.")] = False,
    resume: Annotated[
        str | None, typer.Option(metavar="ID", help="With --follow, go on with this live transcript.")
    ] = None,
    member: desk_options.Member = None,
    format: desk_options.Format = "table",
    model: options.Model = None,
    threshold: options.Threshold = None,
    recall: options.Recall = None,
    lines: options.Lines = False,
    text_column: options.TextColumn = None,
    said_by: options.SaidBy = None,
    language: options.Language = None,
    speech_model: options.SpeechModel = None,
    save_captions: options.SaveCaptions = None,
    device: options.Device = "auto",
    any_language: options.AnyLanguage = False,
) -> None:
    """Score transcripts and put them on the desk. One that is there already is not added again."""
    from checkworthy.desk import Origin
    from checkworthy.same_claim import load_in_background

    day = Origin(title, date).row()["date"]
    if resume and not follow:
        raise InputError("--resume goes on with a live feed. Add --follow, or leave it out.")
    if follow:
        live.check(files, Output(), text_column=text_column)
    inputs = Inputs.of(files, folders=True)
    load_in_background()
    reader = Reader(lines, text_column, said_by, language, speech_model, save_captions, device)
    scoring: dict[str, Any] = {
        "threshold": threshold,
        "recall": recall,
        "language": language,
        "any_language": any_language,
    }
    outcomes: list[Added] = []
    with desk_options.open_desk(desk) as opened, _sending_alerts(opened):
        model = opened.live_model(resume) if resume else model
        detector = cache(lambda: load(model, device, threshold=threshold, recall=recall).detector)
        if follow:
            about: dict[str, Any] = {"title": title, "date": date, "member": member, "model": model}
            about["feed"] = title and f"{day} {title}"[:200]  # So that the same command, run again, resumes it.
            id = resume or opened.open_live(detector(), lines=lines, said_by=said_by, **about, **scoring).transcript.id
            outcomes.append(_follow(opened, detector(), reader, id))
            _tell(outcomes, format)
        for name, path in () if follow else inputs.paths.items():
            origin = Origin(title, date, None if path == STDIN else Path(name).name, None, member)
            try:
                added = _add_file(opened, path, name in inputs.from_folder, origin, reader, detector, scoring)
            except (InputError, ModelError) as error:
                if name not in inputs.from_folder:
                    raise
                warn(f"Left out {error if str(error).startswith(path) else f'{path}: {error}'}")
                continue
            outcomes += added
            _tell(added, format)
        if format == "csv":
            desk_options.print_records(
                [one.to_dict() for one in outcomes], format, ("id", "title", "date", "added"), ""
            )
    if not outcomes and inputs.from_folder:
        raise InputError(f"No file in {inputs.title} can be used.")


def _add_file(
    desk: "Desk",
    path: str,
    from_folder: bool,
    origin: "Origin",
    reader: Reader,
    detector: Callable[[], "Detector"],
    scoring: dict[str, Any],
) -> list["Added"]:
    from checkworthy.desk import export, review_files
    from checkworthy.transcripts.recordings import is_recording

    with _opened(path) as (file, opening):
        if export.is_export(opening):
            if from_folder:  # Whoever can put a file in the folder could otherwise make themselves a member.
                raise InputError(f"{path}: It is a whole desk, with its members. To add it, name the file itself.")
            return desk.restore(file, origin.source or "The export")
        if review_files.is_review(origin.source, opening):
            review = review_files.parse_review(file.read(review_files.MOST_BYTES + 1), path)
            author = origin.member or origin.source or "a review"
            return [desk.add_review(review, author=author, title=origin.title, date=origin.date)]
        if file and path != STDIN:
            origin = replace(origin, file_digest=hashlib.file_digest(file, "sha256").hexdigest())
    if origin.file_digest and is_recording(path) and (known := desk.has(origin)):
        return [known]
    sentences = reader.read(path, split=not detector().reads_posts)
    if sentences.notice:
        warn(f"{origin.source}: {sentences.notice}" if origin.source else sentences.notice)
    with progress_bar() as progress:
        posts = reader.lines or detector().reads_posts
        return [desk.add(sentences, detector(), posts=posts, progress=progress, **asdict(origin), **scoring)]


@contextmanager
def _opened(path: str) -> Iterator[tuple[Any, bytes]]:
    """A file and its first bytes. One that cannot be read twice, or at all, is left to the reader."""
    if path == STDIN:
        yield sys.stdin.buffer, sys.stdin.buffer.peek(200) if hasattr(sys.stdin.buffer, "peek") else b""
    elif os.path.isfile(path) and os.access(path, os.R_OK):  # noqa: PTH113 - it does not raise on a closed folder
        with Path(path).open("rb") as file:
            yield file, file.peek(200)
    elif path.lower().endswith(".checkworthy.json"):
        raise InputError(f"{path}: No such file, or it cannot be read.")
    else:
        yield None, b""


def _follow(desk: "Desk", detector: "Detector", reader: Reader, id: str) -> "Added":
    """Ctrl-C, or the end of the input, ends the transcript. After a kill or an error it stays live, to be resumed."""
    feeds = desk.feeds
    transcript = next((one for one in desk.transcripts(live=True) if one.id == id), None)
    if transcript is None:
        raise InputError(f"The transcript {id} is not live, so it cannot be resumed.")
    warn(f"Live as {id}. Ctrl-C ends it. If this command is cut off, go on with --resume {id}.")
    number, silences = (transcript.next_piece or 1) - 1, 0
    with suppress(KeyboardInterrupt):
        for piece in _after(feeds.sent(id), live.standard_input(reader.transcriber)):
            if piece is None:
                silences += 1
                _through_outages(feeds.silence, id, detector, number, silences)
            elif piece:
                number, silences = number + 1, 0
                _through_outages(feeds.push, id, detector, number, piece)
    ended = _through_outages(feeds.end, id, detector)
    if not ended.transcript.sentence_count:
        desk.forget(id)
        raise InputError("The feed ended without any words to score.")
    if ended.transcript.notice:
        warn(ended.transcript.notice)
    return ended


def _after(sent: str, pieces: Iterator[str | None]) -> Iterator[str | None]:
    """A source that starts again from its top, as `tail -n +1 -f` does, is passed over as far as it has been `sent`."""
    opening = ""
    for piece in pieces if sent else ():
        opening += piece or ""
        if not sent.startswith(opening):
            yield opening.removeprefix(sent)
            break
        if piece is None and opening in ("", sent):
            yield None
    yield from pieces


def _through_outages(step: Callable[..., "Added"], *arguments: Any) -> "Added":
    """A step of a feed can be repeated safely, so the feed waits in its pipe while the database restarts."""
    from checkworthy.desk import DatabaseError

    for tries in range(_OUTAGE_SECONDS):
        try:
            return step(*arguments)
        except DatabaseError as error:
            if not tries:
                warn(f"{error} Trying again for {_OUTAGE_SECONDS // 60} minutes.")
            time.sleep(1)
    return step(*arguments)


def _tell(outcomes: list["Added"], format: str) -> None:
    from checkworthy.reports.terminal import printable

    for outcome in outcomes:
        one, count = outcome.transcript, outcome.disagreements
        said = f"{one.title}, {one.date}, {one.sentence_count:,} sentence{'s' * (one.sentence_count != 1)}"
        line = f"{'Added' if outcome.added else 'On the desk already'} as {one.id}: {said}."
        line += f" Marks that disagree with the desk: {count:,}. Their claims show both sides." if count else ""
        if format != "csv":
            send(
                sys.stdout.buffer,
                jsonl.line(outcome.to_dict()) if format == "jsonl" else f"{printable(line)}\n".encode(),
            )


@contextmanager
def _sending_alerts(desk: "Desk") -> Iterator[None]:
    """Beside the work. What has not gone out by the end stays queued for the service, or the next `add`."""
    if not (url := os.environ.get("CHECKWORTHY_DESK_WEBHOOK")):
        yield
        return
    from checkworthy.desk.webhook import Webhook

    webhook, finished = Webhook(desk.database, url), threading.Event()

    def deliver() -> None:
        while True:
            with suppress(CheckworthyError):
                if webhook.send_next():
                    continue
                if finished.is_set() and not webhook.waiting():
                    return
            time.sleep(0.1)

    sender = threading.Thread(target=deliver, daemon=True)
    sender.start()
    yield
    finished.set()
    sender.join(WEBHOOK_GRACE_SECONDS)
    if waiting := webhook.waiting():
        warn(f"Alerts that the webhook has not taken yet: {waiting:,}. The service, or the next add, tries again.")
