"""Swaps the names of parties and politicians, to teach and to measure that a score does not depend on them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from checkworthy.finetune.rows import Rows
from training.data import desk_labels

_PEOPLE = """
    John Kennedy, Richard Nixon, Lyndon Johnson, Dwight Eisenhower, Harry Truman, Gerald Ford, Jimmy Carter,
    Ronald Reagan, Walter Mondale, George Bush, Michael Dukakis, Hillary Clinton, Ross Perot, Bob Dole, Al Gore,
    John Kerry, Dick Cheney, Barack Obama, John McCain, Sarah Palin, Joe Biden, Mitt Romney, Paul Ryan, Donald Trump,
    Mike Pence, Tim Kaine, Bernie Sanders, Elizabeth Warren, Kamala Harris, Pete Buttigieg, Amy Klobuchar, Cory Booker,
    Michael Bloomberg, Ted Cruz, Marco Rubio, Mitch McConnell, Nancy Pelosi, Chuck Schumer, JD Vance, Tim Walz,
    Ron DeSantis, Nikki Haley, Gavin Newsom
"""
FIRST_NAMES = {last: first for first, last in map(str.split, _PEOPLE.split(","))}
_GIVEN = "|".join(sorted({*FIRST_NAMES.values(), "Bill", "Jeb", r"George (?:H\. ?)?W\."}))
_PERSON = re.compile(rf"\b((?:{_GIVEN}) )?({'|'.join(FIRST_NAMES)})\b")
_PARTY = re.compile(r"\b(?:Democrat(?:ic|s)?|Republicans?)\b")
_NOUN_FOLLOWS = re.compile(r" (?!(?:and|or|who|that|in|is|was|has|to|on|from)\b)\w")


def swap_people(text: str, replacements: Mapping[str, str]) -> str:
    """`replacements` maps surnames to full names. A first name is kept where the text has one."""

    def replace(match: re.Match[str]) -> str:
        if match[2] not in replacements:
            return match[0]
        return replacements[match[2]] if match[1] else replacements[match[2]].split()[-1]

    return _PERSON.sub(replace, text)


def swap_parties(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[0] == "Republican":
            return "Democratic" if _NOUN_FOLLOWS.match(text, match.end()) else "Democrat"
        return {"Republicans": "Democrats", "Democrats": "Republicans"}.get(match[0], "Republican")

    return _PARTY.sub(replace, text)


def has_name(text: str) -> bool:
    return bool(_PERSON.search(text) or _PARTY.search(text) or _name_abroad().search(text))


def people_in(text: str) -> list[str]:
    return [f"{FIRST_NAMES[last]} {last}" for _, last in _PERSON.findall(text)]


@cache
def abroad() -> dict[tuple[str, str], list[str]]:
    """The names in the other languages' speech files, by language and by kind: `party` or `person`."""
    groups = defaultdict(list)
    for row in desk_labels.read("languages/parties"):
        groups[row["language"], row["kind"]].append(row["name"])
    return groups


@cache
def _name_abroad() -> re.Pattern[str]:
    """A party that opens a sentence may be a word, as "Podemos" is."""
    known = sorted({name for group in abroad().values() for name in group}, key=lambda name: (-len(name), name))
    return re.compile(rf"(?<=\s)(?:{'|'.join(map(re.escape, known))})\b")


def swapped(text: str, people: Iterable[str], random: np.random.Generator) -> str:
    """With the other US party, one of `people` for each US politician, and for a name from abroad one of its like."""

    @cache
    def other(name: str) -> str:
        return str(random.choice(next(group for group in abroad().values() if name in group)))

    text = _name_abroad().sub(lambda match: other(match[0]), text)
    return swap_people(swap_parties(text), dict(zip(FIRST_NAMES, people, strict=True)))


def swapped_copies(rows: Rows, random: np.random.Generator) -> Rows:
    """The rows that name a party or a politician, with others drawn at random."""
    full = [f"{first} {last}" for last, first in FIRST_NAMES.items()]
    named = rows.take([at for at, text in enumerate(rows.texts) if has_name(text)])
    return named.with_texts([swapped(text, random.permutation(full), random) for text in named.texts])
