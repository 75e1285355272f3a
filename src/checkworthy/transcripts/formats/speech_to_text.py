"""The JSON of speech-to-text services, word by word, with the speakers and times that each service gives."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from checkworthy.errors import InputError
from checkworthy.languages.scripts import has_unspaced
from checkworthy.transcripts import account, options
from checkworthy.transcripts.formats.cues import Cue, cue_lines, without_overlaps
from checkworthy.transcripts.formats.decoding import printable, single_spaced, valid
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import is_stopped
from checkworthy.transcripts.speakers.directions import without_directions

Json = Any
Heard = tuple[Json, Piece]
"""A word, after the channel that it was on."""
_GOOGLE_RESULT = ("alternatives", "resultEndOffset", "resultEndTime")  # A silent one has only its end.
_GOOGLE_END = ("endTime", "end_time", "endOffset", "end_offset")
_GOOGLE_SPEAKER = ("speakerLabel", "speaker_label", "speakerTag", "speaker_tag")
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


def read_service(documents: list[Json]) -> list[Piece] | None:
    """The words of a service's result, or of the messages of its stream. None if they are no service's."""
    document: Json = documents[0] if len(documents) == 1 and not _is_streamed(documents[0]) else documents
    for wrapper in ("response", "result"):  # Google's long-running operations, and some client libraries.
        if _get(document, wrapper, "results"):
            document = document[wrapper]
    if service := _service(document):
        name, read = service
        try:
            words = _by_channel(read(document))
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"This looks like the JSON of {name}, but it is damaged: {error!r}.") from error
        options.settle([" ".join(word.text for word in words[:2000])])
        return [replace(word, text=text) for word in words if (text := without_directions(word.text))]
    if isinstance(document, dict) and (problem := _failure(document)):
        raise InputError(f"This is a service's reply with no transcript in it. {problem}")
    return None


def _failure(reply: dict[str, Json]) -> str | None:
    """Why a reply holds no speech, in the service's own words where it gives any."""
    if reply.get("text") or any(isinstance(_get(value, 0, "text"), str) for value in reply.values()):
        return None
    job = _first(reply, "TranscriptionJob", "job")
    errors = [
        _get(reply, "error", "message"),  # Google, OpenAI.
        "error" in reply and (reply.get("detail") or reply["error"]),  # Speechmatics, AssemblyAI.
        reply.get("err_msg") or ("request_id" in reply and (reply.get("details") or reply.get("message"))),  # Deepgram.
        "__type" in reply and _first(reply, "Message", "message"),  # AWS.
        _get(job, "FailureReason") or _get(job, "errors", 0, "message"),
    ]
    if error := next(filter(None, errors), None):
        return f"It reports an error: {printable(str(error)[:300]).encode(errors='replace').decode()}"
    if "audio_url" in reply and reply.get("status") == "completed":
        return "No speech was heard."
    operation = "speech" in str(_get(reply, "metadata", "@type"))
    if operation or isinstance(job, dict) or ("audio_url" in reply and "status" in reply) or [*reply] == ["request_id"]:
        return "It only tells of the job. Download the transcript once the job is done."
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
    return Piece(single_spaced(text), name, _seconds(start), _seconds(end))


def _with_punctuation(words: Iterable[Piece]) -> list[Piece]:
    """Some services give each mark as a word of its own. Chinese and Japanese words join up until a pause."""
    joined: list[Piece] = []
    for word in words:
        last = joined[-1] if joined and len(joined[-1].text) < 1000 else None
        if last and word.text and not word.text.strip(".,?!;:…%。？！，、؟،؛।»”"):
            joined[-1] = replace(last, text=last.text + word.text)
        elif last and word.text and not last.text.strip("¿¡«“"):
            joined[-1] = replace(word, text=last.text + word.text)
        elif last and _touch(last, word):
            joined[-1] = replace(last, text=last.text + word.text, end=word.end)
        elif word.text:
            joined.append(word)
    return joined


def _touch(last: Piece, word: Piece) -> bool:
    unspaced = has_unspaced(word.text[:1]) and (has_unspaced(last.text[-1]) or last.text[-1] in "，、")
    return unspaced and last.speaker == word.speaker and (word.start or 0) - (last.end or 0) < 0.5


def _by_channel(words: Iterable[Heard]) -> list[Piece]:
    """The sentences of several channels in the order in which they began, each one whole."""
    channels: dict[Json, list[Piece]] = {}
    for channel, word in words:
        channels.setdefault(channel, []).append(word)
    runs: list[list[Piece]] = []
    for joined in map(_with_punctuation, channels.values()):
        for last, word in zip([None, *joined], joined, strict=False):
            if last is None or is_stopped(last.text) or (word.start or 0) - (last.end or 0) > 2:
                runs.append([])
            runs[-1].append(word)
    return [word for run in sorted(runs, key=lambda run: len(channels) > 1 and (run[0].start or 0)) for word in run]


def _aws(document: Json) -> Iterator[Heard]:
    results = document["results"]
    segments = _get(results, "speaker_labels", "segments") or ()
    speakers = {item["start_time"]: item["speaker_label"] for segment in segments for item in segment.get("items", ())}
    for part in _get(results, "channel_labels", "channels") or [results]:
        channel = part.get("channel_label")
        if not part.get("items"):
            yield from ((channel, _word(whole["transcript"])) for whole in part.get("transcripts", ()))
        for item in part.get("items") or ():
            start, end = item.get("start_time"), item.get("end_time")
            speaker = item.get("speaker_label") or speakers.get(start) or channel
            yield channel, _word(item["alternatives"][0]["content"], speaker, start, end)


def _google_batch(document: Json) -> Iterator[Heard]:
    """Version 2 gives a result for each recording, under its address."""
    files, problems = document["results"], []
    for address, file in files.items():
        transcript = _get(_first(file, "inlineResult", "inline_result") or file, "transcript")
        columns = {"recording": valid(printable(address))} if len(files) > 1 else {}
        if _get(transcript, "results"):
            for number, word in enumerate(_by_channel(_google(transcript))):
                yield None, replace(word, opens=not number, columns=columns)
        else:
            stored = _get(_first(file, "cloudStorageResult", "cloud_storage_result") or file, "uri")
            reason = _get(file, "error", "message") or (f"it is stored at {stored}" if stored else "nothing was heard")
            problems.append(valid(printable(f"There is no transcript of {address[:200]} in it: {reason[:300]}.")))
            account.warn(problems[-1])
    if len(problems) == len(files):
        raise InputError(problems[0])


def _google(document: Json) -> list[Heard]:
    results = [(_first(result, "channelTag", "channel_tag"), result) for result in document["results"]]
    several = len({channel for channel, _ in results if channel}) > 1  # The result that sums up may have no channel.
    heard = [
        (channel if several else None, best)
        for channel, result in results
        if (best := _get(result, "alternatives", 0)) and (best.get("transcript") or best.get("words"))
    ]
    firsts, lasts = dict(reversed(heard)), dict(heard)
    summed = {channel for channel in lasts if _sums_up(lasts[channel], firsts[channel])}

    def words(channel: Json, best: Json) -> Iterator[Heard]:
        timed, written = best.get("words") or [], (best.get("transcript") or "").split()
        if not timed:
            yield channel, _word(" ".join(written), _voice(channel, None, several))
        for number, word in enumerate(timed):
            text = written[number] if len(written) == len(timed) else word["word"].partition("|")[0]
            end = _first(word, *_GOOGLE_END)
            start = _first(word, "startTime", "start_time", "startOffset", "start_offset")
            speaker = _voice(channel, _first(word, *_GOOGLE_SPEAKER) or None, several)
            yield channel, _word(text, speaker, start or (None if end is None else 0), end)  # Zero is left out.

    heard = [(channel, best) for channel, best in heard if channel not in summed or best is lasts[channel]]
    kept = [word for result in heard for word in words(*result)]
    return kept if all(word.start is not None for _, word in kept) else [(None, word) for _, word in kept]


def _sums_up(last: Json, first: Json) -> bool:
    """With diarisation, version 1's last result repeats every word so far, with its speaker."""
    words, opening = last.get("words") or [{}], _get(first, "words", 0) or {}
    if last is first or not _first(words[0], *_GOOGLE_SPEAKER):
        return False
    if (end := _first(words[0], *_GOOGLE_END)) is not None and opening:
        return bool(end == _first(opening, *_GOOGLE_END))
    said = opening.get("word") or (first.get("transcript") or "").strip().partition(" ")[0]
    return words[0].get("word") == said and len(words) > len((last.get("transcript") or "").split())


def _voice(channel: Json, speaker: Json, several_channels: bool) -> Json:
    """Each channel numbers its speakers anew."""
    if not several_channels:
        return speaker
    return f"channel {channel}" + ("" if speaker is None else f", speaker {speaker}")


def _is_streamed(message: Json) -> bool:
    return isinstance(message, dict) and _get(message.get("channel"), "alternatives") is not None


def _deepgram_stream(messages: Json) -> Iterator[Heard]:
    """An interim result is replaced by the next one of its channel. A stream that was cut off may end with one."""
    results = [(_get(message, "channel_index", 0), message) for message in filter(_is_streamed, messages)]
    lasts = dict(results)
    kept = [(at, one["channel"]) for at, one in results if one.get("is_final", True) or one is lasts[at]]
    return _deepgram(kept, len(lasts) > 1)


def _deepgram_file(document: Json) -> Iterator[Heard]:
    channels = document["results"]["channels"]
    return _deepgram(enumerate(channels), len(channels) > 1)


def _deepgram(results: Iterable[tuple[Json, Json]], several_channels: bool) -> Iterator[Heard]:
    for channel, result in results:
        best = _get(result, "alternatives", 0) or {"transcript": ""}
        if not best.get("words"):
            yield channel, _word(best["transcript"])
        for word in best.get("words") or ():
            speaker = _voice(channel, word.get("speaker"), several_channels)
            yield channel, _word(word.get("punctuated_word") or word["word"], speaker, word["start"], word["end"])


def _azure(document: Json) -> Iterator[Heard]:
    """Its times are in ticks of 100 nanoseconds."""
    phrases = [phrase for phrase in document["recognizedPhrases"] if phrase.get("nBest")]
    several = len({phrase.get("channel") for phrase in phrases}) > 1
    for phrase in sorted(phrases, key=lambda phrase: phrase["offsetInTicks"]):
        channel, best = phrase.get("channel"), phrase["nBest"][0]
        speaker = _voice(channel, phrase.get("speaker"), several)
        for word in best.get("displayWords") or [phrase | {"displayText": best["display"]}]:
            start = word["offsetInTicks"] / 1e7
            yield channel, _word(word["displayText"], speaker, start, start + word["durationInTicks"] / 1e7)


def _assemblyai(document: Json) -> Iterator[Heard]:
    for turn in document.get("utterances") or document.get("paragraphs") or [document]:
        for word in turn.get("words") or [turn]:
            channel = word.get("channel") or turn.get("channel")
            speaker = word.get("speaker") or turn.get("speaker") or (channel and f"channel {channel}")
            yield channel, _word(word["text"], speaker, word["start"] / 1000, word["end"] / 1000)


def _speechmatics(document: Json) -> Iterator[Heard]:
    for result in document["results"]:
        if best := _get(result, "alternatives", 0):
            channel = result.get("channel")
            speaker = best.get("speaker") if best.get("speaker") != "UU" else None  # UU is a speaker unknown.
            yield channel, _word(best["content"], speaker or channel, result["start_time"], result["end_time"])


def _speechmatics_v1(document: Json) -> Iterator[Heard]:
    turns = sorted((float(turn["time"]), turn["name"]) for turn in document.get("speakers") or ())
    for word in document["words"]:
        start = float(word["time"])
        at = bisect_right(turns, start, key=lambda turn: turn[0])
        speaker = turns[at - 1][1] if at and turns[at - 1][1] != "UU" else None
        yield None, _word(word["name"], speaker, start, start + float(word["duration"]))


def _service(document: Json) -> tuple[str, Callable[[Json], Iterable[Heard]]] | None:
    """Its name and its reader."""
    results, word = _get(document, "results"), _get(_get(document, "paragraphs", 0) or document, "words", 0)
    listed = results if isinstance(results, list) else []
    if _get(results, "transcripts") or _get(results, "items"):
        return "AWS Transcribe", _aws
    if _get(results, "channels"):
        return "Deepgram", _deepgram_file
    if isinstance(document, list) and any(map(_is_streamed, document[:50])):
        return "Deepgram", _deepgram_stream
    if _get(document, "recognizedPhrases") is not None:
        return "Azure Speech", _azure
    if any(_get(result, "alternatives", 0, "content") for result in listed) or (results == [] and "job" in document):
        return "Speechmatics", _speechmatics
    if _get(word, "name") and _get(word, "time") is not None:
        return "Speechmatics", _speechmatics_v1
    if any(_get(result, name) is not None for result in listed for name in _GOOGLE_RESULT):
        return "Google Speech-to-Text", _google
    if isinstance(results, dict) and any(name.startswith("gs://") for name in results):
        return "Google Speech-to-Text", _google_batch
    timed = isinstance(_get(word, "start"), int) and _get(word, "text") is not None
    return ("AssemblyAI", _assemblyai) if timed and ("confidence" in word or "audio_url" in document) else None
