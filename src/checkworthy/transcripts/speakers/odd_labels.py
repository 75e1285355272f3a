"""Judges what stands where a label would and is no name: `man in the 3rd row:`, `jsmith42  0:04`."""

import re

from checkworthy.transcripts.speakers import lexicon
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.figures import is_figure
from checkworthy.transcripts.speakers.labels import Label
from checkworthy.transcripts.speakers.lexicon import (
    DANGLING,
    DEVICES,
    HEADINGS,
    NAME_JOINERS,
    OFFICE_HEADS,
    PREPOSITIONS,
    ROLES,
    TITLES,
    TOPICS,
)
from checkworthy.transcripts.speakers.names import Name
from checkworthy.transcripts.speakers.verdicts import DOUBT, SPEAKER, SPEECH, Place, Verdict

_CLAUSE_WORDS = lexicon.SPEECH - PREPOSITIONS
_ACCOUNT = re.compile(r"\w*(?:[^\W\d_][\d_]|_[^\W_]|[^\W\d_]\.[^\W\d_]{2})\S*")
_TWO_NAMES = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+\b")


def judge_odd(label: Label, place: Place, file: Convention) -> Verdict:
    """Such a label names a speaker if the file leaves no other reading, and is speech if it reads like a clause."""
    name, words = label.name, label.name.words
    every_line = file.is_dialogue and not file.runs_on
    if not file.labelled() or (place.unfinished and (place.wrapped or not every_line)) or len(words) > 8:
        return SPEECH
    if is_figure(label):
        return SPEECH
    clause = not _CLAUSE_WORDS.isdisjoint(words)
    if label.kind == "timed":
        return (
            SPEECH
            if not file.uses(label) or place.inline or file.runs_on
            else DOUBT
            if clause and len(words) > 3
            else SPEAKER
        )
    if label.kind == "stop":
        return SPEECH if clause or place.inline or file.used.isdisjoint(("stop", "record")) else _before_stop(name)
    if label.kind == "alone":
        return DOUBT if file.uses(label) and len(words) <= 5 and not place.inline and not clause else SPEECH
    heading = (
        words[0] in HEADINGS or words[-1] in HEADINGS or set(words) <= TOPICS or bool(re.match(r"\d{1,4}$", words[0]))
    )
    part = not ROLES.isdisjoint(words)
    returns = file.count(label) > 1 and not place.inline
    if returns and (len(name.written) == 1 or (every_line and not heading and not clause)):
        return SPEAKER
    if name.case == "upper" and not label.speech.isupper() and "upper" in file.used:
        if not clause and (part or "as" in words[1:-1] or (file.count(label) > 1 and not heading)):
            return SPEAKER
        return (
            SPEECH
            if (clause or (heading and (words[-1] in HEADINGS or words[0] not in HEADINGS or words[-1].isdigit())))
            and len(words) <= 2
            else DOUBT
        )
    if clause or words[0] in PREPOSITIONS:
        return SPEECH
    if not place.inline and (_ACCOUNT.fullmatch(name.written) or not DEVICES.isdisjoint(words)):
        return SPEAKER if file.is_dialogue or file.count(label) > 1 else DOUBT
    if place.inline and not file.runs_on:
        return SPEECH
    named = bool(_TWO_NAMES.match(name.written)) or words[0] in TITLES
    if label.speech[:1].islower() and not every_line:
        return SPEECH
    if (
        part
        or name.written.endswith(")")
        or (named and not place.inline and "upper" not in file.used and words[0] not in HEADINGS)
    ):
        return DOUBT
    if heading:
        return SPEECH
    sets_off = file.spaced and not place.adjacent and len(words) <= 4 and words[0] not in DANGLING | TOPICS
    return DOUBT if every_line or sets_off or (name.written[0].islower() and not place.inline) else SPEECH


def _before_stop(name: Name) -> Verdict:
    """Where labels end in a full stop: `Audience members.` or `Secretary of the Treasury Li Wen.`"""
    if name.words[0] in ROLES and name.words[-1] in ROLES and len(name.words) == 2:
        return SPEAKER
    capitalised = all(word in NAME_JOINERS or not word.islower() for word in name.written.split())
    official = not (TITLES | ROLES | OFFICE_HEADS).isdisjoint(name.words)
    return DOUBT if capitalised and official and len(name.words) > 1 else SPEECH
