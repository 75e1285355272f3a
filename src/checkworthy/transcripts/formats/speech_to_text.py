"""The JSON of speech-to-text services, word by word, with the speakers and times that each service gives."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from checkworthy.errors import InputError
from checkworthy.transcripts.formats.cues import Cue, cue_lines, without_overlaps
from checkworthy.transcripts.formats.decoding import printable, valid
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.directions import without_directions

Json = Any
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


def read_service(document: Json) -> list[Piece] | None:
    """The words of a service's result. None if it is no service's."""
    for wrapper in ("response", "result"):  # Google's long-running operations, and some client libraries.
        if _get(document, wrapper, "results"):
            document = document[wrapper]
    for name, fits, read in _SERVICES:
        if fits(document):
            try:
                return _with_punctuation(read(document))
            except InputError:
                raise
            except _DAMAGE as error:
                raise InputError(f"This looks like the JSON of {name}, but it is damaged: {error!r}.") from error
    return None


def read_json3(document: Json) -> list[Cue] | None:
    """The cues of YouTube's json3. None for other JSON."""
    events = _get(document, "events")
    if not isinstance(events, list) or not any(_get(event, "segs") for event in events[:50]):
        return None
    cues = []
    try:
        for event in events:
            text = valid(printable("".join(part.get("utf8", "") for part in event.get("segs", ()))))
            start, length = event.get("tStartMs", 0), event.get("dDurationMs")
            if text.strip():
                cues.append(Cue(start / 1000, None if length is None else (start + length) / 1000, cue_lines(text)))
    except _DAMAGE as error:
        raise InputError(f"These json3 captions are damaged: {error!r}.") from error
    return without_overlaps(cues)


def _get(value: Json, *path: str | int) -> Json:
    for step in path:
        try:
            value = None if isinstance(value, str) else value[step]
        except (LookupError, TypeError):
            return None
    return value


def _first(record: Json, *names: str) -> Json:
    return next((record[name] for name in names if record.get(name) is not None), None)


def _seconds(time: Json) -> float | None:
    """Google writes `1.5s`, or seconds and nanoseconds."""
    if isinstance(time, dict):
        time = float(time.get("seconds", 0)) + time.get("nanos", 0) / 1e9
    number = None if time is None else round(float(time.removesuffix("s") if isinstance(time, str) else time), 3)
    return number if number is not None and 0 <= number < 1e8 else None


def _word(text: str, speaker: Json = None, start: Json = None, end: Json = None) -> Piece:
    name = None if speaker in (None, "") else valid(printable(str(speaker)))
    return Piece(without_directions(valid(printable(text))), name, _seconds(start), _seconds(end))


def _with_punctuation(words: Iterable[Piece]) -> list[Piece]:
    """Some services give each mark as a word of its own."""
    joined: list[Piece] = []
    for word in words:
        if joined and word.text and not word.text.strip(".,?!;:…%。？！，、"):
            if len(joined[-1].text) < 1000:
                joined[-1] = replace(joined[-1], text=joined[-1].text + word.text)
        elif word.text:
            joined.append(word)
    return joined


def _interleaved(channels: Iterable[Iterable[Piece]]) -> list[Piece]:
    """The sentences of several channels in the order in which they began, each one whole."""
    runs: list[list[Piece]] = []
    for words in channels:
        last = None
        for word in _with_punctuation(words):
            if last is None or is_stopped(last.text) or (word.start or 0) - (last.end or 0) > 2:
                runs.append([])
            runs[-1].append(word)
            last = word
    return [word for run in sorted(runs, key=lambda run: run[0].start or 0) for word in run]


def _aws(document: Json) -> Iterable[Piece]:
    results = document["results"]
    segments = _get(results, "speaker_labels", "segments") or ()
    speakers = {item["start_time"]: item["speaker_label"] for segment in segments for item in segment.get("items", ())}

    def words(items: Json, channel: str | None = None) -> Iterator[Piece]:
        for item in items:
            speaker = item.get("speaker_label") or speakers.get(item.get("start_time")) or channel
            yield _word(item["alternatives"][0]["content"], speaker, item.get("start_time"), item.get("end_time"))

    if channels := _get(results, "channel_labels", "channels"):
        return _interleaved(words(channel["items"], channel["channel_label"]) for channel in channels)
    return words(results["items"]) if results.get("items") else [_word(t["transcript"]) for t in results["transcripts"]]


def _google(document: Json) -> Iterator[Piece]:
    results = [result for result in document["results"] if _get(result, "alternatives", 0)]
    tags = ("speakerLabel", "speaker_label", "speakerTag", "speaker_tag")
    first, last = (_get(results, end, "alternatives", 0, "words") or [{}] for end in (0, -1))
    starts = ("startTime", "start_time", "startOffset", "start_offset")
    if _first(last[0], *tags) and _first(last[0], *starts) == _first(first[0], *starts):
        results = results[-1:]  # With diarisation, the last result repeats every word with its speaker.
    channels = {_first(result, "channelTag", "channel_tag") for result in results} - {None}
    for result in results:
        best = result["alternatives"][0]
        channel = f"channel {_first(result, 'channelTag', 'channel_tag')}" if len(channels) > 1 else None
        words, written = best.get("words") or [], best.get("transcript", "").split()
        if not words:
            yield _word(" ".join(written), channel)
        for number, word in enumerate(words):
            text = written[number] if len(written) == len(words) else word["word"]
            end = _first(word, "endTime", "end_time", "endOffset", "end_offset")
            start = _first(word, *starts) or (None if end is None else 0)  # A time of zero is left out.
            yield _word(text, _first(word, *tags) or channel, start, end)


def _deepgram(document: Json) -> Iterable[Piece]:
    channels = [channel["alternatives"][0] for channel in document["results"]["channels"]]

    def words(number: int) -> Iterator[Piece]:
        if not channels[number].get("words"):
            yield _word(channels[number]["transcript"])
        for word in channels[number].get("words") or ():
            speaker = word.get("speaker")
            if len(channels) > 1:  # Each channel numbers its speakers from 0.
                speaker = f"channel {number}" + ("" if speaker is None else f", speaker {speaker}")
            yield _word(word.get("punctuated_word") or word["word"], speaker, word["start"], word["end"])

    return _interleaved(map(words, range(len(channels)))) if len(channels) > 1 else words(0)


def _assemblyai(document: Json) -> Iterator[Piece]:
    for turn in document.get("utterances") or [document]:
        for word in turn.get("words") or [turn]:
            speaker = word.get("speaker") or turn.get("speaker")
            yield _word(word["text"], speaker, word["start"] / 1000, word["end"] / 1000)


def _speechmatics(document: Json) -> Iterator[Piece]:
    for result in document["results"]:
        if best := _get(result, "alternatives", 0):
            speaker = best.get("speaker") if best.get("speaker") != "UU" else None  # UU is a speaker unknown.
            yield _word(best["content"], speaker or result.get("channel"), result["start_time"], result["end_time"])


def _speechmatics_v1(document: Json) -> Iterator[Piece]:
    turns = sorted((float(turn["time"]), turn["name"]) for turn in document.get("speakers") or ())
    for word in document["words"]:
        start = float(word["time"])
        at = bisect_right(turns, start, key=lambda turn: turn[0])
        speaker = turns[at - 1][1] if at and turns[at - 1][1] != "UU" else None
        yield _word(word["name"], speaker, start, start + float(word["duration"]))


def _is_assemblyai(document: Json) -> bool:
    timed = isinstance(_get(document, "words", 0, "start"), int) and _get(document, "words", 0, "text") is not None
    return timed and (_get(document, "words", 0, "confidence") is not None or "audio_url" in document)


_SERVICES: tuple[tuple[str, Callable[[Json], object], Callable[[Json], Iterable[Piece]]], ...] = (
    ("AWS Transcribe", lambda json: _get(json, "results", "transcripts") or _get(json, "results", "items"), _aws),
    ("Deepgram", lambda json: _get(json, "results", "channels"), _deepgram),
    ("Speechmatics", lambda json: _get(json, "results", 0, "alternatives", 0, "content"), _speechmatics),
    (
        "Speechmatics",
        lambda json: _get(json, "words", 0, "name") and _get(json, "words", 0, "time") is not None,
        _speechmatics_v1,
    ),
    ("Google Speech-to-Text", lambda json: isinstance(_get(json, "results", 0, "alternatives"), list), _google),
    ("AssemblyAI", _is_assemblyai, _assemblyai),
)
