"""A speaker's label taken apart, and whether it is built like a name at all."""

import html
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from checkworthy.languages import describe
from checkworthy.transcripts.options import language
from checkworthy.transcripts.speakers.directions import names_event

QUALIFIER = re.compile(r"\s*[(\[（]([^()\[\]（）]*)[)\]）]")
_DELIVERY = re.compile(
    r"on |voice|camera|through|via|phone|video|cont(?:inu|\W?d|\W*$)|translat|interpret|off\b|offs|tape|clip|singing"
    r"|devamla|presiding|$",
    re.I,
)
_TOKEN = re.compile(r"[^\W\d_][\w'’&/.\u064b-\u065f\u0900-\u0eff-]*|#?\d{1,3}|&")
_NUMBERED_VOICE = re.compile(r"(?:speaker|spk)[ _]?(?:\d+|[a-z])")
_NO_NAME = re.compile(r"(?:\d{3}|[是说說为為道称稱]|如下|表示|指出)$")  # A figure, or Chinese for "is" or "said".
_HEADLINE = re.compile(r"(?!RANKING)[A-Z]{4,}ING ")  # `PROTECTING AMERICAN JOBS:`
_LINKS = ("the", "of", "and", "in", "for", "from")
_SHORTENED = ("dept.", "univ.", "corp.", "inc.", "co.", "asst.", "assoc.", "exec.", "dir.", "dist.", "fmr.", "ret.")
_LOWER_PREFIX = re.compile(r"\b(?:Ma?c|D[aeiu]|L[ae]|Van|al-|el-|d['’])(?=[A-Z])")
_OFFICE_AND_HOLDER = re.compile(
    r"(\S+ (?:\w{2,3}\. )?[^().?!]{3,140}?) \(([^(),—]{4,50}|[^(),—]{4,50}\. [^()]*)\)(?: \([^()]*\))*"
)


@dataclass(frozen=True)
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
    code: str
    """The language that it was read in."""
    office: str = ""
    """In `The Prime Minister (Li Wen)`, what stands before the name."""

    @cached_property
    def key(self) -> str:
        """What two labels of one speaker have in common."""
        return " ".join(self.words or self.titles)

    @cached_property
    def generic(self) -> bool:
        """Names a part, as `Speaker 2` and `THE PRESIDENT` do."""
        words = describe(self.code)
        if not self.words or self.words in (("q",), ("a",)) or _NUMBERED_VOICE.fullmatch(self.key):
            return True
        first, last = (re.sub(r"[_\d]+$", "", word) for word in (self.words[0], self.words[-1]))
        if self.code == "en":
            official = first == "the" and (
                last in words.titles or self.key == "the court" or not words.office_heads.isdisjoint(self.words)
            )
        else:  # `M. le garde des sceaux`, `La ministra de Hacienda`
            title = self.titles[-1] if self.titles else ""
            official = title in words.articles or (title in words.office_heads and first in words.name_joiners)
        return first in words.roles or last in words.roles or official

    @property
    def vocative(self) -> bool:
        """`Señor presidente`, which a speech begins with, where a label has `El señor presidente`."""
        polite = self.code != "en" and bool(self.titles) and self.titles[0] in describe(self.code).honorifics
        return polite and self.generic

    @cached_property
    def topical(self) -> bool:
        """Reads like a heading that a speaker announces: `Social Security`."""
        words = describe(self.code)
        rest = {word for word in self.words if word not in words.name_joiners and not word.isdigit()}
        return not (self.titles or self.tag) and bool(rest) and rest <= words.topics

    @cached_property
    def is_place(self) -> bool:
        """Reads like a place or an institution: `New York`."""
        if self.titles or self.tag or self.generic:
            return False
        words, (first, *others) = describe(self.code), self.words
        compound = bool(others) and (first in words.place_beginnings or others[-1] in words.place_endings)
        return compound or self.key in words.places

    @property
    def is_full(self) -> bool:
        """Says more than a single word would."""
        return len(self.titles + self.words) > 1 or bool(self.role or self.tag)


def parse_name(label: str) -> Name | None:
    """None where the label is not built like a name."""
    return _parse(label, language().code)


@lru_cache(maxsize=4096)
def _parse(label: str, code: str) -> Name | None:
    words = describe(code)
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
    if ending.lower().rstrip(".") in words.name_endings:
        short, role = f"{short} {ending}", rest.strip()
    tokens = [token.strip('"“”') for token in short.split()]
    if not 0 < len(tokens) <= 10 or not short[0].isalpha() or not all(map(_is_name_word, tokens)):
        return None
    keys = [words.fold(token).rstrip(".") for token in tokens]
    titled = _count_titles(keys, tokens)
    tag = " ".join(QUALIFIER.findall(label)).casefold()
    tag = tag if code == "en" else tag.partition(". ")[0].rstrip(".")  # A note on the procedure may follow the seat.
    office = tokens if code == "en" or tokens[-1].isupper() else [tokens[0][0] + "x"]  # `De voorzitter`
    case = _case(tokens[titled:] or office)
    return Name(label, short, tuple(keys[:titled]), tuple(keys[titled:]), tag, role, case, code)


def _count_titles(keys: list[str], tokens: list[str]) -> int:
    """Articles count among the titles in `El señor Iriarte` and `M. le président`, and not in `De heer De Jong`."""
    words = language()
    count = 2 if keys[:2] in (["the", "hon"], ["right", "hon"], ["the", "rt"], ["the", "rev"]) else 0
    titles = words.titles if words.code == "en" else words.titles | words.chairs
    for key, following, written in zip(
        keys[count:], [*keys[count + 1 :], ""], [*tokens[count + 1 :], ""], strict=False
    ):
        article = (
            words.code != "en"
            and key in words.articles
            and (following in titles or (count > 0 and written.islower() and following not in words.name_joiners))
        )
        if not (article or key in titles):
            break
        count += 1
    return count


def as_written(label: str) -> Name:
    """For a label that is no name, such as a phone number."""
    label = " ".join(label.strip("* ").split())
    bare = QUALIFIER.sub("", label) or label
    words = tuple(re.findall(r"[\w'@+]+", language().fold(bare))) or (bare,)
    return Name(label, label, (), words, "", "", _case(bare.split()), language().code)


@lru_cache(maxsize=4096)
def could_speak(name: Name) -> bool:
    """Whether a person or a part could have this name."""
    words = describe(name.code)
    given = [word for word in name.words if not word.lstrip("#").isdigit()]
    clause = words.speech - words.prepositions
    if name.generic and name.words[:1] == ("the",) and name.case != "lower":
        return clause.isdisjoint(given) and _has_fitting_role(name)
    if name.written in ("AM", "PM"):  # Initials, or the Prime Minister.
        return True
    if _NO_NAME.search(name.key) and not name.generic:
        return False
    proper = [word for word in given if word not in words.name_joiners and word not in words.titles]
    if not _has_fitting_role(name) or len(proper) > (6 if name.case == "upper" else 4):
        return False
    if len(proper) > 2 and _HEADLINE.match(name.written) and not (name.generic or name.role or name.tag):
        return False
    spoken = words.speech if name.code == "en" else words.speech - words.name_joiners
    if name.titles:
        return (name.case != "lower" or given[-1:] in (["member"], ["members"])) and spoken.isdisjoint(given[1:])
    spoken = clause if name.case == "upper" and given and given[0] in words.roles else spoken
    if words.speech.issuperset(given) or not spoken.isdisjoint(given) or given[-1] in _LINKS or given[0] in _LINKS[1:]:
        return False
    introduced = name.role.isupper() and len(given) > 1
    return (given[-1] not in words.headings or introduced) and (
        given[0] not in words.headings or name.generic or name.role.isupper()
    )


def _holder(label: str) -> Name | None:
    """The person in `The Secretary of State for Transport (Colin Ashby)`."""
    found, words = _OFFICE_AND_HOLDER.fullmatch(label), language()
    office = re.findall(r"\w+", words.fold(found[1])) if found else []
    leads = {"the", "madam", "mr", "mrs"} if words.code == "en" else words.articles | words.honorifics
    if found is None or not leads.intersection(office[:1]) or (words.office_heads | words.chairs).isdisjoint(office):
        return None
    if words.code == "en" and not (words.speech - words.prepositions).isdisjoint(office):
        return None
    person = parse_name(found[2]) or parse_name(found[2].partition(". ")[0])
    if person is None or person.case == "lower" or not person.is_full or person.generic or person.is_place:
        return None
    return replace(person, written=label, office=found[1])


def _is_name_word(token: str) -> bool:
    """A full stop may end an initial, a title or `Jr.`, and no other word."""
    stem, words = token.lower().rstrip("."), language()
    listed = stem in words.short_titles or stem in words.name_endings or stem in ("st", "sec")
    shortened = (listed or len(stem) == 1 or "." in stem) and ".." not in token
    glued = re.search(r"[a-z]{3}\.[A-Z]", token)
    return bool(_TOKEN.fullmatch(token)) and not glued and (shortened or not token.endswith("."))


def _case(tokens: list[str]) -> str:
    proper = [token for token in tokens if token not in language().name_joiners and token[0].isalpha()] or tokens
    proper = [_LOWER_PREFIX.sub("", token) for token in proper]
    if "".join(proper).isupper():
        return "upper"
    return "lower" if any(token[0].islower() for token in proper) else "title"


def _has_fitting_role(name: Name) -> bool:
    """Whether what follows the comma is a role, and not the rest of a sentence."""
    name = replace(name, role=re.sub(r'["“][^"”]*["”]', "", name.role).strip()) if name.role.isupper() else name
    role = name.role.lower().replace("’", "'").replace(",", " ").split()
    words = language()
    links = (
        {"on", "at", "to", "with"} if words.code == "en" else words.prepositions | words.articles | words.name_joiners
    )
    spoken = sum(word in words.speech and word not in links for word in role)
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
