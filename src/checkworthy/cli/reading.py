"""From a command's reading options and one of its arguments to a transcript."""

import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checkworthy.cli.output import STDIN
from checkworthy.cli.progress import progress_bar
from checkworthy.sentence import Transcript

if TYPE_CHECKING:
    from checkworthy.transcripts.recordings import Transcriber


@dataclass(frozen=True)
class Reader:
    """Reads text, captions, tables and recordings. The fields are the options of the same names."""

    lines: bool = False
    text_column: str | None = None
    said_by: str | None = None
    language: str | None = None
    speech_model: str | None = None
    save_captions: Path | None = None
    device: str = "auto"

    def read(self, path: str, *, split: bool = True) -> Transcript:
        """A file's sentences, or those of standard input. Without `split`, each row or line is one post."""
        from checkworthy.transcripts import MAX_FILE_BYTES, parse_transcript, read_transcript
        from checkworthy.transcripts.recordings import is_recording

        source = sys.stdin.buffer if path == STDIN else path
        known: dict[str, Any] = {"said_by": self.said_by, "language": self.language}
        if is_recording(source):
            with progress_bar() as progress:
                captions = self.transcriber.captions(source, progress=progress)
            return parse_transcript(captions, filename=None if path == STDIN else path, **known)
        options: dict[str, Any] = {"lines": self.lines, "text_column": self.text_column, "split": split} | known
        if isinstance(source, str):
            return read_transcript(source, **options)
        return parse_transcript(source.read(MAX_FILE_BYTES + 1), **options)

    @cached_property
    def transcriber(self) -> "Transcriber":
        """One for the whole run, which loads its speech model when a recording needs it."""
        from checkworthy.languages import language_code
        from checkworthy.transcripts.recordings import Transcriber

        language = self.language and language_code(self.language)
        return Transcriber(self.speech_model, language=language, device=self.device, save_captions=self.save_captions)
