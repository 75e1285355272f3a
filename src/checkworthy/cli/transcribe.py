"""`checkworthy transcribe`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from checkworthy.cli import options
from checkworthy.cli.output import STDIN, send, warn
from checkworthy.cli.progress import progress_bar
from checkworthy.errors import InputError


def transcribe(
    recordings: Annotated[list[str], typer.Argument(metavar="RECORDING", help="Audio or video; - is standard input.")],
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="A .vtt file, or a folder for several.")
    ] = None,
    speech_model: options.SpeechModel = None,
    language: options.Language = None,
    device: options.Device = "auto",
) -> None:
    """Turn recordings into WebVTT captions, to correct, to keep or to upload."""
    from checkworthy.transcripts import parse_transcript
    from checkworthy.transcripts.recordings import Transcriber

    out = None if str(out) == STDIN else out
    if len(recordings) > 1 and (out is None or (out.suffix and not out.is_dir())):
        raise InputError("Several recordings need a folder for their captions. Add -o FOLDER.")
    transcriber = Transcriber(speech_model, language=language, device=device, save_captions=out)
    for name in recordings:
        with progress_bar() as progress:
            captions = transcriber.captions(sys.stdin.buffer if name == STDIN else name, progress=progress)
        for warning in parse_transcript(captions).warnings:
            warn(f"{name}: {warning}")
        if out is None:
            send(sys.stdout.buffer, captions.encode())
