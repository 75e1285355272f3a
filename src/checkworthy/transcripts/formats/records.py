"""JSON and JSON Lines: Whisper, WhisperX and tools like them, or any list of records."""

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import Any

from checkworthy.errors import InputError
from checkworthy.transcripts import limits
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.formats.decoding import lines_of, printable, valid
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import is_stopped
from checkworthy.transcripts.tables.columns import named_header
from checkworthy.transcripts.tables.rows import read_rows, spoken

Record = dict[str, Any]

_LISTS = "segments utterances chunks transcription sentences results transcript texts data phrases messages"
_RECOGNISER_FIELDS = {"seek", "tokens", "temperature", "avg_logprob", "compression_ratio", "no_speech_prob", "chars"}
_HANDLES = ("screen_name", "username", "userName", "handle", "name")
_SHORTEST_TURN = 4
_WORDS = "\0words"


def parse_json(text: str) -> list[Any]:
    """One document, or one for each line of JSON Lines."""
    limits.check(text.count(","), limits.MAX_JSON_VALUES, "JSON values")
    limits.check(text.count("{") + text.count("["), limits.MAX_JSON_CONTAINERS, "JSON objects and lists")
    try:
        return [json.loads(text, strict=False)]
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") != "Extra data":
            raise InputError(f"This is not valid JSON: {error}.") from error
    return [_parse_line(line, number) for number, line in enumerate(lines_of(text), 1) if line.strip()]


def records_in(documents: Sequence[Any]) -> list[Record]:
    """The list of records that each document holds, or else the document itself."""
    items = [item for document in _final_events(documents) for item in _items(document)]
    limits.check(len(items), limits.MAX_SENTENCES, "records or sentences")
    return list(map(_flattened, items))


def record_rows(records: Sequence[Record], text_column: str | None) -> list[Piece]:
    """One piece for each record that has text, as it is written."""
    if not any(records):
        raise InputError("The JSON holds no records with text.")
    for number, record in enumerate(records, 1):
        if not isinstance(record.get(text_column or "text"), str | None):
            raise InputError(f"The text of record {number} is not a string.")
    header = list(dict.fromkeys(name for record in records for name in record))
    limits.check(len(header) * len(records), limits.MAX_CELLS, "cells")
    rows = [[cell_of(record.get(name)) for name in header] for record in records]
    pieces = read_rows(list(map(valid, header)), rows, text_column)
    written = {
        cell_of(value)
        for record in records[:50]
        for value in record.values()
        if isinstance(value, dict | list) and value
    }
    if any(piece.text in written for piece in pieces[:50]):
        raise InputError(
            f"This JSON is in a layout that cannot be read: its text lies in nested lists or objects, under "
            f"{', '.join(repr(name[:40]) for name in header[:8])}. Save it as records with a text field, or as WebVTT."
        )
    return pieces


def read_records(records: Sequence[Record], text_column: str | None) -> Iterator[Piece]:
    """Speech, timed by the word where the records have word times."""
    if not records:
        return
    words = [record.pop("words") if isinstance(record.get("words"), list) else None for record in records]
    for number, record in enumerate(records):
        if words[number]:
            record[_WORDS] = number
    for piece in spoken(record_rows(records, text_column)):
        columns = dict(piece.columns)
        position = columns.pop(_WORDS, "")
        piece = replace(piece, columns=columns)
        yield from _by_word(piece, words[int(position)] or []) if position else [piece]


def _parse_line(line: str, number: int) -> Any:
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        problem = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        raise InputError(f"Line {number} is not valid JSON: {problem}.") from error


def _final_events(documents: Sequence[Any]) -> Sequence[Any]:
    """OpenAI's stream gives its words in deltas, then in segments if it tells speakers apart, and then whole."""
    for kind in ("transcript.text.segment", "transcript.text.done"):
        if events := [event for event in documents if isinstance(event, dict) and event.get("type") == kind]:
            return events
    return documents


def _items(document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if isinstance(words := document.get("words"), list) and isinstance(document.get("segments"), list):
        _share_out([word for word in words if isinstance(word, dict)], document["segments"])
    if isinstance(included := document.get("includes"), dict) and isinstance(document.get("data"), list):
        _name_authors(document["data"], included.get("users"))
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    for name in _LISTS.split():
        if name in lists:
            return lists[name]
    tables = [value for value in lists.values() if isinstance(value[0], dict)]
    return tables[0] if len(tables) == 1 and named_header([list(document)]) is None else [document]


def _name_authors(posts: list[Any], users: Any) -> None:
    """X's API lists the authors apart from their posts."""
    users = users if isinstance(users, list) else []
    handles = {str(user.get("id")): user.get("username") for user in users if isinstance(user, dict)}
    for post in posts:
        if isinstance(post, dict) and (handle := handles.get(str(post.get("author_id")))):
            post.setdefault("author_username", handle)


def _share_out(words: list[Record], segments: list[Any]) -> None:
    """OpenAI lists the timed words beside the segments. Each gets those that spell it, or else goes by times."""
    taken = 0
    for segment in segments:
        if isinstance(segment, dict) and not segment.get("words"):
            first, spelt, wanted = taken, 0, _letters(str(segment.get("text")))
            end = _time(segment, "end") or 0
            while taken < len(words) and wanted.startswith(letters := _letters(_word(words[taken])), spelt):
                spelt, taken = spelt + len(letters), taken + 1
            while spelt < len(wanted) and taken < len(words) and (_time(words[taken], "start") or 0) < end:
                taken += 1
            segment["words"] = words[first:taken]


def _word(entry: Record) -> str:
    return str(entry.get("word", entry.get("text", "")))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _flattened(item: Any) -> Record:
    """With the times of whisper.cpp, the transformers pipeline and YouTube's API as `start` and `end`."""
    if isinstance(item, str):
        return {"text": item}
    if not isinstance(item, dict):
        raise InputError(f"Expected JSON records or strings, and found {json.dumps(item)[:40]}.")
    recognised = "avg_logprob" in item or "seek" in item
    record = {
        name: value for name, value in item.items() if not (recognised and (name in _RECOGNISER_FIELDS or name == "id"))
    }
    for name in ("author", "user", "account", "from"):  # A post's author is often an object of its own.
        if isinstance(author := record.get(name), dict):
            record |= {f"{name}_{key}": author[key] for key in [key for key in _HANDLES if key in author][:1]}
    if isinstance(times := record.get("timestamps"), dict):
        record = {name: record.get(name) for name in ("text", "speaker")}
        record["start"], record["end"] = times.get("from"), times.get("to")
    elif isinstance(times := record.get("timestamp"), list) and len(times) == 2:
        record["start"], record["end"] = record.pop("timestamp")
    elif (
        "end" not in record and (start := _time(record, "start")) is not None and (length := _time(record, "duration"))
    ):
        record["end"] = round(start + length, 3)
    return record


def cell_of(value: Any) -> str:
    """A JSON value as a table's cell would hold it."""
    if value is None or value != value:
        return ""
    return valid(printable(value).strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _time(record: Record, name: str) -> float | None:
    return seconds(str(record.get(name)))


def _by_word(segment: Piece, entries: Sequence[Any]) -> list[Piece]:
    """The segment word by word, or whole if its words do not line up with its text."""
    if not all(isinstance(entry, dict) for entry in entries):
        return [segment]
    tokens = segment.text.split()
    written, heard = list(map(_letters, tokens)), [_letters(_word(entry)) for entry in entries]
    if "".join(written) != "".join(heard) or not any(heard):
        return [segment]
    # Recognisers cut words in their own ways, such as `1.5` into `1` and `.5`, so the two are lined up by letters.
    offsets = list(accumulate(map(len, heard), initial=0))[:-1]
    bounds = list(accumulate(map(len, written), initial=0))
    firsts = [entries[bisect_right(offsets, bound) - 1] for bound in bounds[:-1]]
    starts = [_time(entry, "start") for entry in firsts]
    ends = [_time(entries[bisect_right(offsets, max(bound - 1, 0)) - 1], "end") for bound in bounds[1:]]
    early, late = (segment.start or 0) - 5, (segment.end or 1e8) + 5
    if any(time is not None and not early <= time <= late for time in starts):
        return [segment]
    starts[0], ends[-1] = segment.start if starts[0] is None else starts[0], ends[-1] or segment.end
    for number in range(1, len(tokens)):  # WhisperX cannot time numerals.
        if starts[number] is None:
            starts[number] = ends[number - 1] or starts[number - 1]
    for number in range(len(tokens) - 1):
        ends[number] = ends[number] or starts[number + 1]
    labels = [cell_of(entry.get("speaker", entry.get("speaker_id"))) for entry in firsts]
    speakers = _speakers(tokens, labels, segment.speaker)
    return [
        Piece(token, speaker, start, end, segment.opens and not number, segment.columns)
        for number, (token, speaker, start, end) in enumerate(zip(tokens, speakers, starts, ends, strict=True))
    ]


def _speakers(tokens: Sequence[str], labels: Sequence[str], default: str | None) -> list[str | None]:
    """A word's own speaker counts for a whole sentence or a run of words. A stray word or two is diarisation noise."""
    filled = [next(filter(None, labels), default)]
    for label in labels:
        filled.append(label or filled[-1])
    speakers: list[str | None] = []
    for name, run in groupby(filled[1:]):
        first, size = len(speakers), len(list(run))
        whole = (not first or is_stopped(tokens[first - 1])) and is_stopped(tokens[first + size - 1])
        inside = first and not is_stopped(tokens[first - 1])
        speakers += [name if whole or size >= _SHORTEST_TURN else speakers[-1] if inside else default or name] * size
    return speakers
