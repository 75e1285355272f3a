"""Parliaments' records in XML: TheyWorkForYou's, and ParlaMint's and others' TEI."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from checkworthy.transcripts import account
from checkworthy.transcripts.formats.decoding import printable, single_spaced
from checkworthy.transcripts.formats.markup import Element, local_name
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import is_stopped

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_INTERJECTION = re.compile(r"\[(?:An |Several |Some )?(?:hon\.|Noble) (?:Members?|Lords?):[^\[\]]{1,300}\]\.?", re.I)
_LONGEST_NARRATION = 200
_NOT_SPOKEN = ("note", "vocal", "kinesic", "incident", "gap", "stage", "head")
_CUT, _JOIN = "\x00", "\x01"  # Where a note was taken out, and where no space is to stand.
_SEAM = re.compile(rf" ?{_JOIN} ?| ?{_CUT} ?(?=[,.;:?!](?!\S))")
_ID_WORD = re.compile(r"(?<=[^\W\d_])(?<!Mc)(?<!Mac)(?=[^\W\d_])")


def read_parliament(root: Element) -> list[Piece] | None:
    """One piece for each paragraph of speech. None for any other XML."""
    kind = local_name(root.tag)
    if kind == "publicwhip" or (kind == "debates" and root.find("speech") is not None):
        return list(_theyworkforyou(root))
    return _with_sentences_whole(_Tei(root).speech(root)) if kind in ("TEI", "teiCorpus") else None


def _theyworkforyou(root: Element) -> Iterator[Piece]:
    for element in root:
        if element.tag not in ("speech", "ques", "reply"):
            heading = local_name(element.tag).endswith("heading")
            account.leave_out(" ".join(element.itertext()), account.HEADING if heading else "votes")
            continue
        speaker = None if element.get("nospeaker") else single_spaced(element.get("speakername", ""))[:200] or None
        for text, set_apart, quoted in _paragraphs(element):
            for interjection in _INTERJECTION.findall(text):
                account.leave_out(interjection, "interjections")
            text = single_spaced(_INTERJECTION.sub(" ", text))
            if (set_apart or element.get("nospeaker")) and not quoted and len(text) <= _LONGEST_NARRATION:
                account.leave_out(text, account.NARRATION)
            elif text:
                yield Piece(text, None if set_apart else speaker, opens=True)


def _paragraphs(speech: Element) -> Iterator[tuple[str, bool, bool]]:
    """Each with whether it is set apart as a motion, a quotation or the reporter's note, and whether it is quoted."""
    for element in speech.iter("br", "td", "th", "li", "dd", "dt", "p"):
        element.tail = f" {element.tail or ''}"
    yield speech.text or "", False, False
    for paragraph in speech:
        text, style = "".join(paragraph.itertext()), paragraph.get("class", "")
        set_apart = "italic" in style or paragraph.get("pwmotiontext") is not None
        yield text, set_apart and not text.lstrip().startswith(("I beg to move", "I move")), style == "indent"
        yield paragraph.tail or "", False, False


class _Tei:
    """ParlaMint names its people in another file, so an utterance often has only an id such as `#AnaMoreno`."""

    def __init__(self, root: Element) -> None:
        self._names = {person.get(_XML_ID): _person(person) for person in root.iter("{*}person")}
        self._announced = ""

    def speech(self, parent: Element) -> Iterator[Piece]:
        for element in parent:
            kind = local_name(element.tag)
            if kind in ("u", "sp"):
                yield from self._utterance(element)
            elif kind in ("TEI", "teiCorpus", "text", "body", "div"):
                yield from self.speech(element)
            elif kind == "note" and element.get("type") == "speaker":
                self._announced = "".join(element.itertext())
            elif kind != "teiHeader":
                account.leave_out(
                    " ".join(element.itertext()), account.HEADING if kind == "head" else account.NARRATION
                )

    def _utterance(self, utterance: Element) -> Iterator[Piece]:
        printed = "".join(text for label in utterance.findall("{*}speaker") for text in label.itertext())
        printed, self._announced = single_spaced(printed or self._announced)[:200].rstrip(":"), ""
        keys = [key.removeprefix("#") for key in utterance.get("who", "")[:400].split()]
        named = " and ".join(self._names.get(key) or _name_in(key) or printed or key for key in keys)
        for paragraph in _words(utterance).split("\n"):
            if text := single_spaced(_SEAM.sub("", " ".join(paragraph.split())).replace(_CUT, " ")):
                yield Piece(text, named or printed or None, opens=True)


def _words(element: Element) -> str:
    """With a line for each paragraph."""
    parts = [_flat(element.text)]
    for child in element:
        kind = local_name(child.tag)
        if kind == "gap" and child.get("reason") in ("inaudible", "foreign"):
            parts.append(" [inaudible] " if child.get("reason") == "inaudible" else " […] ")
        elif kind in _NOT_SPOKEN:
            account.leave_out(" ".join(child.itertext()), account.DIRECTION)
            parts.append(_CUT)
        elif kind in ("w", "pc"):  # The annotated edition has an element for each word.
            left, right = (_JOIN if child.get("join") in (side, "both") else " " for side in ("left", "right"))
            parts += [left, _flat("".join(child.itertext())).strip(), right]
        elif kind != "speaker":
            parts.append(f"\n{_words(child)}\n" if kind in ("seg", "p", "l") else _words(child))
        parts.append(_flat(child.tail))
    return "".join(parts)


def _with_sentences_whole(paragraphs: Iterable[Piece]) -> list[Piece]:
    """A note of applause may part a sentence over two paragraphs."""
    runs: list[list[Piece]] = []
    for paragraph in paragraphs:
        last = runs[-1][-1] if runs and paragraph.text[0].islower() else None
        if last is None or last.speaker != paragraph.speaker or is_stopped(last.text):
            runs.append([])
        runs[-1].append(paragraph)
    return [replace(run[0], text=" ".join(paragraph.text for paragraph in run)) for run in runs]


def _person(person: Element) -> str:
    """Of one who has had several names, the last."""
    for name in reversed(person.findall("{*}persName")):
        given = [part.text or "" for part in name.findall("{*}forename")]
        family = [part.text or "" for part in name if local_name(part.tag) in ("nameLink", "surname")]
        return single_spaced(" ".join([*given, *family] or name.itertext()))[:200]
    return ""


def _name_in(key: str) -> str:
    """`Ana Moreno` for `AnaMoreno`. Nothing for an id that is no name."""
    name = _ID_WORD.sub(lambda gap: " " * (key[gap.end()].isupper() and key[gap.end() - 1].islower()), key)
    return name if " " in name else ""


def _flat(text: str | None) -> str:
    return printable(text or "").replace("\n", " ")
