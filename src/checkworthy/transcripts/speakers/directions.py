"""What a transcriber added in brackets, which nobody said: `(APPLAUSE)`, `[crosstalk]`, `[Music]`."""

import re
from collections.abc import Iterable, Iterator

from checkworthy.transcripts.speakers.lexicon import SPEECH, words

_EVENTS = words("""
    applause applauding applauds applaud clapping claps laughter laughing laughs laugh chuckle chuckles chuckling
    giggles cheers cheering cheer boos booing boo jeers jeering heckling heckles groans groaning gasps gasping sighs
    sigh sighing coughs cough coughing sneezes sniffs scoffs crying sobs sobbing shouting shouts yelling screaming
    chanting chants chatter murmuring murmurs whispering whispers mumbling mumbles singing sings music crosstalk
    cross-talk overlapping overtalk interruption interruptions interrupting interposing inaudible unintelligible
    indistinct indistinctly indiscernible audible garbled silence pause pauses noise noises static beep beeps bleep
    bleeped expletive bell buzzer chime gavel siren sirens ringing rings throat ph phonetic sic sp off-mike off-mic
    mic mike microphone break recess clip videotape audiotape soundbite voice-over voiceover reaction
    blank_audio translator interpreter translated continuing cont'd contd ovation difficulties nods __
""")
_FILLERS = words("""
    and of in from the off on over through via with audience crowd all both some more loud light soft scattered
    sustained prolonged brief long short moment standing upbeat dramatic theme gentle background playing plays
    continues continue fades ends stops starts sounds sound clears clearing barely speech speakers voices talking
    phone video audio language deleted commercial technical bangs by reporter reporters
""")
_LEADS = re.compile(
    r"(?:inaudible|unintelligible|indiscernible|crosstalk|sings|cross talk|no audio|audio gap|on camera|foreign lang"
    r"|official report,"
    r"|(?:speaking|speaks|spoken|continues) (?:in )?(?:a )?(?:foreign|native|simultaneously|(?-i:[A-Z]))"
    r"|in (?:spanish|french|english|arabic|chinese|russian|german)$"
    r"|(?:begin|start|end)(?:s| of)? (?:video|audio|clip|tape|record))",
    re.I,
)
_ACTION = re.compile(
    r"(?:(?:Mr|Ms|Mrs|Dr)\. [A-Z][\w'-]+|The (?:[A-Z]?[a-z]+ ){0,1}(?:President|witness)) (?!was|has|is)[a-z]+s\b"
)
_BRACKETED = re.compile(r"\(\(?([^()]{1,120})\)\)?|\[([^\[\]]{1,120})\]|(?<!\S)\*([^*]{1,40})\*(?!\S)")
_NOTES = re.compile(r"[♪♫♬]+")
_WORD = re.compile(r"[\w'-]+")
_UNCLOSED = re.compile(r"[(\[][^()\[\]]{1,60}$")
_GAP = re.compile(r"\s*(?:\0\s*)+([,.;:?!](?!\S))?")


def without_directions(text: str) -> str:
    """The words that were spoken, with single spaces. `text` is a whole line, cue or cell."""
    marked = _BRACKETED.sub(lambda found: "\0" if _is_direction(found) else found[0], " ".join(text.split()))
    marked = _NOTES.sub("\0", marked)
    return _GAP.sub(_close_gap, marked).strip() if "\0" in marked else marked


def names_event(text: str) -> bool:
    """Whether the text names a sound or an event, as a direction does."""
    tokens = _WORD.findall(text.lower())
    person = len(tokens) > 1 and not text.islower() and _EVENTS.intersection(tokens) <= {"mike", "bell"}
    return bool(_LEADS.match(text)) or not (_EVENTS.isdisjoint(tokens) or (person and _FILLERS.isdisjoint(tokens)))


def with_brackets_closed(lines: Iterable[str]) -> Iterator[str]:
    """The same lines, but one that breaks inside a direction is joined to the next."""
    held = None
    for line in lines:
        if held is not None:
            if re.match(r"[^()\[\]:]{0,60}[)\]]", line):
                line = f"{held} {line}"
            else:
                yield held
        held = line if len(line) < 1000 and _UNCLOSED.search(line) else None
        if held is None:
            yield line
    if held is not None:
        yield held


def _close_gap(gap: re.Match[str]) -> str:
    stopped = gap.start() == 0 or gap.string[gap.start() - 1] in ",.;:?!"
    if gap[1] and not (stopped and (gap[1] in ".," or gap.start() == 0)):
        return gap[1]
    return "" if gap[1] else " "


def _is_direction(found: re.Match[str]) -> bool:
    inside = found[found.lastindex or 0].strip()
    tokens = _WORD.findall(inside.lower())
    event = not _EVENTS.isdisjoint(tokens)
    if _LEADS.match(inside) or (event and all(token in _EVENTS or token in _FILLERS for token in tokens)):
        return True
    if found[3]:
        return False
    before, after = found.string[max(0, found.start() - 2) : found.start()].strip(), found.string[found.end() :][:2]
    apart = (not before or before[-1] in ".?!)]") and (not after or after[-1].isupper() or after[-1] in "([")
    sentence = inside.endswith((".", "?", "!"))
    if found[2]:  # Inside a sentence, square brackets are an editor's words: `$3 [billion]`.
        sound = inside.islower() and (not before or not after or (len(tokens) > 1 and inside.endswith(("s", "ing"))))
        return event or sound or (apart and not sentence) or (inside.isupper() and len(tokens) > 1)
    if apart and not before + after and _ACTION.match(inside):
        return True
    if any(token in SPEECH and token not in _FILLERS for token in tokens) or any(map(str.isdigit, inside)):
        return False
    if apart:
        return event or (not sentence and (inside.isupper() or (inside[:1].isupper() and not before + after)))
    return event and inside.isupper() and (before + after).islower()
