"""What a transcriber added in brackets, which nobody said: `(APPLAUSE)`, `[crosstalk]`, `[Music]`."""

import re
from collections.abc import Iterable, Iterator

from checkworthy.transcripts import account
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.stops import ends_sentence

PLACEHOLDER = "(\0)"
"""Stands for a direction that was taken out earlier."""

_LEADS = re.compile(
    r"(?:inaudible|unintelligible|indiscernible|crosstalk|sings|cross talk|no audio|audio gap|on camera|foreign lang"
    r"|official report,|blank_audio|[wt]hereupon\b|operator (?:instructions|sign)"
    r"|(?:speaking|speaks|spoken|continues) (?:in )?(?:a )?(?:foreign|native|simultaneously|(?-i:[A-Z]))"
    r"|in (?:spanish|french|english|arabic|chinese|russian|german)$"
    r"|(?:reading|singing|interpreted)(?: aloud)?$|soundbite of)",
    re.I,
)
_MISSING = re.compile(
    r"(?:inaudible|unintelligible|indiscernible|indistinct|garbled|audio gap|no audio|expletive|bleep|ininteligible"
    r"|inaudível|unverständlich|incomprensibile|onverstaanbaar|anlaşılamadı|uhørlig|utydelig|_{2,}$|(?P<sic>sic)\b)",
    re.I,
)
_MANNER = re.compile(r"(?:As|In|Through|Via) [A-Za-z .'’-]{2,40}|[A-Z][a-z]+(?:ing|ly)(?: [A-Za-z]+){0,3}")
_ACTION = re.compile(
    r"(?:(?:Mr|Ms|Mrs|Dr)\. [A-Z][\w'-]+|The (?:[A-Z]?[a-z]+ ){0,1}(?:President|witness)) (?!was|has|is)[a-z]+s\b"
)
_BRACKETED = re.compile(r"\(\(?([^()]{1,120})\)\)?|\[([^\[\]]{1,120})\]|\*(?<!\S\*)([^*]{1,40})\*(?!\S)")
_EDITOR = (
    r"[*_]{0,3}(?i:(?:editor|translator|transcriber)(?:['’]s|s['’]?)? note|ed\. note|note from the editors?|ndlr"
    r"|n\. ?d\. ?(?:l\. ?)?r\.|(?:anm\.|anmerkung|hinweis) (?:d\.|der) red(?:\.|aktion)|note de la rédaction"
    r"|(?:nota|n\.) (?:de la|da|del|do|di) (?:reda\w+|editor|r\.)|noot van de redactie|red\. ?anm\.|editörün notu)"
    r"[*_]{0,3} ?:"
)
_TO_BRACKET = r"(?:[^()\[\]]|\([^()]{1,80}\)){0,1000}+[)\]]"
_NEVER_SPOKEN = re.compile(rf"（(?<![^。！？]（)[^（）\d]{{1,8}}）|[(\[]{_EDITOR}{_TO_BRACKET}")
BEFORE_EDITORS_NOTE = re.compile(rf"(?:^|[.?!] )(?={_EDITOR})|(?=[(\[]{_EDITOR}(?!{_TO_BRACKET}))")
"""Where one begins whose end is not marked on its line."""
_NOTES = re.compile(r"[♪♫♬]+")
_WORD = re.compile(r"[\w'-]+")
_UNCLOSED = re.compile(r"[(\[][^()\[\]]{1,60}$")
_GAP = re.compile(r"\s*(?:\0\s*)+([,.;:?!](?!\S))?")


def without_directions(text: str, *, mid_sentence: bool = False) -> str:
    """The words that were spoken, with single spaces. `text` is a whole line, cue or cell.

    `(inaudible)` and `[sic]` stay inside a sentence, which without them would be a quote that nobody said.
    """

    def mark(found: re.Match[str]) -> str:
        if found.re is _BRACKETED and (not _is_direction(found) or _is_in_sentence(found, mid_sentence)):
            return found[0]
        account.leave_out(found[0], account.DIRECTION)
        return "\0"

    marked = _NOTES.sub("\0", _BRACKETED.sub(mark, _NEVER_SPOKEN.sub(mark, " ".join(text.split()))))
    return _GAP.sub(_close_gap, marked).strip() if "\0" in marked else marked


def are_directions(text: str) -> bool:
    """Whether all the words of the text are in directions."""
    return not _WORD.search(_BRACKETED.sub(lambda found: "" if _is_direction(found) else found[0], text).strip("- "))


def names_event(text: str) -> bool:
    """Whether the text names a sound or an event, as a direction does."""
    words = language()
    tokens = _WORD.findall(words.fold(text))
    events = words.events.intersection(tokens)
    person = len(tokens) > 1 and not text.islower() and events <= {"mike", "bell"}
    return bool(_LEADS.match(text) or (events and not (person and words.event_fillers.isdisjoint(tokens))))


def is_unclosed(line: str) -> bool:
    """Whether the line may break inside a direction."""
    return len(line) < 1000 and _UNCLOSED.search(line) is not None


def with_brackets_closed(lines: Iterable[str]) -> Iterator[str]:
    """The same lines, but one that breaks inside a direction is joined to the next."""
    held = None
    for line in lines:
        if held is not None:
            if re.match(r"[^()\[\]:]{0,60}[)\]]", line):
                line = f"{held} {line}"
            else:
                yield held
        held = line if is_unclosed(line) else None
        if held is None:
            yield line
    if held is not None:
        yield held


def _close_gap(gap: re.Match[str]) -> str:
    stopped = gap.start() == 0 or gap.string[gap.start() - 1] in ",.;:?!"
    if gap[1] and not (stopped and (gap[1] in ".," or gap.start() == 0)):
        return gap[1]
    return "" if gap[1] else " "


def _is_in_sentence(found: re.Match[str], mid_sentence: bool) -> bool:
    """Whether a mark of missing or mistaken words has words of its own sentence beside it."""
    missing = _MISSING.match(found[found.lastindex or 0].strip())
    if missing is None:
        return False
    before, after = found.string[max(0, found.start() - 8) : found.start()].rstrip(), found.string[found.end() :][:20]
    if before and (before.endswith(("-", "—", "–", "…")) or not ends_sentence(before)):
        return True
    if mid_sentence and not before:
        return True
    after = after.lstrip(" ,-—–")
    return not (missing["sic"] or found[0][-2] == ".") and after[:1].isalnum() and not language().opens_sentence(after)


def _is_direction(found: re.Match[str]) -> bool:
    inside = found[found.lastindex or 0].strip()
    words = language()
    tokens = _WORD.findall(words.fold(inside))
    event = not words.events.isdisjoint(tokens)
    plain = event and all(token in words.events or token in words.event_fillers for token in tokens)
    if plain or found[0] == PLACEHOLDER or _LEADS.match(inside):
        return True
    if found[3]:
        return False
    before, after = found.string[max(0, found.start() - 2) : found.start()].strip(), found.string[found.end() :][:2]
    apart = (not before or before[-1] in ".?!؟।)]") and (
        not after or after[-1].isupper() or after[-1] in "([" or not words.cased
    )
    sentence = inside.endswith((".", "?", "!"))
    if found[2]:  # Inside a sentence, square brackets are an editor's words: `$3 [billion]`.
        sound = inside.islower() and (not before or not after or (len(tokens) > 1 and inside.endswith(("s", "ing"))))
        return event or sound or (apart and not sentence) or (inside.isupper() and len(tokens) > 1)
    if apart and not before and (_MANNER.fullmatch(inside) if after else _ACTION.match(inside)):
        return True
    if words.speech.intersection(tokens) - words.event_fillers or any(map(str.isdigit, inside)):
        return False
    if apart and not words.cased:
        return len(tokens) <= 2
    if apart:
        return event or (not sentence and (inside.isupper() or (not inside[:1].islower() and not before + after)))
    return event and inside.isupper() and (before + after).islower()
