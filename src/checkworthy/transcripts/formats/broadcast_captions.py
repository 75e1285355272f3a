"""Closed captions as broadcasters and Windows Media stored them: Scenarist (SCC) and SAMI."""

import re
from bisect import bisect_right
from collections import Counter
from typing import Any

from checkworthy.errors import InputError
from checkworthy.transcripts import limits
from checkworthy.transcripts.formats.cues import Cue, cue_lines

_SYNC = re.compile(r"<sync\b[^<>]{0,200}?\bstart\s*=\s*[\"']?(\d{1,12})[^<>]{0,200}>", re.I)
_PARAGRAPH = re.compile(r"<p\b([^<>]{0,300})>", re.I)
_CLASS = re.compile(r"\bclass\s*=\s*[\"']?([\w-]+)", re.I)
_TAG = re.compile(r"<(?!br\b)/?[a-z!][^<>]{0,500}>", re.I)


def read_scc(text: str) -> list[Cue]:
    """Each caption of the first channel, timed by the time code of the line that shows it."""
    from ttconv.scc.line import SccLine
    from ttconv.scc.reader import to_model

    limits.check(len(text), limits.MAX_SCC_CHARS, "characters of SCC")
    text = re.sub(r"^(\d\d:\d\d:\d\d[:;.,]\d\d)[ \t]+", "\\1\t", text, flags=re.M)
    try:
        body = to_model(text).get_body()
        lines = [SccLine.from_str(f"{code}\t8080") for code in re.findall(r"^(\S{11})\t", text, re.M)]
    except (ValueError, RuntimeError, LookupError, AttributeError, TypeError) as error:
        raise InputError(f"These SCC captions are damaged: {error}") from error
    # ttconv counts the frames that the codes take to send. An editor seeks by the time code as it is written.
    codes = sorted((line.time_code.to_temporal_offset(), _written(line.time_code)) for line in lines if line)

    def written(offset: Any) -> float | None:
        return None if offset is None else codes[max(0, bisect_right(codes, (offset, float("inf"))) - 1)][1]

    cues = []
    for paragraph in (paragraph for division in body or () for paragraph in division):
        parts = (getattr(node, "get_text", None) or type(node).__name__ for node in paragraph.dfs_iterator())
        shown = "".join(part() if callable(part) else "\n" * (part == "Br") for part in parts)
        cues.append(Cue(written(paragraph.get_begin()), written(paragraph.get_end()), cue_lines(shown)))
    return cues


def _written(code: Any) -> float:
    return round(code.get_hours() * 3600 + code.get_minutes() * 60 + code.get_seconds() + code.get_frames() / 30, 3)


def read_sami(text: str) -> list[Cue]:
    """The captions in English or, failing that, in the first language. pysubs2 would mix the languages."""
    limits.check(text.count("<"), limits.MAX_MARKUP_NODES, "elements and attributes")
    head, *syncs = _SYNC.split(re.split(r"</body\s*>", text, maxsplit=1, flags=re.I)[0])
    classes = Counter(name.lower() for body in syncs[1::2] for name in _CLASS.findall(body))
    english = [name.lower() for name in re.findall(r"\.([\w-]{1,40})\s*\{[^{}]{0,300}lang\s*:\s*en", head, re.I)]
    language = next(
        (name for name in (*english, *classes) if name in classes and (name in english or name[:2] == "en")), None
    )
    language = language or next(iter(classes), "")
    cues: list[Cue] = []
    speaker = ""
    for start, body in zip(syncs[::2], syncs[1::2], strict=True):
        lead, *parts = _PARAGRAPH.split(body)
        shown = []
        for attributes, content in [("", lead)] * bool(lead.strip()) + list(zip(parts[::2], parts[1::2], strict=True)):
            if (name := _CLASS.search(attributes)) and name[1].lower() != language:
                continue
            content = " ".join(_TAG.sub("", content).replace("&nbsp;", " ").split())
            if re.search(r"\bid\s*=\s*[\"']?source", attributes, re.I):  # Stays on screen until the next.
                speaker = f"<v {re.sub('<[^>]*>', '', content).rstrip(':')[:200]}>"
            else:
                shown.append(content)
        if shown and cues and cues[-1].end is None:
            cues[-1].end = int(start) / 1000
        if any(shown):
            cues.append(Cue(int(start) / 1000, None, cue_lines(speaker + "\n".join(shown))))
    return cues
