"""Cuts sound into passages of speech. Whisper invents words in silence and music, so it is given neither."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps

from checkworthy.audio.decoding import RATE, Samples

LONGEST = 28 * RATE
"""Whisper hears 30 seconds at once, and takes nearly as long over less."""
_LONGEST_LIVE = 15 * RATE
_LONG_PAUSE = 2 * RATE
_PAUSE_LIVE = RATE // 2
_MARGIN = RATE // 4
_STEP = 8 * RATE
_SPEECH = VadOptions(min_speech_duration_ms=100, min_silence_duration_ms=100, speech_pad_ms=0)


@dataclass(frozen=True, slots=True)
class Passage:
    """Unbroken sound with speech in it, from `start` seconds on."""

    start: float
    samples: Samples
    """Empty where the passage only reports a pause."""
    then_pause: bool
    """A long pause follows, so no sentence runs on into the next passage."""


def passages(blocks: Iterable[Samples], *, live: bool = False) -> Iterator[Passage]:
    """A file's passages are as long as they can be. A `live` stream's end at the last breath that has arrived."""
    held, offset = np.zeros(0, np.float32), 0
    for block, ended in _gathered(blocks, 0 if live else LONGEST):
        held = np.concatenate([held, block])
        spans = _speech_in(held)
        done = 0
        while spans and (cut := _cut(spans, len(held), live=live, ended=ended)):
            end, pause = cut
            first, done = max(done, spans[0][0] - _MARGIN), min(len(held), end + min(_MARGIN, pause // 2))
            yield Passage((offset + first) / RATE, held[first:done], pause >= _LONG_PAUSE)
            spans = [(max(start, done), stop) for start, stop in spans if stop > done]
        # The last moment is kept, since a word may be beginning in it.
        kept = max(done, (spans[0][0] if spans else len(held)) - 4 * _MARGIN)
        if not spans and len(held) - done > _LONG_PAUSE - _MARGIN:
            yield Passage((offset + kept) / RATE, held[:0], True)
        elif not spans:
            kept = done
        held, offset = held[kept:], offset + kept


def _speech_in(samples: Samples) -> list[tuple[int, int]]:
    """The detector is given few different lengths, since each new one costs it memory that is not given back."""
    size = len(samples)
    found = get_speech_timestamps(np.pad(samples, (0, _STEP - size % _STEP)), _SPEECH)
    return [(span["start"], min(span["end"], size)) for span in found if span["start"] < size]


def _gathered(blocks: Iterable[Samples], size: int) -> Iterator[tuple[Samples, bool]]:
    """At least `size` samples at a time, and then what is left, marked as the end."""
    held = [np.zeros(0, np.float32)]
    for block in blocks:
        held.append(block)
        if sum(map(len, held)) >= size:
            yield np.concatenate(held), False
            del held[1:]
    yield np.concatenate(held), True


def _cut(spans: list[tuple[int, int]], size: int, *, live: bool, ended: bool) -> tuple[int, int] | None:
    """Where the first passage ends and how long the pause there is, or None if that takes more sound to tell."""
    begin = spans[0][0]
    following = [*(start for start, _ in spans[1:]), size + _LONG_PAUSE * ended]
    pauses = [(end, start - end) for (_, end), start in zip(spans, following, strict=True) if end - begin <= LONGEST]
    if long := [pause for pause in pauses if pause[1] >= _LONG_PAUSE]:
        return long[0]
    if live and (breaths := [pause for pause in pauses if pause[1] >= _PAUSE_LIVE]):
        return breaths[-1]
    longest = _LONGEST_LIVE if live else LONGEST
    if size - begin <= longest:
        return None
    late = [pause for pause in pauses if pause[0] - begin >= longest // 2 and pause[1]]
    # The longest pause is the likeliest to lie between two sentences.
    return max(late, key=lambda pause: pause[1], default=(min(size, begin + LONGEST), 0))
