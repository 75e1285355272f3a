"""The rule that doubt gives null: whatever has the shape of a label ends the turn, unless there is a reason why not.

Words under a label that is passed over go to the speaker before. So each shape of label has its reasons to be taken
for speech, and its reasons to be taken for a speaker. `judge` leaves a label with neither in doubt.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import dangles, ends_sentence
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.figures import LIST_LEAD, POLL, is_figure
from checkworthy.transcripts.speakers.labels import WEAK, Label

_ACCOUNT = re.compile(r"\w*(?:[^\W\d_][\d_]|_[^\W_]|[^\W\d_]\.[^\W\d_]{2})\S*")
_READS_OUT = re.compile(r"\b(?:[Ll]et me|I(?:'ll|’ll| will| want to|'d like to)) (?:just )?(?:read|quote)\b[^.?!]*\.$")
_TWO_NAMES = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+\b")


class Verdict(Enum):
    """What a label turns out to be."""

    SPEAKER = auto()
    DOUBT = auto()
    SPEECH = auto()


SPEAKER, DOUBT, SPEECH = Verdict


@dataclass(frozen=True, slots=True)
class Place:
    """Where a label stands."""

    before: str
    """The last words of speech."""
    speaker: str | None
    adjacent: bool
    """No blank line or direction lies between."""
    announced: bool = False
    """`>>`, a dash or a time stamp came first."""
    inline: bool = False
    """It is not at the start of a line."""
    wrapped: bool = False
    """It starts a line, but the line before was full."""
    in_list: bool = False
    """The item before it was read out as a figure."""
    list_follows: bool = False
    on_screen: bool = False
    """The words before it were shown and not spoken."""
    opens_turn: bool = False
    """Nothing has been said since the last speaker's label."""

    @property
    def unfinished(self) -> bool:
        """The sentence before it has not ended."""
        return self.adjacent and not self.announced and not ends_sentence(self.before)

    @property
    def dangling(self) -> bool:
        """The sentence before it cannot end there."""
        return self.unfinished and dangles(self.before)


class _Reasons(NamedTuple):
    """Whether there is a reason to take a label for a speaker's and, failing that, one to take it for speech."""

    speaker: bool = False
    speech: bool = False


_SPOKEN = _Reasons(speech=True)


def judge(label: Label, place: Place, file: Convention) -> Verdict:
    """Whether the label names a speaker, is part of the speech, or is in doubt."""
    reasons = _reasons(label, place, file)
    if reasons.speaker:
        return SPEAKER if file.admits(label) else DOUBT
    return SPEECH if reasons.speech else DOUBT


def _reasons(label: Label, place: Place, file: Convention) -> _Reasons:
    if label.kind == "doubt":
        return _Reasons(speech=place.inline or place.unfinished)
    if file.quoted is not None and label.style == "title":
        return _Reasons(speech=file.quoted)
    if file.official and language().code != "en" and not _is_person(label, file):
        return _SPOKEN
    if not label.is_name:
        return _no_name(label, place, file)
    wrapped = place.wrapped and place.before[-1:] != ":"
    mid_sentence = place.unfinished and (place.inline or wrapped or (label.form.opens_line and place.dangling))
    if label.form.certain and not mid_sentence:
        return _Reasons(speaker=True)
    if is_figure(label) and (reasons := _figure(label, place, file)):
        return reasons
    if mid_sentence:
        return _mid_sentence(label.inline, place, file)
    if label.style == "timed":
        return _timed(label, place, file)
    if label.name.topical:
        return _topic(label, file)
    if label.kind == "colon":
        return (_in_capitals if label.style == "upper" else _in_mixed_case)(label, place, file)
    if label.name.case == "lower" and not label.name.generic:
        return _SPOKEN
    if label.kind in WEAK:
        return (_usual_without_colon if file.uses(label) else _slip)(label, place, file)
    return _letter(label, place, file) if label.kind == "letter" else _bracketed(label, place, file)


def _is_person(label: Label, file: Convention) -> bool:
    """A parliament's record has its own forms for labels. Anything else must show that it names somebody."""
    name = label.name
    if label.form.certain or file.has_heard(label) or name.written.endswith(")"):
        return True
    if name.case == "upper":
        return label.kind != "fenced"
    full = len(name.words) > 1 and name.case == "title" and not language().capital_nouns
    return label.is_name and bool(name.titles or name.generic or full)


def _figure(label: Label, place: Place, file: Convention) -> _Reasons | None:
    """A speaker may answer with a figure, but a list of figures is read out. None if this is no such list."""
    if place.announced or (place.before.endswith("?") and not place.in_list):
        return None
    known, lead = file.knows(label) or label.name.generic, place.before[-120:]
    if place.in_list or lead.endswith(":") or not (known or (file.uses(label) and place.speaker)):
        return _SPOKEN
    if place.list_follows and (LIST_LEAD.search(lead) or not known or POLL.search(lead)):
        return _Reasons(speech=bool(LIST_LEAD.search(lead)))
    return None


def _topic(label: Label, file: Convention) -> _Reasons:
    """`Housing:` is speech. `QUESTION` and surnames such as `Long` may name a speaker in the usual style."""
    capitals = label.style == "upper"
    if label.name.key in ("question", "answer") or label.name.key in language().surnames:
        if label.name.case == "upper" and (capitals or file.uses(label)):
            return _Reasons(speaker=True)
        usual = file.uses(label) and not label.runs_into_speech
        return _Reasons(usual and file.returns(label), not usual)
    return _Reasons(capitals and file.returns(label), True)


def _in_capitals(label: Label, place: Place, file: Convention) -> _Reasons:
    """`MORENO:` is a speaker, except where a sentence runs through it or the file has no such labels."""
    name = label.name
    shouted = label.speech.isupper() and (not place.before or place.before.isupper())
    unannounced = shouted and file.announces and (place.unfinished or place.inline)
    every_line = 0 < 0.7 * file.lines < file.labelled()
    runs_through = unannounced or (place.dangling and not every_line and (shouted or label.runs_into_speech))
    stray = file.established and not (name.is_full or place.announced or file.uses(label))
    named = not (runs_through or stray or (name.is_place and not name.role and file.established))
    return _Reasons(named or file.returns(label) or name.generic, runs_through)


def _in_mixed_case(label: Label, place: Place, file: Convention) -> _Reasons:
    """`Ana Moreno: ...` could be prose, so it needs more evidence than `MORENO: ...` does."""
    name, usual, returns, lower = label.name, file.uses(label), file.returns(label), label.runs_into_speech
    led_in, listed = place.dangling or place.before.endswith(":"), file.is_dialogue and not place.inline
    if name.vocative and (place.inline or file.official):
        return _SPOKEN
    if name.generic and (usual or not place.inline):
        return _Reasons(file.knows(label) or not (place.dangling and lower), True)
    if name.case == "lower":  # What does not read like chat is judged again, as no name.
        return _Reasons(listed and file.lines > 1 and (returns or (not name.is_full and label.speech.islower())), True)
    if name.is_place:
        return _Reasons(returns and listed, not (usual and (returns or name.words[-1] in language().outlets)))
    vouched = bool(name.tag or name.office) or (place.announced and not place.inline)
    if file.established and not usual:  # A person's name among names in capitals may be the transcriber's slip.
        spoken = place.inline or led_in or lower
        vouched |= file.count(label) > 1 or (file.has_heard(label) and not name.titles)
        person = name.is_full or (file.words[name.short] > 1 and not file.words[name.key])
        return _Reasons(vouched and not spoken, spoken or not person or (file.spaced and place.adjacent))
    prose = not (usual or file.is_dialogue)
    if place.inline:
        if not language().offices.keys().isdisjoint(name.titles) and file.count(label) < 2 and not name.tag:
            return _Reasons(speech=prose or not file.runs_on)  # `Senator Wen: Why?`
        plain = name.is_full and not (lower or name.role.islower()) and (file.runs_on or bool(name.role))
        return _Reasons(usual and (returns or vouched or plain), prose or (lower and not file.runs_on))
    if returns or vouched:
        return _Reasons(speaker=True)
    if place.before.endswith(":") or (place.dangling and not file.is_dialogue):
        return _Reasons(speech=prose or lower)
    return _Reasons(_is_newcomer(label, place, file), prose or (lower and place.unfinished))


def _is_newcomer(label: Label, place: Place, file: Convention) -> bool:
    """Whether a name that starts a line, and comes only once, is a speaker's."""
    name = label.name
    if _READS_OUT.search(place.before[-120:]) and not name.role:
        return False
    if not language().described:  # Nothing tells a name from `The minister said:`.
        return file.is_dialogue and file.lines > 1
    if name.is_full:
        if label.runs_into_speech:
            return file.live or not place.before or file.is_dialogue or file.uses(label)
        return file.live or not place.before or file.labelled() > 1 or bool(name.titles)
    if file.established and not file.single_names and name.key.islower() and file.words[name.key]:  # A noun.
        return False
    if label.runs_into_speech:
        return (file.is_dialogue and file.lines > 1) or (file.uses(label) and file.single_names and not place.adjacent)
    capitals = file.labelled("upper")
    return not capitals if file.live else file.is_dialogue or file.labelled("title") > max(1, capitals)


def _timed(label: Label, place: Place, file: Convention) -> _Reasons:
    """`Ana Moreno  1:12` is a label. `John 3:16 is the verse` is not, nor a stamp that fell after a name."""
    name, usual, marked = label.name, file.uses(label), label.kind == "timed"
    vouched = file.returns(label) or name.generic
    if not (label.speech or place.inline):
        likely = name.case != "lower" and not name.topical and (file.labelled("timed") > 1 or name.is_full)
        return _Reasons(marked or vouched or likely, True)
    if name.case == "lower" and not vouched:
        return _SPOKEN
    opens = marked and not place.inline and (usual or not label.runs_into_speech)
    newcomer = file.established and name.is_full and (marked or file.runs_on)
    sure = vouched or newcomer or opens if usual else opens and not file.established
    return _Reasons(sure, not (opens or (usual and file.established)))


def _letter(label: Label, place: Place, file: Convention) -> _Reasons:
    """`A Republican said so` is a sentence, unless an answer is due."""
    if label.name.key == "q":
        return _Reasons(file.uses(label) or not place.inline)
    marked, asked = label.size > 2 and not place.inline, place.speaker == "Q"
    return _Reasons((asked and (marked or file.count(label) > 1)) or (marked and file.returns(label)), True)


def _bracketed(label: Label, place: Place, file: Convention) -> _Reasons:
    """`[Ana]` and `(Ana)` may also be a sound or an editor's word."""
    name, usual, returns = label.name, file.uses(label), file.returns(label)
    if label.kind == "aside":
        opens = not (place.inline or place.unfinished)
        person = name.is_full and not name.is_place and file.labelled()
        return _Reasons(opens and file.has_heard(label), not (opens and person))
    if label.runs_into_speech or _astray(place, file):
        return _Reasons(returns and usual, True)
    opens = name.case == "title" and not place.inline
    return _Reasons(returns or name.generic or (opens and (name.is_full or file.labelled("bracket") > 1)), not opens)


def _usual_without_colon(label: Label, place: Place, file: Convention) -> _Reasons:
    """A name before a full stop, a dash or the end of its line, in a file that marks its speakers so."""
    name, times, capitals = label.name, file.spelled(label.name), label.name.case == "upper"
    styled, apart = bool(name.titles) or name.generic, _apart(place, file)
    if place.unfinished and (label.kind == "alone" or place.dangling) and file.count(label) < 2:
        return _Reasons(speech=place.dangling)
    if label.kind == "alone" and place.opens_turn and not (name.is_full or styled or file.returns(label)):
        return _Reasons()  # `Great` may be all that the last speaker said.
    if label.kind == "bare" and not file.runs_on:  # `Ana Moreno I admire`, where names have lines of their own.
        return _Reasons(speech=not file.knows(label))
    if label.kind == "stop" and file.in_capitals:  # The letter case alone tells a label from a name that was spoken.
        sure = capitals and (name.is_full or styled or times > 1 or (file.single_names and not place.inline))
        return _Reasons(sure, place.inline if capitals else not (apart and name.is_full))
    if label.kind == "stop" and apart:
        return _Reasons(styled or capitals or times > 1, name.is_place)
    if _astray(place, file) or (label.kind == "stop" and file.spaced and not file.runs_on):
        return _Reasons(capitals and times > 1, True)
    if label.kind == "stop":  # `Governor Wen.` Someone may be calling on her.
        return _Reasons(times > (1 if styled or capitals else 3), not styled)
    known = label.kind == "alone" or file.returns(label) or file.knows(label)
    return _Reasons(known or capitals or (styled and not place.inline), name.is_place or not (styled or name.is_full))


def _slip(label: Label, place: Place, file: Convention) -> _Reasons:
    """`MORENO;` or `Eve Marsh - ...`, in a file whose labels are written otherwise."""
    name, heard = label.name, file.has_heard(label)
    if place.unfinished and (label.kind == "alone" or place.dangling):
        return _SPOKEN
    if label.kind == "alone" and name.generic and name.key[-1].isdigit():
        return _Reasons(speaker=True)
    if place.inline or not file.labelled() or label.speech.isupper() or (place.opens_turn and label.speech):
        return _SPOKEN
    person = name.is_full and not name.is_place
    if name.case == "upper" and len(name.key) > 1 and not place.before.isupper():
        return _Reasons(heard and label.kind != "bare", not (heard or (person and label.speech[:1].isupper())))
    if label.kind == "alone":
        lone = person and not (file.spaced and place.adjacent)
        return _Reasons(lone and heard and "upper" not in file.used, not (lone or (heard and not place.adjacent)))
    own_label = heard and not file.in_capitals and (label.kind != "stop" or bool(file.spelled(name)))
    suspect = own_label or (person and label.kind == "dash" and file.established)
    return _Reasons(speech=label.runs_into_speech or not (suspect and _apart(place, file)))


def _mid_sentence(label: Label, place: Place, file: Convention) -> _Reasons:
    """Inside a sentence, only a known speaker or the plainest of labels can start a turn."""
    name, usual, known, lower = label.name, file.uses(label), file.knows(label), label.runs_into_speech
    words, certain = language(), label.form.certain
    last = place.before[-40:].rpartition(" ")[2]
    introduced = last.lower() in words.introducers or last.endswith(",") or last.lower().rstrip(".") in words.titles
    if label.style == "timed":
        joined = usual and file.runs_on
        return _Reasons(known or (joined and last.endswith(":")), not (joined and name.is_full))
    person = usual and (name.is_full or name.generic) and not (name.topical or name.is_place)
    if name.case == "upper" and not (label.speech.isupper() and place.before[-20:].isupper()):
        if label.kind == "colon":
            surname = name.key.rpartition(" ")[2].title()
            spoken = lower or name.topical or not usual or (introduced and _astray(place, file))
            named = place.on_screen or (not introduced and (not place.inline or surname in file.words))
            styled = usual and bool(name.titles or name.role or name.generic)
            return _Reasons(known or certain or styled or (named and not spoken), spoken)
        if label.kind == "stop" and usual and file.in_capitals:
            person |= name.key == "question"
            return _Reasons(person and (file.count(label) > 1 or not place.inline), not person)
    unlike_q = label.kind == "letter" and (name.key == "a" or lower or last.istitle())
    if unlike_q or label.kind in ("bracket", "aside") or (label.kind in WEAK and not certain):
        return _Reasons(speech=not (known and (file.runs_on or label.kind == "bracket")) or introduced or lower)
    in_paragraph = not file.runs_on and (place.inline or file.spaced)
    if not (known or certain):
        quoted = in_paragraph and (last.lower() in words.dangling or not label.speech[:1].isupper())
        return _Reasons(speech=introduced or lower or quoted or not person)
    if not place.before and name.key in language().fold(place.speaker or ""):  # The label was typed twice.
        return _Reasons(speaker=True)
    if in_paragraph:
        spoken = introduced or lower or last[:1].isupper()
        return _Reasons(not spoken and (certain or last.lower() in words.dangling), spoken)
    return _Reasons(not introduced or last.endswith(","))


def _no_name(label: Label, place: Place, file: Convention) -> _Reasons:
    """`man in the 3rd row:` or `jsmith42  0:04`: a speaker if no other reading is left, speech if it is a clause."""
    name, said, words = label.name, label.name.words, language()
    broken = place.unfinished and (place.wrapped or file.runs_on or not file.is_dialogue)
    if not file.labelled() or (broken and not (label.kind == "fenced" and file.has_heard_any(said[-1:]))):
        return _SPOKEN
    clause = not (words.speech - words.prepositions).isdisjoint(said)
    if label.kind == "colon":
        return _SPOKEN if len(said) > 8 or is_figure(label) else _no_name_before_colon(label, place, file, clause)
    if label.kind == "fenced":  # `<Ana Moreno>`, or a name in capitals with nothing after it.
        person = len(said) > 1 and not (clause or set(said) <= words.topics | words.headings)
        return _Reasons(speech=not (file.has_heard(label) or (person and not (place.inline and name.case == "upper"))))
    if place.inline:
        return _SPOKEN
    if label.kind == "timed":
        usual = file.uses(label) and not file.runs_on
        return _Reasons(usual and not (clause and len(said) > 3), not usual)
    if label.kind == "stop" and len(said) > 1 and not file.used.isdisjoint(("stop", "record")):  # `Audience members.`
        titled = not (clause or (words.titles | words.roles | words.office_heads).isdisjoint(said))
        capitalised = all(word in words.name_joiners or not word.islower() for word in name.written.split())
        official = (titled and capitalised) or (name.case == "upper" and not label.speech.isupper())
        return _Reasons(len(said) == 2 and set(said) <= words.roles, not official)
    plausible = file.uses(label) and len(said) <= 5 and (not clause or said[0] in words.roles)
    return _Reasons(speech=label.kind == "stop" or not plausible)


def _no_name_before_colon(label: Label, place: Place, file: Convention, clause: bool) -> _Reasons:
    name, said, words = label.name, label.name.words, language()
    every_line, returns = file.is_dialogue and not file.runs_on, file.count(label) > 1
    heading = not words.headings.isdisjoint((said[0], said[-1])) or set(said) <= words.topics or said[0].isdigit()
    part = not words.roles.isdisjoint(said)
    if returns and not place.inline and (len(name.written) == 1 or (every_line and not (heading or clause))):
        return _Reasons(speaker=True)
    if name.case == "upper" and not label.speech.isupper() and "upper" in file.used:
        actor = part or "as" in said[1:-1] or (returns and not heading)
        named = said[0] in words.headings and said[-1] not in words.headings and not said[-1].isdigit()
        return _Reasons(actor and not clause, len(said) <= 2 and (clause or (heading and not named)))
    if name.case == "upper" and every_line and len(said) > 1 and not (clause or place.inline or label.speech.isupper()):
        return _Reasons()
    if clause or said[0] in words.prepositions or _astray(place, file):
        reported = len(said) <= 4 and file.has_heard_any(said[:2]) and label.speech[:1] not in '"“'  # `Wen said:`
        return _Reasons(speech=not (reported and _apart(place, file) and said[0] not in words.speech))
    if not place.inline and (_ACCOUNT.fullmatch(name.written) or not words.devices.isdisjoint(said)):
        return _Reasons(file.is_dialogue or returns)
    if label.runs_into_speech and not every_line:
        return _SPOKEN
    named = bool(_TWO_NAMES.match(name.written)) and said[0] not in words.headings and "upper" not in file.used
    set_off = file.spaced and not place.adjacent and len(said) <= 4 and said[0] not in words.dangling | words.topics
    unlike_prose = every_line or set_off or (name.written[0].islower() and not place.inline)
    return _Reasons(speech=not (part or (named and not place.inline)) and (heading or not unlike_prose))


def _astray(place: Place, file: Convention) -> bool:
    """In the middle of a line, where this file's labels do not stand."""
    return place.inline and not file.runs_on


def _apart(place: Place, file: Convention) -> bool:
    """At the start of a paragraph."""
    return not (place.inline or (place.adjacent and (place.wrapped or file.spaced)))
