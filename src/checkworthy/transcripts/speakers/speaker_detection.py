"""Decides whether a label names a speaker, from its shape, its place and the transcript's convention.

Words under a label that is passed over go to the speaker before. So a label is passed over only where there is a
reason to take it for speech. Without one it is in doubt, and its words have no speaker.
"""

from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.figures import LIST_LEAD, POLL, is_figure
from checkworthy.transcripts.speakers.labels import Label
from checkworthy.transcripts.speakers.lexicon import OFFICES, SURNAMES
from checkworthy.transcripts.speakers.verdicts import DOUBT, SPEAKER, SPEECH, Place, Verdict
from checkworthy.transcripts.speakers.without_colon import judge_without_colon


def judge(label: Label, place: Place, file: Convention) -> Verdict:
    """For a label that starts a line or follows a sentence."""
    if label.form.certain:
        return SPEAKER
    if label.kind != "colon":
        return judge_without_colon(label, place, file)
    if (verdict := read_out(label, place, file)) is not None:
        return verdict
    name = label.name
    if name.topical:
        return _topical(label, file)
    stray = name.case != "upper" and place.inline and (name.case == "lower" or not file.uses(label))
    if name.generic and not stray:
        return SPEECH if place.dangling and label.speech[:1].islower() and not file.knows(label) else SPEAKER
    if name.case == "upper":
        return _in_capitals(label, place, file)
    if file.established and not file.uses(label):
        return _outside_convention(label, place, file)
    return _in_mixed_case(label, place, file)


def read_out(label: Label, place: Place, file: Convention) -> Verdict | None:
    """A speaker may answer with a figure, but a list of figures is read out. None if this is no such list."""
    if place.announced or not is_figure(label) or (place.before.endswith("?") and not place.in_list):
        return None
    known = file.knows(label) or label.name.generic
    if place.in_list or place.before.endswith(":") or not (known or (file.uses(label) and place.speaker)):
        return SPEECH
    if place.list_follows and LIST_LEAD.search(place.before[-120:]):
        return SPEECH
    return DOUBT if place.list_follows and (not known or POLL.search(place.before[-120:])) else None


def _topical(label: Label, file: Convention) -> Verdict:
    name, asks = label.name, label.name.key in ("question", "answer")
    if name.case == "upper":
        return SPEAKER if asks or name.key in SURNAMES or file.returns(label) else SPEECH
    if not file.uses(label) or label.speech[:1].islower() or not (asks or name.key in SURNAMES):
        return SPEECH
    return SPEAKER if file.returns(label) else DOUBT


def _in_capitals(label: Label, place: Place, file: Convention) -> Verdict:
    if file.returns(label):
        return SPEAKER
    shouted = label.speech.isupper() and (not place.before or place.before.isupper())
    if shouted and file.announces and (place.unfinished or place.inline):
        return SPEECH
    every_line = 0 < 0.7 * file.lines < file.labelled()
    if place.dangling and not every_line and (shouted or label.speech[:1].islower()):
        return SPEECH
    if label.name.is_place and not label.name.role and file.established:
        return DOUBT
    lone_word = not label.name.is_full and not place.announced
    if (place.inline and shouted and not file.runs_on) or (lone_word and file.established and not file.uses(label)):
        return DOUBT
    return SPEAKER


def _outside_convention(label: Label, place: Place, file: Convention) -> Verdict:
    """`New York:` among names in capitals is speech. A person's name there may be a slip of the transcriber's."""
    name = label.name
    if name.is_place or place.inline or place.dangling or place.before.endswith(":"):
        return SPEECH
    if name.case == "lower":
        return DOUBT if name.written[0].islower() and not place.unfinished else SPEECH
    if label.speech[:1].islower():
        return SPEECH
    if file.count(label) > 1 or name.tag or place.announced or (file.has_heard(label) and not name.titles):
        return SPEAKER
    in_paragraph = file.spaced and place.adjacent
    return DOUBT if name.is_full and not in_paragraph else SPEECH


def _in_mixed_case(label: Label, place: Place, file: Convention) -> Verdict:
    """`Ana Moreno: ...` could be prose, so it needs more evidence than `MORENO: ...` does."""
    name, returns, lower = label.name, file.returns(label), label.speech[:1].islower()
    otherwise = DOUBT if file.uses(label) or file.is_dialogue else SPEECH
    if name.case == "lower":
        short = len(name.words) == 1 and label.speech == label.speech.lower()
        if place.inline or (name.written[0].isupper() and not file.is_dialogue):
            return SPEECH
        talk = file.is_dialogue and file.lines > 1 and len(name.words) <= 2
        return SPEAKER if talk and (returns or short) else otherwise
    if name.is_place:
        return SPEAKER if returns and file.is_dialogue and not place.inline else otherwise if returns else SPEECH
    addressed = not OFFICES.keys().isdisjoint(name.titles) or name.role.islower()
    if place.inline and addressed and file.count(label) < 2 and not name.tag:  # `Senator Wen: Why?`
        return otherwise if file.runs_on else SPEECH
    if returns and (file.uses(label) or not place.inline):
        return SPEAKER
    if place.inline:
        sure = bool(name.tag or name.office) or (name.is_full and not lower and (file.runs_on or bool(name.role)))
        return SPEAKER if sure and file.uses(label) else SPEECH if lower and not file.runs_on else otherwise
    if place.announced or name.tag or name.office:
        return SPEAKER
    if place.before.endswith(":") or (place.dangling and not file.is_dialogue):
        return SPEECH if lower else otherwise
    if name.titles:
        accepted = not lower or file.uses(label)
    elif lower:
        talk = file.is_dialogue and (name.is_full or bool(place.speaker) or not is_stopped(label.speech))
        accepted = talk or (name.is_full and (file.live or not place.before or file.established))
        accepted |= file.uses(label) and not place.adjacent and any(" " not in who for who in file.whole_names)
    elif name.is_full:
        accepted = file.live or not place.before or file.labelled() > 1
    elif file.live:
        accepted = not file.labelled("upper")
    else:
        accepted = file.is_dialogue or file.labelled("title") > max(1, file.labelled("upper"))
    return SPEAKER if accepted else SPEECH if lower and place.unfinished else otherwise
