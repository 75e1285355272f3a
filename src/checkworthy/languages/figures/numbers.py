"""Reads one number, in digits or in a language's words, with its scale: "1.500,25", "dos millones y medio"."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from checkworthy.languages.codes import locale_of
from checkworthy.languages.description import Language, describe

_DIGITS = re.compile(
    r"\d{1,3}(?:(?P<group>[., '\u00a0\u202f٬])\d{3}(?:(?P=group)\d{3}){0,4}|(?:,\d\d){1,3},\d{3})(?!\d)"
    r"(?:[.,٫]\d{1,9})?|\d{1,18}(?:[.,٫]\d{1,9})?"
)
_GAP = re.compile(r"[ \u00a0\u202f-]?")
_MOST_PARTS = 24


def either(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first. In a description, `_` stands for a space."""
    return "|".join(re.escape(word.replace("_", " ")) for word in sorted(words, key=len, reverse=True)) or "(?!)"


def by_word(table: Mapping[str, str]) -> dict[str, float]:
    """A description's table of values and their words, turned round."""
    return {word.replace("_", " "): float(value) for value, words in table.items() for word in words.split()}


class Numbers:
    """The number words of one language. Texts come to it folded."""

    def __init__(self, language: Language) -> None:
        self._language = language
        figures = language.figures
        self.scales = by_word(figures["scales"]) if figures else _compact_scales(language.code)
        spelt = _spelt(figures.get("spelling", [])) | by_word(figures.get("numbers", {}))
        self._values = {_joined(word): value for word, value in (spelt | self.scales).items()}
        loose = sorted({*spelt, *self.scales}, key=len, reverse=True)
        self._word = re.compile("|".join("[ -]?".join(map(re.escape, re.split("[ -]", w))) for w in loose) or "(?!)")
        self._and = re.compile(rf"(?:{either(figures.get('and', '').split())})[ -]?")
        self._and_a_half = re.compile(rf" ?(?:{either(figures.get('and_a_half', '').split())})\b")
        self._point = re.compile(rf" (?:{either(figures.get('point', '').split())}) ")

    @cached_property
    def beginnings(self) -> set[str]:
        """The first two letters of every number word."""
        return {word[:2] for word in self._values}

    def read(self, text: str, start: int) -> tuple[float, int] | None:
        """The longest number that begins at `start`, and its end."""
        digits = _DIGITS.match(text, start)
        total, group, at = 0.0, self._value_of(digits[0]) if digits else 0.0, digits.end() if digits else start
        found = (group, at) if digits else None
        room, last_scale = 0.0 if digits else 1e3, 1.0  # what is added next must be less than `room`
        for _ in range(_MOST_PARTS):
            if at > start and (half := self._and_a_half.match(text, at)):
                group, room, at = group + (0.5 if group else last_scale / 2), 0.0, half.end()
            elif at > start and not total and (fraction := self._fraction(text, at)):
                group, room, at = group + fraction[0], 0.0, fraction[1]
            elif total and not group and (more := self._digits_with_scale(text, at, last_scale)):
                group, room, at = self._value_of(more[0]), 0.0, more.end()
            elif word := self._next_word(text, at, first=at == start):
                value = self._values[_joined(word[0])]
                if value == 100 and 0 < group < 20:
                    group, room = group * 100, 100
                elif value >= 1000:
                    if text.endswith(" ", 0, word.start()) and self._and.fullmatch(text, at + 1, word.start()):
                        break
                    total = ((total + group) or 1) * value if value > last_scale else total + (group or 1) * value
                    group, room, last_scale = 0.0, 1e3, value
                elif value < room:
                    group, room = group + value, 100 if value >= 100 else 10 if value >= 20 and not value % 10 else 0
                else:
                    break
                at = word.end()
            else:
                break
            if not (self._language.spaced and text[at : at + 1].isalpha()):
                found = total + group, at
        return found

    def _next_word(self, text: str, at: int, first: bool) -> re.Match[str] | None:
        at = at if first else _GAP.match(text, at).end()  # type: ignore[union-attr]
        word = self._word.match(text, at)
        if not word and not first and (joiner := self._and.match(text, at)):
            return self._word.match(text, joiner.end())
        return word

    def _digits_with_scale(self, text: str, at: int, below: float) -> re.Match[str] | None:
        """The "300" of "5 milyon 300 bin"."""
        digits = _DIGITS.match(text, _GAP.match(text, at).end())  # type: ignore[union-attr]
        word = digits and self._next_word(text, digits.end(), first=False)
        return digits if word and self.scales.get(word[0], below) < below else None

    def _fraction(self, text: str, at: int) -> tuple[float, int] | None:
        """The "coma cinco" of "tres coma cinco"."""
        word = (point := self._point.match(text, at)) and self._word.match(text, point.end())
        return (float(f"0.{self._values[_joined(word[0])]:.0f}"), word.end()) if word else None

    def _value_of(self, digits: str) -> float:
        """A mark is decimal unless three digits follow it. Then the other marks tell, or else the language's habit."""
        *groups, last = re.split(r"\D", digits)
        marks = re.findall(r"\D", digits)
        decimal = bool(marks) and marks[-1] in ".,٫"
        if decimal and len(last) == 3 and len(groups[0]) <= 3 and int(groups[0]) and marks[-1] != "٫":
            decimal = marks[-1] != marks[0] if marks[1:] else marks[0] == self._language.decimal_mark
        return float(f"{''.join(groups)}{'.' * decimal}{last}")


@cache
def numbers_of(code: str) -> Numbers:
    """Built on first use, in a few hundredths of a second."""
    return Numbers(describe(code))


def _joined(word: str) -> str:
    return word.replace(" ", "").replace("-", "")


def _spelt(locales: Iterable[str]) -> dict[str, float]:
    """CLDR's words for 0 to 100 and for the hundreds, in every gender. Larger numbers are built from them."""
    from unicode_rbnf import RbnfEngine

    return {
        word: number
        for engine in map(RbnfEngine.for_language, locales)
        for number in (*range(100), *range(100, 1000, 100))
        for word in engine.format_number(number).text_by_ruleset.values()
    }


def _compact_scales(code: str) -> dict[str, float]:
    """CLDR's words for a thousand, a million and so on, from its patterns for short numbers such as "00万"."""
    locale = locale_of(code)
    return {
        word: int(size) / 10 ** (pattern.pattern.count("0") - 1)
        for plural in (locale.compact_decimal_formats["long"].values() if locale else ())
        for size, pattern in plural.items()
        if pattern.pattern.startswith("0") and (word := pattern.pattern.partition(";")[0].lstrip("0").strip().lower())
    }
