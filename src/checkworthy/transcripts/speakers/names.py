"""A speaker's label taken apart, and whether it is built like a name at all."""

import html
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from checkworthy.transcripts.speakers.directions import names_event
from checkworthy.transcripts.speakers.lexicon import (
    HEADINGS,
    NAME_ENDINGS,
    NAME_JOINERS,
    OFFICE_HEADS,
    PREPOSITIONS,
    ROLES,
    SHORT_TITLES,
    SPEECH,
    TITLES,
    TOPICS,
)
from checkworthy.transcripts.speakers.places import is_place

QUALIFIER = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_DELIVERY = re.compile(
    r"on |voice|camera|through|via|phone|video|cont(?:inu|\W?d|\W*$)|translat|interpret|off\b|offs|tape|clip|singing",
    re.I,
)
_TOKEN = re.compile(r"[^\W\d_][\w'’&/.-]*|#?\d{1,3}|&")
_LINKS = ("the", "of", "and", "in", "for", "from")
_SHORTENED = ("dept.", "univ.", "corp.", "inc.", "co.", "asst.", "assoc.", "exec.", "dir.", "dist.", "fmr.", "ret.")
_LOWER_PREFIX = re.compile(r"\b(?:Ma?c|D[aeiu]|L[ae]|Van|al-|el-|d['’])(?=[A-Z])")
_OFFICE_AND_HOLDER = re.compile(r"((?i:the|madam|mr\.?|mrs\.?) [^().?!]{3,140}?) \(([^(),—]{4,50})\)(?: \([^()]*\))*")


@dataclass(frozen=True, slots=True)
class Name:
    """A label taken apart: `REP. LI WEN (D-OH), CHAIR` has a title, two words, a tag and a role."""

    written: str
    """The label, less notes on delivery such as `(voice-over)`."""
    short: str
    """The titles and words."""
    titles: tuple[str, ...]
    words: tuple[str, ...]
    tag: str
    role: str
    case: str
    """`upper`, `title` or `lower`."""
    office: str = ""
    """In `The Prime Minister (Li Wen)`, what stands before the name."""

    @property
    def key(self) -> str:
        """What two labels of one speaker have in common."""
        return " ".join(self.words or self.titles)

    @property
    def generic(self) -> bool:
        """Names a part, as `Speaker 2` and `THE PRESIDENT` do."""
        if not self.words or self.words in (("q",), ("a",)):
            return True
        first, last = (re.sub(r"[_\d]+$", "", word) for word in (self.words[0], self.words[-1]))
        official = first == "the" and (
            last in TITLES or self.words == ("the", "court") or not OFFICE_HEADS.isdisjoint(self.words)
        )
        return first in ROLES or last in ROLES or official

    @property
    def topical(self) -> bool:
        """Reads like a heading that a speaker announces: `Social Security`."""
        rest = {word for word in self.words if word not in NAME_JOINERS and not word.isdigit()}
        return not self.titles and bool(rest) and rest <= TOPICS

    @property
    def is_place(self) -> bool:
        """Reads like a place or an institution: `New York`."""
        return not (self.titles or self.tag or self.generic) and is_place(self.words)

    @property
    def is_full(self) -> bool:
        """Says more than a single word would."""
        return len(self.titles + self.words) > 1 or bool(self.role or self.tag)


@lru_cache(maxsize=4096)
def parse_name(label: str) -> Name | None:
    """None where the label is not built like a name."""
    label = " ".join(unicodedata.normalize("NFC", html.unescape(label) if ";" in label else label).strip("* ").split())
    if whole := QUALIFIER.fullmatch(label):
        label = whole[1].strip()
    label = QUALIFIER.sub(lambda note: "" if _DELIVERY.match(note[1]) or names_event(note[1]) else note[0], label)
    if label.startswith(("(", "[")):
        return None
    if holder := _holder(label):
        return holder
    short, _, role = (part.strip() for part in re.sub(r" [-–—|] ", ", ", QUALIFIER.sub("", label)).partition(","))
    ending, _, rest = role.partition(",")
    if ending.lower().rstrip(".") in NAME_ENDINGS:
        short, role = f"{short} {ending}", rest.strip()
    tokens = [token.strip('"“”') for token in short.split()]
    if not 0 < len(tokens) <= 10 or not short[0].isalpha() or not all(map(_is_name_word, tokens)):
        return None
    keys = [token.casefold().replace("’", "'").rstrip(".") for token in tokens]
    styled = 2 if keys[:2] in (["the", "hon"], ["right", "hon"], ["the", "rt"], ["the", "rev"]) else 0
    titled = next((index for index, key in enumerate(keys) if key not in TITLES and index >= styled), len(keys))
    tag = " ".join(QUALIFIER.findall(label)).casefold()
    return Name(label, short, tuple(keys[:titled]), tuple(keys[titled:]), tag, role, _case(tokens[titled:] or tokens))


def as_written(label: str) -> Name:
    """For a label that is no name, such as a phone number."""
    label = " ".join(label.strip("* ").split())
    bare = QUALIFIER.sub("", label) or label
    words = tuple(re.findall(r"[\w'@+]+", bare.casefold().replace("’", "'"))) or (bare,)
    return Name(label, label, (), words, "", "", _case(bare.split()))


@lru_cache(maxsize=4096)
def could_speak(name: Name) -> bool:
    """Whether a person or a part could have this name."""
    words = [word for word in name.words if not word.lstrip("#").isdigit()]
    if name.generic and name.words[:1] == ("the",) and name.case != "lower":
        return (SPEECH - PREPOSITIONS).isdisjoint(words) and _has_fitting_role(name)
    if re.fullmatch(r"\d{3}", name.key[-3:]) and not name.generic:
        return False
    proper = [word for word in words if word not in NAME_JOINERS]
    if not _has_fitting_role(name) or len(proper) > (6 if name.case == "upper" else 4):
        return False
    if name.titles:
        return (name.case != "lower" or words[-1:] in (["member"], ["members"])) and SPEECH.isdisjoint(words[1:])
    spoken = SPEECH - PREPOSITIONS if name.case == "upper" and words and words[0] in ROLES else SPEECH
    if not words or not spoken.isdisjoint(words) or words[-1] in _LINKS or words[0] in _LINKS[1:]:
        return False
    introduced = name.role.isupper() and len(words) > 1
    return (words[-1] not in HEADINGS or introduced) and (
        words[0] not in HEADINGS or name.generic or name.role.isupper()
    )


def _holder(label: str) -> Name | None:
    """The person in `The Secretary of State for Transport (Colin Ashby)`."""
    found = _OFFICE_AND_HOLDER.fullmatch(label)
    if found is None:
        return None
    office = re.findall(r"[a-z]+", found[1].lower())
    if OFFICE_HEADS.isdisjoint(office) or not (SPEECH - PREPOSITIONS).isdisjoint(office):
        return None
    person = parse_name(found[2])
    if person is None or person.case == "lower" or not person.is_full or person.generic or person.is_place:
        return None
    return replace(person, written=label, office=found[1])


def _is_name_word(token: str) -> bool:
    """A full stop may end an initial, a title or `Jr.`, and no other word."""
    stem = token.lower().rstrip(".")
    shortened = len(stem) == 1 or "." in stem or stem in SHORT_TITLES or stem in NAME_ENDINGS or stem in ("st", "sec")
    shortened &= ".." not in token
    return bool(_TOKEN.fullmatch(token)) and (shortened or not token.endswith("."))


def _case(tokens: list[str]) -> str:
    proper = [token for token in tokens if token not in NAME_JOINERS and token[0].isalpha()] or tokens
    proper = [_LOWER_PREFIX.sub("", token) for token in proper]
    if "".join(proper).isupper():
        return "upper"
    return "lower" if any(token[0].islower() for token in proper) else "title"


def _has_fitting_role(name: Name) -> bool:
    """Whether what follows the comma is a role, and not the rest of a sentence."""
    name = replace(name, role=re.sub(r'["“][^"”]*["”]', "", name.role).strip()) if name.role.isupper() else name
    role = name.role.lower().replace("’", "'").replace(",", " ").split()
    spoken = sum(word in SPEECH and word not in ("on", "at", "to", "with") for word in role)
    if name.case == "upper" and name.role.isupper() and len(name.titles + name.words) > 1:
        return spoken < 2 and not re.search(r"[A-Z]{6}[.?!] ", name.role)
    stops = [word for word in name.role.split() if word.endswith(".") and not _is_name_word(word)]
    if name.written.endswith(name.role) and stops and name.role.endswith(stops[-1]):  # `D-Calif.`
        stops.pop()
    ended = any(word.lower() not in _SHORTENED for word in stops) or re.search(r"[?!;…]|--|\.\.", name.role)
    ended = ended or re.match(r"\d+ (?:seconds|minutes?)", name.role)
    return (
        len(role) < 16 and not spoken and not ended and not (name.role.islower() and len(name.titles + name.words) == 1)
    )
