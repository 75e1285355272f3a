"""Dates as archives spell them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import Literal

from checkworthy.languages import DESCRIBED

DateOrder = Literal["day-first", "month-first"]

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = (
    r"\b(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY, _YEAR = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<year>\d{4}|\d\d(?!:))(?!\d)"
_PLAIN_SPELLINGS = [
    re.compile(spelling, re.IGNORECASE)
    for spelling in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:T|$)",
        rf"(?<!\d)(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}(?!\d)",
        rf"{_DAY}(?: of)?[-/ ]{_MONTH},?[-/ ]{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY}(?:,|,?[-/ ])(?:\d\d:[\d:]+ (?:[A-Z]{{3}} |[+-]\d{{4}} )?)?{_YEAR}",
        rf"{_MONTH},?[-/ ](?P<year>\d{{4}})\b",
        r"^(?P<year>(?:19|20)\d\d)(?:-(?P<month>\d\d))?$",
    )
]
_NUMERIC = re.compile(rf"(?<!\d)(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?{_YEAR}")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def order_of(spellings: Iterable[str]) -> DateOrder | None:
    """Whether one file's dates such as 03/04/2024 put the day first, where others of them show it."""
    found = [numeric for spelling in spellings if (numeric := _NUMERIC.search(spelling))]
    day_first = any(int(numeric["first"]) > 12 for numeric in found)
    month_first = any(int(numeric["second"]) > 12 for numeric in found)
    if day_first != month_first:
        return "day-first" if day_first else "month-first"
    return "day-first" if not month_first and all(numeric["mark"] == "." for numeric in found) else None


def iso_date(spelling: str, order: DateOrder | None) -> str:
    """The date in a text such as "stated on May 2, 2024 in a speech". Raises a `ValueError` that says what is wrong."""
    if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", spelling):
        return (_SPREADSHEET_EPOCH + timedelta(int(float(spelling)))).isoformat()
    if re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", spelling):  # Seconds or milliseconds since 1970.
        return datetime.fromtimestamp(int(spelling[:10]), UTC).date().isoformat()
    if not (spelt := _dates_in(spelling) or _dates_in(_in_english(spelling))):
        raise ValueError("is not a date")
    parts = min(spelt, key=re.Match.start).groupdict()
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        if order is None and first != second and max(first, second) <= 12:
            raise ValueError("may have the day or the month first (add --dates day-first or --dates month-first)")
        day_first = first > 12 or (order == "day-first" and second <= 12)
        parts |= {"day": str(first), "month": str(second)} if day_first else {"day": str(second), "month": str(first)}
    return _checked(parts["year"], parts["month"], parts.get("day"))


def _dates_in(text: str) -> list[re.Match[str]]:
    return [found for pattern in (*_PLAIN_SPELLINGS, _NUMERIC) if (found := pattern.search(text))]


def _in_english(spelling: str) -> str:
    """`3 de marzo de 2024` as `3 mar 2024`. Other words go."""
    months = _foreign_months()
    return " ".join(re.sub(r"[^\W\d]+\.?", lambda word: months.get(word[0].lower().rstrip("."), ""), spelling).split())


@cache
def _foreign_months() -> dict[str, str]:
    from babel.dates import get_month_names

    return {
        name.lower().rstrip("."): _MONTHS[number - 1]
        for code in DESCRIBED
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=code).items()
    }


def _checked(year: str, month: str | None, day: str | None) -> str:
    number = 1 if not month else int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
    try:
        whole = date(datetime.strptime(year, "%Y" if len(year) == 4 else "%y").year, number, int(day or 1))
    except ValueError:
        raise ValueError("is not a day of the calendar") from None
    return whole.isoformat()[: 10 if day else 7 if month else 4]
