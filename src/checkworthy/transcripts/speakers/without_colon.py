"""Judges labels that have no colon: `Q`, `[Ana Moreno]`, `Ana Moreno  1:12`, `The President.` and a name alone."""

import re

from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.labels import Label
from checkworthy.transcripts.speakers.verdicts import DOUBT, SPEAKER, SPEECH, Place, Verdict


def judge_without_colon(label: Label, place: Place, file: Convention) -> Verdict:
    """For a label that starts a line or follows a sentence."""
    name, returns = label.name, file.returns(label)
    if label.style == "timed":
        return _timed(label, place, file)
    if name.topical and not (name.key == "question" and file.uses(label) and returns):
        return SPEECH
    if name.case == "lower" and not name.generic:
        return SPEECH
    if label.kind == "letter":
        if name.key == "q":
            return SPEAKER if file.uses(label) or not place.inline else DOUBT
        # `A Republican said so` is a sentence, unless an answer is due.
        marked = label.size > 2 and not place.inline
        return (
            SPEAKER if (place.speaker == "Q" and (marked or file.count(label) > 1)) or (marked and returns) else SPEECH
        )
    if label.kind == "aside":
        return SPEAKER if file.has_heard(label) and not place.inline and not place.unfinished else SPEECH
    if label.kind == "bracket":
        return _bracketed(label, place, file)
    return _weak(label, place, file)


def _bracketed(label: Label, place: Place, file: Convention) -> Verdict:
    """`[Ana]` may also be a sound or an editor's word."""
    name, returns = label.name, file.returns(label)
    if returns and file.uses(label):
        return SPEAKER
    if label.speech[0].islower():
        return SPEECH
    if returns or name.generic:
        return SPEAKER
    if place.inline or name.case != "title":
        return SPEECH
    return SPEAKER if name.is_full or (file.labelled("bracket") > 1 and file.uses(label)) else DOUBT


def _timed(label: Label, place: Place, file: Convention) -> Verdict:
    name, returns = label.name, file.returns(label)
    if name.case == "lower" and not (name.generic or returns or (label.kind == "timed" and not label.speech)):
        return SPEECH
    if label.speech or place.inline:  # `John 3:16 is the verse`, or a stamp that fell after a name in a sentence.
        if file.uses(label) and (returns or name.generic or (file.established and name.is_full)):
            return SPEAKER if label.kind == "timed" or returns or file.runs_on or name.generic else DOUBT
        opens = file.uses(label) and not place.unfinished
        if label.kind == "timed" and not place.inline and (opens or not label.speech[:1].islower()):
            return SPEAKER if file.uses(label) or not file.established else DOUBT
        return DOUBT if file.uses(label) and file.established else SPEECH
    if label.kind == "timed":
        return SPEAKER
    sure = returns or name.generic or file.labelled("timed") > 1 or (name.is_full and not place.unfinished)
    return SPEAKER if sure and not name.topical else SPEECH


def _before_full_stop(label: Label, place: Place, file: Convention) -> Verdict:
    """`Governor Wen.` is a label at the start of a paragraph. Elsewhere someone may be calling on her."""
    name, times = label.name, file.spelled(label.name)
    styled = bool(name.titles) or name.generic
    if not (place.inline or (place.adjacent and (place.wrapped or file.spaced))):
        return SPEAKER if styled or times > 1 or name.case == "upper" else DOUBT if not name.is_place else SPEECH
    if not file.runs_on and file.spaced:
        return SPEAKER if name.case == "upper" and times > 1 else SPEECH
    if times > (1 if styled or name.case == "upper" else 3) and (file.runs_on or not place.inline):
        return SPEAKER
    return DOUBT if styled and (file.runs_on or not place.inline) else SPEECH


def _weak(label: Label, place: Place, file: Convention) -> Verdict:
    """A name before a full stop, a dash or nothing at all."""
    name = label.name
    if (
        place.unfinished
        and (label.kind == "alone" or place.dangling)
        and not (file.uses(label) and file.count(label) > 1)
    ):
        return DOUBT if file.uses(label) and not place.dangling else SPEECH
    if file.uses(label):
        if label.kind == "bare" and not file.runs_on:  # `Ana Moreno I admire`, where names have lines of their own.
            return DOUBT if file.knows(label) else SPEECH
        if label.kind == "stop":
            return _before_full_stop(label, place, file)
        if place.inline and not file.runs_on:
            return SPEAKER if name.case == "upper" and file.knows(label) else SPEECH
        introduced = label.kind == "bare" and file.knows(label)
        if label.kind == "alone" or file.returns(label) or introduced or name.case == "upper":
            return SPEAKER
        if name.generic or name.titles:
            return DOUBT if place.inline else SPEAKER
        named = name.is_full and len(name.words) < 4 and not name.is_place
        return DOUBT if named else SPEECH
    if label.kind == "alone" and name.generic and name.key[-1].isdigit():
        return SPEAKER
    if place.inline or not file.labelled() or label.speech.isupper():
        return SPEECH
    if name.case == "upper" and file.has_heard(label) and len(name.key) > 1 and not place.before.isupper():
        return DOUBT if label.kind == "bare" else SPEAKER
    if label.kind == "alone" and name.is_full and not name.is_place and not (file.spaced and place.adjacent):
        return SPEAKER if file.has_heard(label) and "upper" not in file.used else DOUBT
    spoke = file.has_heard(label) and label.kind != "stop" and "title" in file.used and not place.adjacent
    return DOUBT if spoke and re.match(r"[A-Z]", label.speech) else SPEECH
