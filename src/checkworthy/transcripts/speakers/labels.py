"""The shapes that a speaker's label takes at the start of a line. `cast` decides whether one really is a speaker."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from checkworthy.transcripts.clock import CLOCK, seconds
from checkworthy.transcripts.speakers.directions import names_event
from checkworthy.transcripts.speakers.lexicon import HEADINGS, NAME_ENDINGS, NAME_JOINERS, ROLES, SPEECH, TITLES, TOPICS

_WHO = r"(?P<who>[^\s:][^:]{0,159}?)"
_STAMP = rf"[(\[](?P<time>{CLOCK})(?: ?[-–] ?{CLOCK})?[)\]]"
_FORMS = [
    ("timed", rf"{_WHO}:? {{0,4}}(?:[-–|] )?{_STAMP}(?: ?:|(?=\s*$)|(?= +[A-Z]))"),  # Ana Moreno (01:12:09):
    ("timed", rf"{_WHO}:?(?: {{2,12}}|\t| [-–|•] |(?<=\]) )(?P<time>{CLOCK}(?: ?[AP]M)?)(?::?$|\s\s|\t)"),  # Ana  1:12
    ("loose", rf"{_WHO} (?P<time>{CLOCK}(?: ?[AP]M)?):?$"),  # Ana Moreno 1:12
    ("colon", rf"\*\*{_WHO}(?::\*\*|\*\*:)"),
    ("colon", rf"{_WHO} ?[:：](?!\S)"),  # MORENO: ...
    ("colon", rf"{_WHO}(?<!\d)[:：](?=[^\W\d_]|[\"“(\[])"),
    ("colon", r"(?P<who>(?:Mr|Mrs|Ms)\. (?:Mc)?[A-Z][A-Z'’-]+(?: of [A-Z][a-z]+)?)\.(?= [A-Z])"),  # Mr. WEN. ...
    ("letter", r"(?P<who>[QA])(?:\.\s|\s\s|\t)(?=\s*[A-Z])"),
    ("bracket", r"\[(?P<who>[^\[\]:]{1,40})\](?= +[A-Z])"),  # [Ana Moreno] ...
    ("alone", r"(?P<who>[^\s:(\[][^:]{0,59})(?<![.?!,;-])$"),
]
_PATTERNS = [(form, re.compile(pattern)) for form, pattern in _FORMS]
_QUALIFIER = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_DELIVERY = re.compile(r"on |voice|camera|through|via|phone|video|cont|translat|interpret|off|tape|clip|singing", re.I)
_TOKEN = re.compile(r"[^\W\d_][\w'’&/.-]*|#?\d{1,3}|&")
_LINKS = ("the", "of", "and", "in", "for", "from")
_LOWER_PREFIX = re.compile(r"\b(?:Ma?c|D[aeiu]|L[ae]|Van|al-|el-|d['’])(?=[A-Z])")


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

    @property
    def key(self) -> str:
        return " ".join(self.words or self.titles)

    @property
    def generic(self) -> bool:
        """Names a part, as `Speaker 2` and `THE PRESIDENT` do."""
        if not self.words or self.words in (("q",), ("a",)):
            return True
        first, last = (re.sub(r"[_\d]+$", "", word) for word in (self.words[0], self.words[-1]))
        return first in ROLES or last in ROLES or (first == "the" and last in TITLES)

    @property
    def topical(self) -> bool:
        rest = {word for word in self.words if word not in NAME_JOINERS and not word.isdigit()}
        return not self.titles and bool(rest) and rest <= TOPICS


@dataclass(frozen=True, slots=True)
class Label:
    name: Name
    form: str
    speech: str
    start: float | None


def find_label(line: str) -> Label | None:
    """The label that a stripped line seems to start with."""
    head = line[:240]
    for form, pattern in _PATTERNS if ":" in head or "：" in head else _PATTERNS[-4:]:
        found = pattern.match(head)
        if found is None or (form in ("bracket", "alone") and names_event(found["who"])):
            continue
        name = parse_name(found["who"])
        if name and _could_speak(name):
            time = found.groupdict().get("time")
            return Label(name, form, line[found.end() :].strip(), seconds(time) if time else None)
    return None


@lru_cache(maxsize=4096)
def parse_name(label: str) -> Name | None:
    """None where the label is not built like a name."""
    label = " ".join(unicodedata.normalize("NFC", label).strip("* ").split())
    if whole := _QUALIFIER.fullmatch(label):
        label = whole[1].strip()
    label = _QUALIFIER.sub(lambda note: "" if _DELIVERY.match(note[1]) or names_event(note[1]) else note[0], label)
    short, _, role = (part.strip() for part in re.sub(r" [-–—|] ", ", ", _QUALIFIER.sub("", label)).partition(","))
    ending, _, rest = role.partition(",")
    if ending.lower().rstrip(".") in NAME_ENDINGS:
        short, role = f"{short} {ending}", rest.strip()
    tokens = [token.strip('"“”') for token in short.split()]
    if not 0 < len(tokens) <= 8 or not short[0].isalpha() or not all(map(_is_name_word, tokens)):
        return None
    keys = [token.casefold().replace("’", "'").rstrip(".") for token in tokens]
    titled = next((index for index, key in enumerate(keys) if key not in TITLES), len(keys))
    tag = " ".join(_QUALIFIER.findall(label)).casefold()
    return Name(label, short, tuple(keys[:titled]), tuple(keys[titled:]), tag, role, _case(tokens[titled:] or tokens))


def _is_name_word(token: str) -> bool:
    """A full stop may end an initial, a title or `Jr.`, and no other word."""
    stem = token.lower().rstrip(".")
    shortened = len(stem) == 1 or "." in stem or stem in TITLES or stem in NAME_ENDINGS or stem == "st"
    return bool(_TOKEN.fullmatch(token)) and (shortened or not token.endswith("."))


def _case(tokens: list[str]) -> str:
    proper = [token for token in tokens if token not in NAME_JOINERS and token[0].isalpha()] or tokens
    proper = [_LOWER_PREFIX.sub("", token) for token in proper]
    if "".join(proper).isupper():
        return "upper"
    return "title" if all(token[0].isupper() for token in proper) else "lower"


def _could_speak(name: Name) -> bool:
    words = [word for word in name.words if not word.lstrip("#").isdigit()]
    if not _has_fitting_role(name) or len(words) > (6 if name.case == "upper" else 4):
        return False
    if name.titles:
        return name.case != "lower" and SPEECH.isdisjoint(words[1:])
    if not words or not SPEECH.isdisjoint(words) or words[-1] in _LINKS or words[0] in _LINKS[1:]:
        return False
    return words[-1] not in HEADINGS and (words[0] not in HEADINGS or name.generic or name.role.isupper())


def _has_fitting_role(name: Name) -> bool:
    """Whether what follows the comma is a role, and not the rest of a sentence."""
    role = name.role.lower().replace("’", "'").replace(",", " ").split()
    spoken = sum(word in SPEECH and word not in ("on", "at", "to", "with") for word in role)
    if name.case == "upper" and name.role.isupper() and len(name.titles + name.words) > 1:
        return spoken < 2
    return not spoken and not (name.role.islower() and len(name.titles + name.words) == 1)
