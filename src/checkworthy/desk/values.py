"""Checks of what users type."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from checkworthy.errors import InputError, LimitError
from checkworthy.fact_checks.archives.dates import iso_date

Day = str | datetime.date

_DAY_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")


def day(given: Day) -> str:
    """ISO 8601, from any spelling that leaves no doubt, such as "2 May 2026" or "yesterday"."""
    if isinstance(given, datetime.date):
        return given.isoformat()[:10]
    if (ago := {"today": 0, "yesterday": 1}.get(given.strip().lower())) is not None:
        return (datetime.date.today() - datetime.timedelta(ago)).isoformat()
    with suppress(ValueError):
        if not re.fullmatch(r"\d{5}", given.strip()) and len(found := iso_date(given.strip()[:100], None)) == 10:
            return found
    raise InputError(f"Give the date as year-month-day, such as 2026-05-02, not “{given[:100]}”.")


def day_in(name: str | None) -> str | None:
    """The day in a file's name, as in 2026-05-02-briefing.txt or 20260502_debate.vtt."""
    if found := _DAY_IN_NAME.search(name or ""):
        with suppress(ValueError):
            return datetime.date(*map(int, found.group(1, 3, 4))).isoformat()
    return None


def days_before(iso: str, days: int) -> str:
    """An earlier day."""
    return datetime.date.fromordinal(max(datetime.date.fromisoformat(iso).toordinal() - days, 1)).isoformat()


def line(given: str | None, what: str, most: int = 200) -> str | None:
    """A name or a title on one line. None if it is blank."""
    return within(" ".join((given or "").replace("\0", "").split()), what, most) or None


def within(given: str, what: str, most: int) -> str:
    """The text, unless it is too long."""
    if len(given) > most:
        raise LimitError(f"The {what} has {len(given):,} characters; the limit is {most:,}.")
    return given


def several(given: str | Iterable[str]) -> list[str]:
    """One name or several, as a list."""
    return [given] if isinstance(given, str) else list(given)


def one_of(given: str, allowed: Sequence[str], what: str) -> str:
    """The choice, in any letter case."""
    if (chosen := given.strip().lower()) not in allowed:
        raise InputError(f"There is no {what} called “{given[:100]}”. Choose from: {', '.join(allowed)}.")
    return chosen
