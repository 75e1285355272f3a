"""What was heard in a recording, as WebVTT that any player shows. Each cue is one sentence.

Notes name the speech model and the language, and tell of damage. The class `unsure` marks a figure. Editors may
correct the words, and name a speaker with `<v Name>`.
"""

import html
import re
from collections.abc import Iterable

from checkworthy.errors import InputError
from checkworthy.transcripts import account

VERSION = 1
LIVE = "from a live stream"
"""Stands where a recording would be named."""

_SIGN = re.compile(r"^NOTE Machine-transcribed by (.{1,200}) \(checkworthy captions (\d{1,4})\)$", re.M)
_WARNING, _LANGUAGE = "NOTE Warning: ", "NOTE Language: "
_UNSURE = re.compile(r"<c\.unsure>([^<>]{1,200})</c>")


def opening(speech_model: str, recording: str) -> str:
    """What stands above the cues. `recording` says what they were made from."""
    name = " ".join(speech_model.replace("-->", "").split())
    return f"WEBVTT\n\nNOTE Machine-transcribed by {name} (checkworthy captions {VERSION})\n{recording}\n\n"


def cue(start: float, end: float, words: Iterable[tuple[str, bool]]) -> str:
    """One sentence. Each word comes with whether it is a figure that the recogniser was unsure of."""
    written = (f"<c.unsure>{_escaped(word)}</c>" if unsure else _escaped(word) for word, unsure in words)
    text = " ".join(written).replace("</c> <c.unsure>", " ")
    return f"{_clock(start)} --> {_clock(max(end, start + 0.1))}\n{text}\n\n"


def warning(message: str) -> str:
    """A note that whoever reads the captions passes on to the user."""
    return f"{_WARNING}{message}\n\n"


def language_note(language: str) -> str:
    """Says what language was heard from here on."""
    return f"{_LANGUAGE}{language}\n\n"


def speech_model_in(text: str) -> str | None:
    """The model that wrote these captions, or this note of theirs. None for any other text."""
    sign = _SIGN.search(text, 0, 1000)
    if sign and int(sign[2]) > VERSION:
        raise InputError(f"These captions have format {sign[2]}, from a later release. Upgrade checkworthy.")
    return sign[1] if sign else None


def read_note(line: str) -> None:
    """Pass on a warning."""
    if line.startswith(_WARNING):
        account.warn(line.removeprefix(_WARNING)[:300])


def language_in(line: str) -> str | None:
    """The language, if the line is a `language_note`."""
    return line.removeprefix(_LANGUAGE) if re.fullmatch(f"{_LANGUAGE}[a-z]{{2}}", line) else None


def unsure_figures(line: str) -> list[str]:
    """As they stand in the cue's text, without the punctuation around them."""
    return [html.unescape(figure).strip('"“”«»()¿¡').rstrip(".,;:?!") for figure in _UNSURE.findall(line)]


def _escaped(word: str) -> str:
    return html.escape(word, quote=False)


def _clock(seconds: float) -> str:
    minutes, thousandths = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02d}:{minutes % 60:02d}:{thousandths / 1000:06.3f}"
