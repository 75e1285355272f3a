"""The figures in an English sentence, however spelt: "$1.5 million", "forty percent", "one in five", "doubled"."""

import re

from checkworthy.languages.figures.figure import Figure, Unit

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_RANKS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in _RANKS.items() if n > 2}
_SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "t": 1e12, "tn": 1e12}
_MULTIPLES = {"halv": 0.5, "twic": 2, "doub": 2, "trip": 3, "treb": 3, "quad": 4}

_WORD, _SCALE, _PART = (f"(?:{'|'.join(words)})" for words in (_NUMBERS, _SCALES, _PARTS))
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,9})?|\.\d{1,9}"
_SPELT = rf"(?:(?:{'|'.join(_TENS.split())})[ -]?(?:{'|'.join(_SMALL.split()[1:10])})|{_WORD})\b"
_PLAIN = rf"(?:{_DIGITS}|{_SPELT}(?: point(?: {_WORD}\b){{1,3}})?)"
_AMOUNT = (
    rf"(?:{_PLAIN}(?:[ -]and[ -]a[ -]half)?"
    rf"|(?:(?:half |(?:a )?quarter (?:of )?)?an?|(?:a )?(?:half|quarter))(?=[ -]{_SCALE}\b))"
    rf"(?:[ -]?{_SCALE}\b(?:(?: and)? {_SPELT})?){{0,4}}"
)
_FIGURE = re.compile(
    rf"""(?<![\w.])(?<!\d/)(?!9/11|24/7)(?:
      (?P<part>{_PLAIN})(?:[ -](?:in|out[ ]of)[ -](?:every[ ])?|/)(?P<whole>(?!(?:19|20)\d\d\b){_PLAIN})(?![\d,]*[ ]?%)
    | (?:(?P<parts>an?|{_SPELT})[ -](?P<of>{_PART})s?|half)\b(?![ -](?:of[ ])?(?:a[ -])?{_SCALE})
    | (?P<multiple>twice|(?:halv|doubl|tripl|trebl|quadrupl)(?:e[ds]?|ing))\b
    | (?:(?P<several>tens|hundreds)[ ]of[ ])?(?P<roughly>{_SCALE})s\b
    | (?:no\.[ ]?|number[ ]|\#)(?P<place>\d{{1,3}}|{_SPELT})\b | (?P<nth>\d{{1,3}})(?:st|nd|rd|th)\b
    | (?P<rank>{"|".join(_RANKS)})\b(?![ ]of[ ]all|,)
    | (?P<sign>-|minus[ ])?(?P<money>[$£€][ ]?)?(?P<amount>{_AMOUNT.replace(" ", "[ ]").replace("[[ ]-]", "[ -]")})
      (?P<short>(?:bn|mn|tn|[kmbt])\b)?
      (?:[ -]?(?:(?P<points>percentage[ ]points?)|(?P<percent>%|per[ ]?cent\b)|(?P<times>times\b|fold\b)))?
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_PIECE = re.compile(rf"{_DIGITS}|{_SCALE}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}|half|quarter|point")
_BEFORE_PRONOUN = re.compile(r"\b(?:no|the|this|that|which|any|every|each|some|another|last|next|day) $", re.I)
_AFTER_PRONOUN = re.compile(r"\s*(?:[.,;:?!]|$|(?:of|another|thing|that|who|more|nickel|dime|penny)\b)", re.I)


def figures_in(text: str) -> list[Figure]:
    """In the order written. Shares count as percentages, so "one in five" equals "20 percent"."""
    return [
        Figure(*read, *found.span())
        for found in _FIGURE.finditer(text)
        if not _is_pronoun(found) and (read := _read(found))
    ]


def _is_pronoun(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 12, 0) : found.start()]
    return found[0].lower() == "one" and bool(
        _BEFORE_PRONOUN.search(before) or _AFTER_PRONOUN.match(found.string, found.end())
    )


def _read(found: re.Match[str]) -> tuple[float, Unit] | None:
    said = {name: words.lower() for name, words in found.groupdict().items() if words}
    if "amount" in said:
        value = _value(said["amount"]) * _SHORT_SCALES.get(said.get("short", ""), 1) * (-1 if "sign" in said else 1)
        units: tuple[Unit, ...] = ("points", "percent", "times")
        year = re.fullmatch(r"(?:1[89]|20)\d\d", found[0]) or found.string.startswith("0s", found.end() - 1)
        return value, next((unit for unit in units if unit in said), "year" if year else "count")
    if "part" in said:
        return (round(100 * _value(said["part"]) / whole, 1), "percent") if (whole := _value(said["whole"])) else None
    if "multiple" in said:
        return _MULTIPLES[said["multiple"][:4]], "times"
    if "roughly" in said:
        return _SCALES[said["roughly"]] * {"tens": 10, "hundreds": 100}.get(said.get("several", ""), 1), "roughly"
    if rank := said.get("place") or said.get("nth") or said.get("rank"):
        return _RANKS.get(rank) or _value(rank), "rank"
    return round(100 * (_value(said.get("parts", "")) or 1) / _PARTS[said.get("of", "half")], 1), "percent"


def _value(words: str) -> float:
    """Of digits or words with their scales, such as "two hundred and ten thousand" or "half a million"."""
    total = group = decimal = 0.0
    largest = 1.0
    for piece in _PIECE.findall(words):
        if piece == "point":
            decimal = 1.0
        elif piece in _SCALES:
            scale, decimal = _SCALES[piece], 0.0
            if scale < 1000:
                group = (group or 1) * scale
            else:
                total = ((total + group) or 1) * scale if scale > largest else total + group * scale
                group, largest = 0.0, max(scale, largest)
        elif piece in _PARTS:
            group += 1 / _PARTS[piece]
        else:
            decimal /= 10
            group += (_NUMBERS[piece] if piece in _NUMBERS else float(piece.replace(",", ""))) * (decimal or 1)
    return total + group
