"""SAMI, the captions of Windows Media."""

import re
from collections import Counter

from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats.cues import Cue, cue_lines

_SYNC = re.compile(r"<sync\b[^<>]{0,200}?\bstart\s*=\s*[\"']?(\d{1,12})[^<>]{0,200}>", re.I)
_PARAGRAPH = re.compile(r"<p\b([^<>]{0,300})>", re.I)
_CLASS = re.compile(r"\bclass\s*=\s*[\"']?([\w-]+)", re.I)
_TAG = re.compile(r"<(?!br\b)/?[a-z!][^<>]{0,500}>", re.I)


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
            content = " ".join(_TAG.sub("", content).replace("&nbsp;", " ").split())
            if (name := _CLASS.search(attributes)) and name[1].lower() != language:
                account.leave_out(content, "captions in another language")
            elif re.search(r"\bid\s*=\s*[\"']?source", attributes, re.I):  # Stays on screen until the next.
                speaker = f"<v {re.sub('<[^>]*>', '', content).rstrip(':')[:200]}>"
            else:
                shown.append(content)
        if shown and cues and cues[-1].end is None:
            cues[-1].end = int(start) / 1000
        if any(shown):
            cues.append(Cue(int(start) / 1000, None, cue_lines(speaker + "\n".join(shown))))
    return cues
