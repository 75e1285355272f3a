"""Audio and video to captions, which are then read as any others are. docs/audio.md describes it."""

import hashlib
import io
import os
import shutil
import tempfile
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from checkworthy.atomic import replace_file
from checkworthy.errors import InputError
from checkworthy.languages import language_code
from checkworthy.transcripts.formats import machine_captions
from checkworthy.transcripts.formats.refusals import RECORDING_SUFFIXES, is_media
from checkworthy.transcripts.sentences.splitter import is_complete, split_sentences

if TYPE_CHECKING:
    from checkworthy.audio.decoding import Samples, SoundTrack
    from checkworthy.audio.recogniser import Recogniser, Word

__all__ = ["RECORDING_SUFFIXES", "Transcriber", "captions_beside", "is_recording"]

Progress = Callable[[str, int, int], None]

SURE = 0.7
"""A figure that the recogniser gives less than this probability is marked. It was chosen on another debate than the
benchmark's, where a higher one marked many more right figures and few more wrong ones."""
_HEAD = 4096


def is_recording(source: str | Path | BinaryIO) -> bool:
    """Whether a file is audio or video, by its name or its first bytes. A stream is only peeked at."""
    if not isinstance(source, str | Path):
        return is_media(_peek(source))
    with suppress(OSError, ValueError):
        if Path(source).is_file():  # What is read from a pipe is gone.
            with Path(source).open("rb") as file:
                return is_media(file.read(_HEAD), str(source))
    return False


def captions_beside(recording: Path) -> Path | None:
    """The captions that lie next to a recording under its name."""
    names = (f"{stem}{suffix}" for stem in (recording.name, recording.stem) for suffix in (".vtt", ".srt"))
    return next(filter(os.path.isfile, map(recording.with_name, names)), None)


class Transcriber:
    """Turns recordings into WebVTT. The speech model is loaded when it is first needed, and then kept.

    `speech_model` is one of Whisper's sizes, such as `tiny`, a folder or a hub id. `language` (ISO 639-1) overrules
    what is heard. `save_captions` is a .vtt file, or a folder for one file to each recording. Captions that are
    already there for the same recording are used as they stand.
    """

    def __init__(
        self,
        speech_model: str | None = None,
        *,
        language: str | None = None,
        device: str = "auto",
        threads: int | None = None,
        save_captions: str | Path | None = None,
    ) -> None:
        self._speech_model, self._device, self._threads = speech_model, device, threads
        self._language = language_code(language) if language else None
        self._save = Path(save_captions) if save_captions else None
        self._saved: dict[Path, str] = {}

    def captions(
        self, source: str | Path | BinaryIO, *, save: Path | None = None, progress: Progress | None = None
    ) -> str:
        """The captions of a whole recording. `save` is the file to keep them in, whatever `save_captions` says."""
        name = str(source) if isinstance(source, str | Path) else None
        try:
            with _opened(source) as file:
                target = save or self._target(Path(name).name if name else "standard-input")
                return self._kept_in(target, file, progress) if target else self._transcribe(file, "", progress)
        except (InputError, OSError) as error:
            problem = f"{error.filename or name}: {error.strerror}." if isinstance(error, OSError) else error
            raise InputError(f"{name}: {problem}" if name and problem is error else str(problem)) from error

    def follow(self, stream: BinaryIO) -> Iterator[str]:
        """The lines of a live feed: its own if it is text, or those of its captions if it is sound."""
        if not is_recording(stream):
            yield from io.TextIOWrapper(stream, "utf-8-sig", errors="replace")
            return
        recogniser = self._recogniser
        from checkworthy.audio.decoding import SoundTrack, as_it_arrives
        from checkworthy.audio.voice_activity import LONGEST

        track = SoundTrack(_Pipe(stream))  # Never closed, as its thread may be waiting for the sender.
        cues = self._cues(as_it_arrives(track.blocks(), LONGEST), live=True)
        with ExitStack() as stack:
            copy = (target := self._target("standard-input")) and stack.enter_context(_new_file(target))
            for parts in ([machine_captions.opening(recogniser.name, machine_captions.LIVE)], cues):
                for part in parts:
                    if copy:
                        copy.write(part)
                    yield from part.splitlines(keepends=True)

    @cached_property
    def _recogniser(self) -> "Recogniser":
        from checkworthy.audio.recogniser import Recogniser

        recogniser = Recogniser(self._speech_model, self._device, self._threads)
        if self._language:
            recogniser.check_language(self._language)
        return recogniser

    def _target(self, name: str) -> Path | None:
        if self._save and (self._save.is_dir() or not self._save.suffix):
            return self._save / f"{name}.vtt"
        if self._save and self._save.suffix.lower() != ".vtt":
            raise InputError(f"Captions are saved as WebVTT. Name a .vtt file or a folder, not {self._save}.")
        return self._save

    def _kept_in(self, target: Path, file: BinaryIO, progress: Progress | None) -> str:
        recording = f"recording {hashlib.file_digest(file, 'sha256').hexdigest()}"  # type: ignore[call-overload]
        if self._saved.setdefault(target, recording) != recording:
            raise InputError(
                f"{target} is taken by another recording's captions. Save them in a folder, or rename one."
            )
        asked = [
            f"{what} {value}," for what, value in (("model", self._speech_model), ("language", self._language)) if value
        ]
        if target.exists():
            text = target.read_text("utf-8-sig", "replace")
            if not machine_captions.speech_model_in(text):
                raise InputError(f"{target} exists and was not made from a recording, so it is not replaced.")
            if all(fact in text[:2000] for fact in (*asked, recording)):
                return text
        target.parent.mkdir(parents=True, exist_ok=True)
        file.seek(0)
        with replace_file(target) as draft:
            text = self._transcribe(file, " ".join([*asked, recording]), progress)
            draft.write(text.encode())
        return text

    def _transcribe(self, file: BinaryIO, recording: str, progress: Progress | None) -> str:
        from checkworthy.audio.decoding import SoundTrack

        with SoundTrack(file) as track:
            cues = "".join(self._cues(_reported(track, progress), live=False))
        if "-->" not in cues:
            raise InputError(f"No speech was heard in its {track.heard:,.0f} seconds of sound.")
        return machine_captions.opening(self._recogniser.name, recording) + "".join(_warnings(track)) + cues

    def _cues(self, blocks: Iterable["Samples"], *, live: bool) -> Iterator[str]:
        from checkworthy.audio.voice_activity import passages

        held: list[Word] = []
        language = None
        for passage in passages(blocks, live=live):
            if len(passage.samples):
                heard = self._language or self._recogniser.language_of(passage, language)
                if heard != language:
                    yield from _take_sentences(held, language, everything=True)
                    yield machine_captions.language_note(language := heard)
                held += self._recogniser.words(passage, heard)
            yield from _take_sentences(held, language, everything=passage.then_pause)
        yield from _take_sentences(held, language, everything=True)


def _take_sentences(words: list["Word"], language: str | None, *, everything: bool) -> Iterator[str]:
    """A cue for each finished sentence, whose words leave the list."""
    sentences = split_sentences(" ".join(word.text for word in words), language) if words else []
    if sentences and not everything and not is_complete(sentences[-1], language):
        sentences.pop()
    owed = 0
    for sentence in sentences:
        owed += len("".join(sentence.split()))
        taken = []
        while words and owed > 0:
            taken.append(words.pop(0))
            owed -= len("".join(taken[-1].text.split()))
        if any(character.isalnum() for word in taken for character in word.text):
            unsure = _in_unsure_figures(taken, language)
            marked = [(word.text, place in unsure) for place, word in enumerate(taken)]
            yield machine_captions.cue(taken[0].start, taken[-1].end, marked)


def _in_unsure_figures(words: list["Word"], language: str | None) -> set[int]:
    """The places of all the words of each figure, such as `$2.5 million`, of which any word was unsure."""
    from checkworthy.languages.figures import figures_in

    starts = list(accumulate((len(word.text) + 1 for word in words), initial=0))
    figures = [
        range(bisect_right(starts, figure.start) - 1, bisect_right(starts, figure.end - 1))
        for figure in figures_in(" ".join(word.text for word in words), language)
    ]
    figures += [range(place, place + 1) for place, word in enumerate(words) if any(map(str.isdigit, word.text))]
    return {place for figure in figures if any(words[one].probability < SURE for one in figure) for place in figure}


def _reported(track: "SoundTrack", progress: Progress | None) -> Iterator["Samples"]:
    for block in track.blocks():
        yield block
        if progress:
            progress("Transcribing, in seconds", int(track.heard), int(max(track.duration, track.heard + 1)))
    if progress:
        progress("Transcribing, in seconds", int(track.heard), int(track.heard))


def _warnings(track: "SoundTrack") -> Iterator[str]:
    if track.heard < 0.9 * track.duration - 1:
        yield machine_captions.warning(
            f"The recording is cut short or damaged: only {track.heard:,.0f} of its {track.duration:,.0f} seconds play."
        )
    elif track.damaged_at is not None and 1 < track.damaged_at < track.heard - 1:  # A cut breaks the frame at an end.
        yield machine_captions.warning(
            f"The recording is damaged, first after {track.damaged_at:,.0f} seconds, so words may be missing."
        )


@contextmanager
def _opened(source: str | Path | BinaryIO) -> Iterator[BinaryIO]:
    """A stream is copied to a file first, since an MP4 may keep its index at the end."""
    if isinstance(source, str | Path):
        with Path(source).open("rb") as file:
            yield file
    else:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            yield copy


def _new_file(path: Path) -> io.TextIOWrapper:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("x", buffering=1, encoding="utf-8")
    except OSError as error:
        raise InputError(f"The captions cannot be saved in {path}: {error.strerror}.") from error


def _peek(stream: Any) -> bytes:
    if hasattr(stream, "peek"):
        return bytes(stream.peek(_HEAD))
    if not stream.seekable():
        return b""
    head = stream.read(_HEAD)
    stream.seek(-len(head), io.SEEK_CUR)
    return bytes(head)


class _Pipe:
    """Gives what has arrived without waiting for more. It holds no lock, which would stop Python from exiting."""

    def __init__(self, stream: Any) -> None:
        self._head = io.BytesIO(stream.read(len(_peek(stream))))
        self._rest = getattr(stream, "raw", stream)

    def read(self, size: int) -> bytes:
        return self._head.read(size) or self._rest.read(size) or b""
