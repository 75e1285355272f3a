"""Times as transcripts write them."""

import re

CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d(?:[:;]\d\d(?!\d))?)?(?:[.,]\d{1,6})?"

_TIME = re.compile(r"[\[(]?(?:(\d{1,3}):)?(\d{1,4}):(\d\d?)(?:[.,](\d+)|[:;]\d\d)?(?: ?([ap])\.?m\.?)?[\])]?", re.I)
_NUMBER = re.compile(r"(\d{1,12}(?:[.,]\d+)?(?:e[-+]?\d\d?)?) ?s?", re.I)


def seconds(text: str) -> float | None:
    """`1:12`, `01:12:09,500`, `7:05 pm` or `83.2` in seconds. Video frames are dropped. None for anything else."""
    if number := _NUMBER.fullmatch(text):
        return float(number[1].replace(",", "."))
    time = _TIME.fullmatch(text)
    if time is None:
        return None
    hours, minutes, whole = (int(part or 0) for part in time.groups()[:3])
    if time[5]:
        if time[1] is None:
            hours, minutes, whole = minutes, whole, 0
        hours = hours % 12 + 12 * (time[5].lower() == "p")
    return round(hours * 3600 + minutes * 60 + whole + float(f"0.{time[4] or 0}"), 3)
