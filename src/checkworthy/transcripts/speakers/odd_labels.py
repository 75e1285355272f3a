"""Judges what stands where a label would and is no name: `man in the 3rd row:`, `jsmith42  0:04`."""

import re

from checkworthy.transcripts.speakers import lexicon
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.figures import is_figure
from checkworthy.transcripts.speakers.labels import Label
from checkworthy.transcripts.speakers.lexicon import DEVICES, HEADINGS, PREPOSITIONS, ROLES, TITLES, TOPICS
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
        return SPEECH if not file.uses(label) or place.inline else DOUBT if clause and len(words) > 3 else SPEAKER
    if label.kind == "alone":
        return DOUBT if file.uses(label) and len(words) <= 5 and not place.inline and not clause else SPEECH
    heading = (
        words[0] in HEADINGS or words[-1] in HEADINGS or set(words) <= TOPICS or bool(re.match(r"\d{1,4}$", words[0]))
    )
    part = not ROLES.isdisjoint(words)
    if name.case == "upper" and not label.speech.isupper() and "upper" in file.used:
        if not clause and (part or "as" in words[1:-1] or (file.count(label) > 1 and not heading)):
            return SPEAKER
        return SPEECH if (heading or clause) and len(words) <= 2 else DOUBT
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
    return DOUBT if not heading and (every_line or (name.written[0].islower() and not place.inline)) else SPEECH
