"""Whether a clause is still asserted, and means the same, without the clauses before it or after it.

Each test names a way in which one clause reaches into another. In doubt, the words stay.
"""

import re
from typing import NamedTuple

from checkworthy.explain.quotes import cues, grammar

_FACT = "the fact that"
_TAKES_AN_OBJECT = re.compile(r"\b(?:at|about|of|to|with|on|out|up|appreciated?|welcome|face|ignore)$")
# Words, with no quotation, emoji, hashtag or one-word afterthought. A full stop within is that of "Mr." or "hon.".
_PLAIN = re.compile(r"[\w\s,;'—–-]+(?:\. [A-Za-z][\w\s,;'—–-]{12,})*[.!…]*")
_FEW_WORDS = 6


class Joint(NamedTuple):
    """What stands between two parts of a sentence."""

    end: int
    """Of the part before it."""
    start: int
    """Of the part after it."""
    word: str
    """Its conjunction, if any."""
    pause: str
    """Its punctuation, if any."""
    opens_clause: bool
    """What follows has a subject of its own."""


def head_can_go(head: str, joint: Joint, kept: str) -> bool:
    """Whether `kept` stands without the words before it."""
    if not joint.opens_clause or _always_stays(head) or _leans_on(head, kept):
        return False
    if joint.pause == ":" or cues.REPORT.search(cues.OWN_VIEW.sub("", head)):  # It gives the words to somebody.
        return False
    if cues.HYPOTHETICAL.search(f"{head} {kept}") or _sets_the_scene(head, joint, kept):
        return False
    if joint.pause not in ("", ",", ";") and re.search(grammar.DASH, kept):  # It is an aside between two dashes.
        return False
    if joint.word == "but":
        return True
    if not joint.pause and cues.NEGATION.search(head):  # "I did not win because I cheated."
        return False
    if joint.word in ("because", _FACT):
        return joint.word == "because" or bool(_TAKES_AN_OBJECT.search(head))
    # After "and", a clause may be joined to one inside the head, share its time, or follow from it: "Elect him, and..."
    stated = grammar.TENSED.search(kept) and (grammar.TENSED.search(head) or re.match(r"I\b", head))
    return bool(stated) and not (
        grammar.COMPLEMENT.search(head) or cues.PERIOD.search(head) or cues.FUTURE.search(kept)
    )


def tail_can_go(kept: str, joint: Joint, tail: str) -> bool:
    """Whether `kept` stands without the words after it. A contrast or a cause is part of the claim."""
    if joint.word in ("but", "because", _FACT) or not _PLAIN.fullmatch(tail):
        return False
    if _always_stays(tail) or cues.QUALIFIER.search(tail) or _may_disown(joint, tail):
        return False
    if cues.PERIOD.search(tail) and cues.FIGURE.search(kept) and not cues.PERIOD.search(kept):
        return False
    if joint.word and joint.pause and joint.opens_clause:
        return True
    if cues.NEGATION.search(kept):  # "You cannot cut taxes and keep the schools."
        return False
    if joint.word == "and":  # "We jailed those who stole and lied."
        return not (grammar.RELATIVE.search(kept) or cues.HYPOTHETICAL.search(kept) or kept.endswith("ed"))
    if not joint.word and len(grammar.PAUSE.split(kept)[-1].split()) < 3:  # The clause goes on after an aside.
        return False
    if not joint.word and joint.opens_clause:  # After a dash or a colon, the speaker may be starting again.
        finished = grammar.SUBJECT_AND_VERB.match(kept) and not grammar.SUBORDINATE.search(kept)
        return joint.pause in (",", ";") and bool(finished)
    if re.match(r"who|where", tail) and not kept.split()[-1][0].isupper():  # It may say which ones are meant.
        return False
    return joint.opens_clause or not grammar.PAUSE.search(tail)  # "The bill, which he wrote, cut jobs" goes on.


def _always_stays(words: str) -> bool:
    return any(cue.search(words) for cue in (cues.FIGURE, cues.CONDITION, cues.DENIAL))


def _sets_the_scene(head: str, joint: Joint, kept: str) -> bool:
    """Whether the head is no clause of its own, or says where or when: "I went to Ohio, and unemployment is high"."""
    breaks_off = joint.word != _FACT and joint.pause in ("", ",") and grammar.UNFINISHED.search(head)
    fronted = grammar.FRONTED.match(head) or (not joint.word and grammar.FRONTED.match(grammar.PAUSE.split(head)[-1]))
    placed = any(place not in kept for place in cues.PLACE.findall(head))
    return bool(breaks_off or fronted or placed or not grammar.FINITE.search(head))


def _leans_on(head: str, kept: str) -> bool:
    """Whether the kept words point to something that the head names."""
    if grammar.BACK_REFERENCE.search(kept):
        return True
    pronoun = grammar.PRONOUN.search(kept)
    if not pronoun or (pronoun[0] != "it" and re.match(rf"{pronoun[0]}\b", head, re.IGNORECASE)):
        return False  # "He came, and he won": the sentence never named him.
    return len(kept[: pronoun.start()].split()) < _FEW_WORDS


def _may_disown(joint: Joint, tail: str) -> bool:
    """Whether the tail remarks on what came before, doubts it or names its source: "..., the census says"."""
    first, *later = grammar.PAUSE.split(tail)
    remarks = cues.COMMENT.match(tail) or len(first.split()) < grammar.SHORTEST_WORDS - bool(joint.word)
    if remarks and not cues.HARMLESS_COMMENT.search(tail):
        return True
    own_clause = joint.word and joint.opens_clause
    doubts = any(cue.search(first) for cue in (cues.NEGATION, cues.HYPOTHETICAL, cues.REPORT))
    if doubts and (grammar.POINTER.search(first) or not own_clause or len(first.split()) < _FEW_WORDS):
        return True
    return any(cues.REPORT.search(part) and len(part.split()) < _FEW_WORDS for part in later)
