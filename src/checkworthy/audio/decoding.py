"""The sound track of a file or a stream, a moment at a time, as Whisper takes it: one channel at 16 kHz."""

from collections.abc import Iterator
from functools import partial
from queue import Queue
from threading import Thread
from types import SimpleNamespace
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from checkworthy.errors import InputError

Samples = NDArray[np.float32]

RATE = 16_000
_BLOCK = RATE // 2
_GAP_SECONDS = (0.02, 600.0)
"""A shorter gap between two frames is rounding, and a longer one is a broadcast's clock being set anew."""
_BACKLOG_BLOCKS = 600


class SoundTrack:
    """The main sound track of `file`, which needs only a `read` method. Use it as a context manager."""

    def __init__(self, file: Any) -> None:
        if hasattr(file, "seek"):
            file = SimpleNamespace(name=str(file.name), read=file.read, tell=file.tell, seek=partial(_seek, file))
        try:  # With no protocol allowed, a playlist cannot name another file or an address to fetch.
            self._container = av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore")
        except av.FFmpegError as error:
            raise InputError(f"This recording is damaged, or is no audio or video: {error.strerror}.") from error
        self._stream: Any = self._container.streams.best("audio")
        if self._stream is None or self._stream.codec_context is None:
            self._container.close()
            raise InputError("This recording has no sound track that can be played.")
        length = self._stream.duration and self._stream.duration * self._stream.time_base
        self.duration = float(length or (self._container.duration or 0) / av.time_base)
        """Seconds, by the file's own word, or 0 where it does not say."""
        self.heard = 0.0
        """Seconds decoded so far."""
        self.damaged_at: float | None = None
        """The first place that could not be decoded."""

    def __enter__(self) -> "SoundTrack":
        return self

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def blocks(self) -> Iterator[Samples]:
        """About half a second each. Silence stands in for what is missing, so that times agree with a player's."""
        held: list[Samples] = []
        size = 0
        for samples in self._samples():
            held.append(samples)
            size += len(samples)
            self.heard += len(samples) / RATE
            if size >= _BLOCK:
                yield np.concatenate(held)
                held, size = [], 0
        if held:
            yield np.concatenate(held)
        if not self.heard:
            raise InputError("This recording is damaged or empty: none of its sound can be decoded.")

    def _samples(self) -> Iterator[Samples]:
        due = (self._container.start_time or 0) / av.time_base
        shape, resampler = None, av.AudioResampler()
        for frame in self._frames():
            if frame.time is not None:
                gap, due = frame.time - due, frame.time + frame.samples / frame.sample_rate
                for missing in range(round(gap * RATE) if _GAP_SECONDS[0] < gap < _GAP_SECONDS[1] else 0, 0, -_BLOCK):
                    yield np.zeros(min(missing, _BLOCK), np.float32)
            if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):  # As at an advert.
                resampler = av.AudioResampler("flt", "mono", RATE)
            frame.pts = None
            for part in resampler.resample(frame):
                yield part.to_ndarray()[0].astype(np.float32, copy=False)

    def _frames(self) -> Iterator[Any]:
        try:
            for packet in self._container.demux(self._stream):
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    self._note_damage()
        except av.FFmpegError:
            self._note_damage()

    def _note_damage(self) -> None:
        self.damaged_at = self.heard if self.damaged_at is None else self.damaged_at


def _seek(file: Any, offset: int, whence: int) -> int:
    """A damaged file sends FFmpeg to places that do not exist. It expects to be told so, not an exception."""
    try:
        return int(file.seek(offset, whence))
    except OSError:
        return -1


def as_it_arrives(blocks: Iterator[Samples], most: int) -> Iterator[Samples]:
    """All that came while the caller was busy, up to about `most` samples.

    A thread keeps reading, so that the sender is never held up, and a recogniser that falls behind gets longer
    passages, which cost it little more than short ones.
    """
    waiting: Queue[Samples | Exception | None] = Queue(_BACKLOG_BLOCKS)

    def read() -> None:
        try:
            for block in blocks:
                waiting.put(block)
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    Thread(target=read, name="sound", daemon=True).start()
    held: list[Samples] = []
    while isinstance(item := waiting.get(), np.ndarray):
        held.append(item)
        if waiting.empty() or len(held) * _BLOCK >= most:
            yield np.concatenate(held)
            held = []
    if held:
        yield np.concatenate(held)
    if item is not None:
        raise item
