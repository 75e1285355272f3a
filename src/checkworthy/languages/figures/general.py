"""The figures in a sentence of any language but English. With no description, only those in digits are found."""

import re
from functools import cache

from checkworthy.languages.description import describe
from checkworthy.languages.figures.figure import Figure, Unit
from checkworthy.languages.figures.numbers import by_word, either, numbers_of

_START = re.compile(r"(?<!\d)(?<!\d[.,/])\d|(?<![\w])[^\W\d_]{2}")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_SIGN = re.compile(r"(?<!\S)[-−]$")
_LOOK_BACK = 24
_PERCENT_SIGNS = "%％٪"


class _Reader:
    def __init__(self, code: str) -> None:
        self._language, self._numbers = describe(code), numbers_of(code)
        listed = self._language.figures

        def any_of(entry: str) -> str:
            return either(listed.get(entry, "").split())

        self._unit = re.compile(
            rf"\s?(?:(?P<points>(?:{any_of('points')})\b)|(?P<percent>[{_PERCENT_SIGNS}]|(?:{any_of('percent')})\b)"
            rf"|(?P<times>(?:{any_of('times')})\b)|(?P<rank>[ºª]|\.[ºª]))"
        )
        self._percent_first = re.compile(
            rf"(?:(?<![\d\s])\s?|^|(?<=\D\s))(?P<sign>%|\b(?:{any_of('percent_first')}) )$"
        )
        self._out_of = re.compile(rf" (?:{any_of('out_of')}) |/")
        self._alone = frozenset(listed.get("not_alone", "").split())
        self._fixed: dict[str, tuple[float, Unit]] = {}
        units: dict[str, Unit] = {"shares": "percent", "multiples": "times", "roughly": "roughly", "halves": "count"}
        for table, unit in units.items():
            self._fixed |= {words: (value, unit) for words, value in by_word(listed.get(table, {})).items()}
        self._phrase = re.compile(rf"(?:{either(self._fixed)})\b")
        self._beginnings = {words[:2] for words in self._fixed} | (self._numbers.beginnings if listed else set())

    def figures_in(self, text: str) -> list[Figure]:
        text = self._language.fold(text)
        figures: list[Figure] = []
        for start in _START.finditer(text):
            passed = figures and start.start() < figures[-1].end
            if not passed and (start[0].isdigit() or start[0] in self._beginnings):
                figures += filter(None, [self._figure_at(text, start.start())])
        return figures

    def _figure_at(self, text: str, start: int) -> Figure | None:
        if phrase := self._phrase.match(text, start):
            return Figure(*self._fixed[phrase[0]], *phrase.span())
        if not (number := self._numbers.read(text, start)):
            return None
        value, end = number
        if (link := self._out_of.match(text, end)) and (whole := self._numbers.read(text, link.end())):
            dated = _YEAR.fullmatch(text, link.end(), whole[1]) or text.startswith("/", whole[1])
            if value < whole[0] and not dated and not self._unit.match(text, whole[1]):
                return Figure(round(100 * value / whole[0], 1), "percent", start, whole[1])
        before = max(0, start - _LOOK_BACK)
        if _SIGN.search(text, before, start):
            value, start = -value, start - 1
        if sign := self._percent_first.search(text, before, start):
            return Figure(value, "percent", sign.start("sign"), end)
        if unit := self._unit.match(text, end):
            return Figure(value, unit.lastgroup, start, unit.end())  # type: ignore[arg-type]
        words = text[start:end]
        if words in self._alone or (value == 1 and words.isalpha()):  # "un", "ein" and "bir" are articles too
            return None
        return Figure(value, "year" if _YEAR.fullmatch(words) else "count", start, end)


def figures_in(text: str, language: str) -> list[Figure]:
    """In the order written."""
    return _reader(language).figures_in(text)


@cache
def _reader(code: str) -> _Reader:
    return _Reader(code)
