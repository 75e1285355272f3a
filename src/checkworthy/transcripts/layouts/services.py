"""What transcription services and speech recognisers write. Rev, Otter and Descript use the common labels."""

import re

from checkworthy.transcripts import account
from checkworthy.transcripts.clock import CLOCK
from checkworthy.transcripts.layouts.layout import Layout

_CREDIT = r"Transcribed by (?:https?://)?\w+\.\w+\S*|\(Transcribed by [^()]{1,100}\)"

CREDITS = Layout("service's credit", signs=["Transcribed by "], furniture=_CREDIT, languages=None)

_STAMP = rf"[(\[]{CLOCK}[)\]]"


def _stamps_first(text: str) -> str:
    """A stamp after each turn gives the time at which that turn began."""
    stretches = re.split(rf"\s?({_STAMP})", text)
    if len(stretches) < 4 or not re.search(r": \S|[a-z]{2}[.?!]$", stretches[0][-2000:]) or stretches[2][:1] in ":":
        return text
    moved: list[str] = []
    for words, stamp in zip(stretches[::2], stretches[1::2], strict=False):
        start = len(words) - len(words.lstrip())
        if not moved and (label := re.search(r"^[^\n:]{1,60}: ", words, re.M)):  # A title may come first.
            start = label.start()
        moved.append(f"{words[:start]}{stamp} {words[start:]}")
    return "".join(moved) + stretches[-1]


TRAILING_STAMPS = Layout("stamps after each turn", signs=[rf"{_STAMP}\s*\Z"], prepare=_stamps_first, languages=None)

_LOG = r"^(?:Detecting language using|Detected language:|whisper_\w+:|system_info:|main: |output_\w+: |ggml_\w+:).*"

WHISPER_CONSOLE = Layout(
    "Whisper's console",
    signs=[_LOG],
    furniture=rf"{_LOG}|^.{{0,200}}UserWarning: .*|^[ \t]*warnings\.warn\(.*",
    languages=None,
)


def _without_spoken_times(text: str) -> str:
    """The page writes each time twice, the second for screen readers: `1:03` and `1 minute, 3 seconds`."""
    parts = re.split(r"(?<![^\s])((?:\d\d?:)?\d\d?:\d\d)\s?(?=\d\d? (?:hour|minute|second))", text)
    lines = [parts[0]] if re.search(r"[.?!]", parts[0]) else []
    if not lines:
        account.leave_out(parts[0], account.HEADER)
    for time, rest in zip(parts[1::2], parts[2::2], strict=True):
        amounts = [int(amount) for amount in time.split(":")]
        units = zip(amounts, ("hour", "minute", "second")[-len(amounts) :], strict=True)
        spoken = ", ".join(f"{amount} {unit}{'s' * (amount != 1)}" for amount, unit in units if amount) or "0 seconds"
        lines.append(f"[{time}] {rest.removeprefix(spoken).strip()}")
    return "\n".join(lines)


YOUTUBE = Layout(
    "transcript copied from YouTube",
    signs=[r"^(?:\d\d?:)?\d\d?:(?:0?([1-9]|[1-5]\d|0)\s?\1 seconds?|\d\d\s?\d\d? (?:minute|hour))"],
    furniture=r"^Chapter \d+: .*\n",
    prepare=_without_spoken_times,
    languages=None,
)
