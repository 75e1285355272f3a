"""The shapes that a speaker's label takes in any transcript. `layouts` adds those of particular publishers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from checkworthy.languages import describe
from checkworthy.transcripts.clock import CLOCK, seconds
from checkworthy.transcripts.options import language
from checkworthy.transcripts.speakers.directions import names_event
from checkworthy.transcripts.speakers.names import QUALIFIER, Name, as_written, could_speak, parse_name

LONGEST_LABEL = 240
WINDOW = LONGEST_LABEL + 100
"""How much text a label is judged on."""
CAPITAL = "A-ZÀ-ÖØ-ÞĀĂĄĆČĎĐĒĖĘĚĞĢĪĮİĶĹĻĽŁŃŅŇŐŒŘŚŞŠŢŤŪŮŰŲŹŻŽȘȚΑ-ΩЀ-Я"
"""The capital letters, for a character class."""
WEAK = ("stop", "dash", "bare", "alone")
"""Ordinary sentences have these shapes too, so they mark speakers only in a file that has little else."""


@dataclass(frozen=True)
class Form:
    """One shape of label. Its pattern has a group `who`, and may have `time` (m:ss) or `hour` (h:mm)."""

    kind: str
    source: str
    certain: bool = False
    """Nothing but a label has this shape."""
    verbatim: bool = False
    """`who` is the speaker as it stands, and need not be built like a name."""
    opens_line: bool = False
    """It is certain only at the start of a line."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiled when first needed, as a file uses few of the layouts."""
        return re.compile(self.source)


def form(kind: str, pattern: str, *, certain: bool = False, verbatim: bool = False, opens_line: bool = False) -> Form:
    """A `Form`. One that opens a line is certain there."""
    return Form(kind, pattern, certain or opens_line, verbatim, opens_line)


def doubtful(pattern: str) -> Form:
    """What begins as a publisher's labels do and is none of them. At the start of a line, it ends the turn."""
    return Form("doubt", f"(?P<who>{pattern})", verbatim=True)


@dataclass(frozen=True, slots=True)
class Label:
    """What may be a speaker's label. `judgement` decides whether it is one."""

    name: Name
    form: Form
    size: int
    """How many characters it takes up."""
    speech: str
    """The first words after it."""
    start: float | None = None

    @property
    def kind(self) -> str:
        """The kind of its form, such as `colon`."""
        return self.form.kind

    @property
    def is_name(self) -> bool:
        """False for what only stands where a label would."""
        return self.form.certain or not self.form.verbatim

    @property
    def is_marked(self) -> bool:
        """No ordinary sentence has its shape."""
        return self.form.certain or self.kind not in WEAK

    @property
    def runs_into_speech(self) -> bool:
        """The words after it begin in lower case."""
        return self.speech[:1].islower()

    @property
    def inline(self) -> "Label":
        """The same label, met in the middle of a line."""
        return replace(self, form=replace(self.form, certain=False)) if self.form.opens_line else self

    @property
    def needs_own_line(self) -> bool:
        """Only the line break after it makes it a label."""
        return self.kind == "alone" and not self.form.certain

    @property
    def style(self) -> str:
        """A file's convention is its usual style: the kind, or the letter case of a name before a colon."""
        return self.name.case if self.kind == "colon" else {"loose": "timed", "bare": "alone"}.get(self.kind, self.kind)


_WHO = r"(?P<who>[^\s:][^:]{0,199}?)"
_STAMP = rf"[(\[](?P<time>{CLOCK})(?: ?[-–] ?{CLOCK})?[)\]]"
_TIME = rf"(?P<time>{CLOCK}(?: ?[AP]M)?)"
_CAPITALISED = rf"[{CAPITAL}][\w'’-]*"
_WORDS = rf"(?P<who>(?:(?:{_CAPITALISED}\.?|de|van|von|of) ){{0,4}}?{_CAPITALISED}(?: \d\d?)?)"
_NOTE = r"(?: [(\[][^()\[\]]{1,60}[)\]])"
_NO_SHORT_TITLE = r"(?<!\b[A-Z])" + "".join(
    rf"(?<!\b(?i:{'|'.join(titles)}))" for _, titles in groupby(sorted(describe("en").short_titles, key=len), len)
)
_COLON = r"[:：](?: ?[:：;])*"

_QUESTION = form(
    "letter", r"(?P<who>Q)(?:\d\d?(?=[.)] [A-Z]))?[^\w\s&,:：]{0,2}(?:\s+(?![\s(\[:]*\d+:|and A|& ?A|:)|$)"
)  # Q    Did rents rise?
_WITH_COLON = (
    form(
        "timed", rf"{_WHO}:?\*{{0,2}} {{0,4}}(?:[-–|] )?{_STAMP}(?:{_NOTE}? ?:+|(?: -|[;.])?(?!\S))"
    ),  # Ana Moreno (01:12:09):
    form("timed", rf"{_WHO}:?(?: {{2,12}}|\t| [-–|•] |(?<=\]) ){_TIME}(?::?$|\s\s|\t)"),  # Ana Moreno  1:12
    form("loose", rf"{_WHO}(?: [-–|•])?\s{{1,12}}{_TIME}:?(?!\S| [ap]\.?m\b| o.clock)"),  # Ana Moreno 1:12
    form("colon", rf"\*\*{_WHO}(?::\*\*|\*\*:)"),
    form("colon", r'(?P<who>[^:,"“]{3,60}, [^:"“]{0,80}["“][^"”:]{1,60}:[^"”]{1,90}["”]):'),  # LI WEN, AUTHOR, "A: B":
    form("colon", rf"{_WHO} ?{_COLON}(?!\S)"),  # MORENO: ...
    form("colon", rf"{_WHO}(?<!\d){_COLON}(?=[^\W\d_]|[\"“(\[$—-])"),
)
_WITHOUT_COLON = (
    form("letter", r"(?P<who>A)(?:\.\s(?![A-Z]\. [A-Z]{2})|\s\s|\t|\s(?=[A-Z\d]))"),
    form("bracket", r"\((?P<who>speaker \d)\)", certain=True),  # whisper.cpp
    form("bracket", r"【(?P<who>[^【】]{1,20})】"),
    form("bracket", r"\[(?P<who>[^\[\]:]{1,40})\](?= +\S)"),  # [Ana Moreno] ...
    form("aside", r"\((?P<who>[^():]{1,40})\)(?= +[^\sa-z])"),  # (Ana) ...
    form("stop", rf"{_WORDS}{_NO_SHORT_TITLE}(?: \[[a-z][^\[\]]{{2,60}}\])?\.(?= +\S)"),  # Mr. Wen [presiding].
    form("stop", rf"(?P<who>(?:[{CAPITAL}][{CAPITAL}c'’-]+ ){{1,3}}[{CAPITAL}][{CAPITAL}c'’-]{{3,}})\.(?![^A-Z])"),
    form("dash", rf"{_WORDS}(?: ?[–—;>]| --?)(?= +\S)"),  # Ana Moreno — ...
)
_ALONE = form("alone", r"(?P<who>[^\s:(\[][^:]{0,59})(?<![.?!,;—-])$")
BARE = form("bare", _WORDS)
_OPENER = "|".join(sorted(word.capitalize().replace("'", "['’]") for word in describe("en").openers - {"a"}))
_BEFORE_OPENER = (form("bare", rf"{_WORDS}(?= +(?:{_OPENER})\b)"),)  # Ana Moreno We built ...
_SIGN = r"(?:[<>{}|=~#@→►»•]|//|\*\*|__)"
_ODD = (
    form("fenced", rf"(?:{_SIGN}+ ?)?{_WORDS} ?{_SIGN}+(?=$| |[A-Z])", verbatim=True),  # <Ana Moreno> ...
    form("timed", rf"(?P<who>[^\s:(\[][^:]{{0,59}}?):?\s+[(\[]?{_TIME}[)\]]?:?$", verbatim=True),
    form(
        "colon",
        r"(?![(\[][^)\]]{0,80}[)\]] )"  # A direction is no part of a label.
        r"(?P<who>[^\s:\"“](?:[^:：.?!。，]|\.(?=\S)|(?<=\b[A-Z])\.|(?<=\b(?i:mr|ms|dr|no))\.){0,79})(?::\**(?!\S)|：)",
        verbatim=True,
    ),
    form("stop", r"(?P<who>(?:M[rs]s?\. |Dr\. )?[A-Z](?:[^.?!:,]|(?<=\b[A-Z])\.){2,90})\.(?= +\S)", verbatim=True),
    form("stop", rf"(?P<who>[{CAPITAL}][{CAPITAL} .,'’-]{{5,80}})\.(?= +[{CAPITAL}]?[a-z])", verbatim=True),
    form("fenced", rf"(?P<who>(?:[{CAPITAL}'’-]{{3,}} ){{1,2}}[{CAPITAL}'’-]{{3,}}),?(?= [A-Z][a-z])", verbatim=True),
    form("alone", r"(?P<who>[^\s:(\[\"“][^:]{0,59})(?<![.?!,;\"”…—-])$", verbatim=True),
)
_STRAY = doubtful(
    rf"[\d. ]{{0,7}}[^\w\s(\[\"“‘«„]{{0,2}}[{CAPITAL}]"
    r"(?:[^:?!()\[\]]|[(\[][^()\[\]]{1,80}[)\]]){1,160}?(?::|(?<=[)\]])\.|(?:\.|(?<=\))\.? ?)[-–—])(?= +[^\sa-z]|$)"
)
_VOCATIVE = re.compile(r"(?:mr|madam)\.? (?:president|speaker|chair\w*|secretary(?: general)?|chief justice)", re.I)
_SALUTATION = re.compile(
    rf"^(?:{_VOCATIVE.pattern}|members of [^,]+),|\bgentlemen\b|\bdistinguished (?:guests|members|delegates)", re.I
)
"""A speech opens with one, and a colon."""


def find_label(text: str, forms: Sequence[Form] = ()) -> Label | None:
    """The label that stripped text seems to start with. `forms` are tried before the common ones."""
    head = text[:WINDOW]
    for shape in (*forms, *_common_forms(head)):
        found = shape.pattern.match(head)
        if found is None or (shape.kind in ("bracket", "aside", "alone") and names_event(found["who"])):
            continue
        name = as_written(found["who"]) if shape.verbatim else parse_name(found["who"])
        if name and not shape.certain and _SALUTATION.search(name.written):
            return None
        if name and (shape.certain or shape.verbatim or (could_speak(name) and _fits(name, shape.kind))):
            return _label(name, shape, found)
    return None


def _common_forms(head: str) -> tuple[Form, ...]:
    """Those worth trying. Most English sentences open with a word that no name has."""
    words = language()
    if words.code == "en" and words.fold(head.partition(" ")[0].rstrip(",")) in words.speech:
        return ()
    with_colon = _WITH_COLON if ":" in head[:LONGEST_LABEL] or "：" in head else ()
    return (_QUESTION, *with_colon, *_WITHOUT_COLON, *(_BEFORE_OPENER if words.code == "en" else ()), _ALONE)


def odd_label(text: str) -> Label | None:
    """What stands where a label would, though it is not built like a name."""
    for shape in _ODD:
        found = shape.pattern.match(text[:WINDOW])
        if found and found["who"].strip("* ") and not (shape.kind == "stop" and _VOCATIVE.fullmatch(found["who"])):
            if _SALUTATION.search(found["who"]):
                return None
            return _label(as_written(found["who"]), shape, found)
    return None


def stray_label(text: str) -> Label | None:
    """Any short run of names, titles and notes in brackets, up to a colon or a dash, whatever its layout."""
    found, words = _STRAY.pattern.match(text[:WINDOW]), language()
    if found is None or _SALUTATION.search(found["who"]):
        return None
    head = QUALIFIER.sub("", found["who"]).rstrip(".:–—- ")
    written = re.findall(r"[^\W\d_][\w'’-]*", head)
    keys = list(map(words.fold, written))
    offices = words.titles | words.roles | words.office_heads | words.hosts
    links = words.name_joiners | words.prepositions | words.articles
    verbless = all(
        key in offices or key in links or not (word.islower() or key in words.speech)
        for word, key in zip(written, keys, strict=True)
    )
    addressed = keys[0] in words.prepositions or (keys[0] in words.honorifics and words.chairs & set(keys[1:2]))
    noted = any(note.isprintable() and not names_event(note) for note in QUALIFIER.findall(found["who"]))
    names_someone = noted or not offices.isdisjoint(keys)
    if verbless and names_someone and not addressed and not re.search(r"[a-z]{4}\. |\.\.|…|, [(\[]", found["who"]):
        return _label(as_written(found["who"]), _STRAY, found)
    return None


def _fits(name: Name, kind: str) -> bool:
    """`Absolutely.` and `Mr. President.` are sentences, and `So, Reed seems` is a piece of one."""
    if kind == "loose":
        return not name.written.endswith(",")
    if kind == "dash":  # `So — ` and `I- — ` are false starts.
        return not (name.key.endswith("-") or name.key in language().openers)
    if kind == "alone":
        return all(w in language().name_joiners or not w.islower() for w in name.role.split())
    if kind == "stop":
        named = name.titles or name.generic or name.case == "upper" or (name.is_full and "of" not in name.words)
        return (
            bool(named)
            and name.key.rpartition(" ")[2] not in language().short_titles
            and not _VOCATIVE.fullmatch(name.written)
        )
    return True


def _label(name: Name, shape: Form, found: re.Match[str]) -> Label:
    groups = found.groupdict()
    time = groups.get("time") or (groups.get("hour") and f"{groups['hour']}:00")
    return Label(name, shape, found.end(), found.string[found.end() :].strip(), seconds(time) if time else None)
